"""Train and evaluate the classifiers that predict a side from part embeddings."""
