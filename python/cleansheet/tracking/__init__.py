"""Measure each shot's flight from ball tracking. This package is independent of dbt, files and vendors.

`track` detects touches of the ball, and `alignment` matches them to the shots of an event feed. `flight` selects the
frames of one flight, to which `ballistics` fits a model. `shots` runs these steps for every match.
"""
