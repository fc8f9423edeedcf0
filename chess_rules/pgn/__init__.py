"""Portable Game Notation. Its public names are exported by `chess_rules`."""
