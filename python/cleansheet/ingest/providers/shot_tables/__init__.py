"""Readers for tables with one row per shot and no line-ups."""
