"""Rendered sample tables and their labels."""
