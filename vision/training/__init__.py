"""Renders tables and fits the classifier to them. The only importer of scikit-learn."""
