"""Makes the tables of exact endings."""
