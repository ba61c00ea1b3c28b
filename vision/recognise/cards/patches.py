"""These have moved to `table.patches`."""

MAX_TINT = 0.13
MIN_GLARE_STEP = 0.05
