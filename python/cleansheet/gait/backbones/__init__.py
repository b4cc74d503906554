"""Frozen feature extractors that map a run-up to an embedding of shape (parts, features)."""
