"""Trains the evaluation network: a teacher plays itself, and the network learns its scores."""
