"""The engine behind the Universal Chess Interface, for chess GUIs and match runners.

`session` reads commands on the caller's thread and queues their work for `thinker`, which runs on
another. `options` and `go` read those two commands, `question` says when a search may end, and
`output` writes every answer.
"""
