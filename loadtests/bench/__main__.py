"""Measures the service and its packages, and prints tables in Markdown."""

import argparse
import re
from pathlib import Path

from loadtests.bench import (
    analysis,
    costly,
    fairness,
    first_visit,
    library,
    pgn,
    review,
    rooms,
    service,
)
from loadtests.bench.games import Games

SECTIONS = {
    "http": service.http_section,
    "levels": service.levels_section,
    "analysis": analysis.analysis_section,
    "review": review.review_section,
    "overload": service.overload_section,
    "fairness": fairness.fairness_section,
    "rooms": rooms.rooms_section,
    "first-visit": first_visit.first_visit_section,
    "capacity": service.capacity_section,
    "costly": costly.costly_section,
    "hangups": costly.hangups_section,
    "perft": library.perft_section,
    "library": library.library_section,
    "pgn": pgn.pgn_section,
}
# For the README, from the measurements of the sections with the same names.
HEADLINES = {"http": service.http_headline, "perft": library.perft_headline}
_ROOT = Path(__file__).parents[2]


def main() -> None:
    parser = argparse.ArgumentParser(prog="make bench ARGS=", description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"of {', '.join(SECTIONS)}; default: all")
    parser.add_argument("--pgn", type=Path, help="games to use; default: the AI's against itself")
    parser.add_argument("--update", action="store_true", help="rewrite the figures in the docs too")
    options = parser.parse_args()
    if unknown := set(options.sections) - set(SECTIONS):
        parser.error(f"there is no section {', '.join(sorted(unknown))}")
    if options.pgn and not options.pgn.is_file():
        parser.error(f"there is no file {options.pgn}")

    games = Games(options.pgn)
    for name in options.sections or SECTIONS:
        text = SECTIONS[name](games)
        print(f"\n## {name}\n\n{text}\n", flush=True)
        if options.update:
            _rewrite("docs/performance.md", name, f"\n\n{text}\n\n")
            if name in HEADLINES:
                _rewrite("README.md", name, HEADLINES[name](games))


def _rewrite(page: str, name: str, text: str) -> None:
    path = _ROOT / page
    marked = re.compile(rf"(<!-- bench {name} -->).*?(<!-- end -->)", re.DOTALL)
    content, found = marked.subn(lambda m: f"{m[1]}{text}{m[2]}", path.read_text("utf-8"))
    if not found:
        raise SystemExit(f"{page} has no place for the section {name}.")
    path.write_text(content, "utf-8")


if __name__ == "__main__":
    main()
