"""Trains the evaluation network on labelled positions."""
