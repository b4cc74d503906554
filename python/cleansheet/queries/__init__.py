"""Mart queries for the CLI, reports and the app.

They define no metric: each value is a mart column, or comes from the roll-up macros that build the season mart.
"""
