"""Keeps a run's settings beside its results."""

import json
from collections.abc import Mapping
from pathlib import Path


def record_settings(path: Path, settings: Mapping[str, object]) -> None:
    """Refuses to resume a run that was begun with other settings."""
    if path.exists() and json.loads(path.read_text(encoding="utf-8")) != settings:
        raise SystemExit(f"This run was begun with the settings in {path}. Use those, or move it.")
    path.write_text(json.dumps(settings, indent=2) + "\n", encoding="utf-8")
