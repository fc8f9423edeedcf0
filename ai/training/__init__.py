"""Makes and measures the engine's network. Run from the checkout; it is not installed."""
