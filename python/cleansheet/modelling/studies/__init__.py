"""Slow experiments on the shot models, which the default build excludes."""
