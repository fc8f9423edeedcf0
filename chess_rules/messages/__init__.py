"""The sentences that players read: `templates` fills them, `catalogues` translates them, and
`wording` has the phrases that they share.
"""
