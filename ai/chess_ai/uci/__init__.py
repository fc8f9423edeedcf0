"""The engine behind the Universal Chess Interface, for chess GUIs and match runners."""
