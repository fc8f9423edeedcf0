"""The compiled core, shared with the search. Internal: it may change in any release.

It runs without bounds checks, so only a validated position may reach it.
"""
