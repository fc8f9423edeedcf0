"""Live games: a room's rules and clock, the stores that keep it, and news for those who watch."""
