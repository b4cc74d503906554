"""The paths of a lake, and read access to its published database."""
