"""Divides among callers whatever can run out. Whoever holds most gives way, never a newcomer."""
