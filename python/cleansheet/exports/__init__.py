"""Export the published marts to PostgreSQL, Excel and Superset."""
