"""Cuts a converted document into chunks of bounded size."""
