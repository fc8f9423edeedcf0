"""The rating scale, and how a move is chosen on it. Its public names are exported by `chess_ai`."""
