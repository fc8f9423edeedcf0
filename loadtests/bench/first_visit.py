"""A first visit to the play page over a slow link, which Chromium's throttling makes."""

import shutil
import statistics

from playwright.sync_api import Browser, sync_playwright

from loadtests.bench.games import Games
from loadtests.bench.measuring import table
from loadtests.servers import serving

_BYTES_PER_S = 1_600_000 // 8
_ROUND_TRIPS_MS = (150, 400)
_LANGUAGES = {"en": "English", "de": "German"}  # any but English needs a catalogue too
_VISITS = 5
# Until a piece can be picked up, and whatever is fetched after that, such as a picture, has come.
_NOTE_WHEN_PLAYABLE = """new MutationObserver(() => {
    if (document.querySelector(".movable")) window.playableMs ??= performance.now();
}).observe(document, {subtree: true, attributes: true})"""
_COST = """() => {
    const all = performance.getEntries().filter((entry) => entry.transferSize);
    const ms = Math.max(playableMs, ...all.map((entry) => entry.responseEnd));
    return [all.length, all.reduce((sum, entry) => sum + entry.transferSize, 0) / 1000, ms / 1000];
}"""


def first_visit_section(games: Games) -> str:
    program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    if not program:
        raise SystemExit("This needs the program chromium.")
    rows: list[list[str | float]] = []
    with serving(1) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=["--no-proxy-server"])
        for round_trip_ms in _ROUND_TRIPS_MS:
            for language, name in _LANGUAGES.items():
                costs = [
                    _cost(browser, server.url, language, round_trip_ms) for _ in range(_VISITS)
                ]
                medians = map(statistics.median, zip(*costs, strict=True))
                rows.append([round_trip_ms, name, *medians])
    return table(["Round trip, ms", "Language", "Requests", "kB", "Seconds"], rows)


def _cost(browser: Browser, url: str, language: str, round_trip_ms: int) -> list[float]:
    """The requests, kilobytes and seconds of one visit with an empty cache."""
    with browser.new_context(viewport={"width": 375, "height": 667}, locale=language) as context:
        page = context.new_page()
        link = {
            "offline": False,
            "latency": round_trip_ms,
            "downloadThroughput": _BYTES_PER_S,
            "uploadThroughput": _BYTES_PER_S,
        }
        devtools = context.new_cdp_session(page)
        devtools.send("Network.enable")
        devtools.send("Network.emulateNetworkConditions", link)
        page.add_init_script(_NOTE_WHEN_PLAYABLE)
        page.goto(url)
        page.locator(".movable").first.wait_for()
        page.wait_for_load_state("networkidle")
        return list(page.evaluate(_COST))
