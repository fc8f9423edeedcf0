"""The sentences that players read: `templates` fills and translates them, and `wording` has the
phrases that they share.
"""
