"""The compiled search and evaluation. Internal: it may change in any release."""
