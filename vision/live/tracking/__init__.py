"""Follows the cards from frame to frame, and tells what has changed on the table."""
