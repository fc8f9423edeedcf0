"""The laws of the game: how a history is replayed, how a game ends, and why a move is illegal."""
