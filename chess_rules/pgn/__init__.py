"""Portable Game Notation. Its public names are exported by `chess_rules`.

A file is read in stages, each in the module that is named for what it makes:

    bytes → text → tokens → drafts → games → trees

`reader` runs them, and `writer` is the way back.
"""
