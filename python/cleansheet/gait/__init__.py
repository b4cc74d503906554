"""Predict a penalty's direction from video: clips to silhouettes, to part embeddings, to a side.

The modules that read labels and write tables can be imported without the `gait` extra.
"""
