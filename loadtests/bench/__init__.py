"""Benchmarks. Each is a ratio to a peer measured in the same run, or a figure for sizing."""
