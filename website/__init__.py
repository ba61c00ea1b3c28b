"""Builds the whole app as static files: `python -m website`. None of this is in the wheel."""
