"""A whole game as a short token for a URL. Its public names are exported by `chess_rules`."""
