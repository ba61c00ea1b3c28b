"""The front end of `setfinder live`: a window, its keys and its mouse."""
