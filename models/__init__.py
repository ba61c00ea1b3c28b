"""The trained classifier and its model card."""
