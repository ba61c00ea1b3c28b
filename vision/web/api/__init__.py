"""The HTTP side of `vision.app`, and the files that the page fetches."""
