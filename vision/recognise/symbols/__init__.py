"""Stage 2: measures each contour, drops the junk, and reads each symbol by itself."""
