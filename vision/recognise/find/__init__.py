"""Stage 1: finds the contours of ink that could be symbols."""
