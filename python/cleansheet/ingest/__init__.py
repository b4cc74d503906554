"""Load input files into Parquet: discovery, parsing by provider, storage and load state."""
