"""Helpers and synthetic data that tests share."""
