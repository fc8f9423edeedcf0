"""Makes positions and has them labelled."""
