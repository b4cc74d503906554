"""Models of penalty direction. Left and right are always from the keeper's view."""
