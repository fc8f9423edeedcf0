"""The levels, and how each chooses a move. Its public names are exported by `chess_ai`."""
