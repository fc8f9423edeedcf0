"""What is true of a position, at full strength. Its public names are exported by `chess_ai`."""
