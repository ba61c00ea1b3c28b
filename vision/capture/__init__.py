"""Cameras, streams and video files in; recordings out."""
