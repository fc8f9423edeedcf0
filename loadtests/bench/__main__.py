"""Measures the service and its packages, and prints tables in Markdown."""

import argparse
import re
from pathlib import Path

from loadtests.bench import costly, fairness, library, pgn, review, rooms, service
from loadtests.bench.games import Games

SECTIONS = {
    "http": service.http_section,
    "levels": service.levels_section,
    "review": review.review_section,
    "overload": service.overload_section,
    "fairness": fairness.fairness_section,
    "rooms": rooms.rooms_section,
    "capacity": service.capacity_section,
    "costly": costly.costly_section,
    "hangups": costly.hangups_section,
    "perft": library.perft_section,
    "library": library.library_section,
    "loops": library.loops_section,
    "pgn": pgn.pgn_section,
    "engine": library.engine_section,
}
_PAGE = Path(__file__).parents[2] / "docs" / "performance.md"


def main() -> None:
    parser = argparse.ArgumentParser(prog="make bench ARGS=", description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"of {', '.join(SECTIONS)}; default: all")
    parser.add_argument("--pgn", type=Path, help="games to use; default: the AI's against itself")
    parser.add_argument("--update", action="store_true", help="rewrite docs/performance.md too")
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
            _replace_in_page(name, text)


def _replace_in_page(name: str, text: str) -> None:
    marked = re.compile(rf"(<!-- bench {name} -->\n).*?(<!-- end -->)", re.DOTALL)
    page, found = marked.subn(lambda m: f"{m[1]}\n{text}\n\n{m[2]}", _PAGE.read_text("utf-8"))
    if not found:
        raise SystemExit(f"{_PAGE} has no place for the section {name}.")
    _PAGE.write_text(page, "utf-8")


if __name__ == "__main__":
    main()
