"""The engine behind the Universal Chess Interface, for chess GUIs and match runners.

`session` reads commands on the caller's thread and queues their work for `worker`, which runs on
another. `options` and `go` read those two commands, `request` says when a search may end, and
`output` writes every answer.
"""
