"""Model specifications, fitting, scoring, evaluation and uncertainty, as functions of Arrow tables."""
