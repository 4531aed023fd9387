"""From a source to the content of its pages. Every entry point of the package reads through here."""
