"""HTML, for the bodies of mail and the pages in archives. Nothing that it links to is fetched."""
