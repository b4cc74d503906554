"""Extract the taker's silhouettes and the contact frame from a broadcast clip."""
