"""Modules behave in bundles as they would apart."""

import pytest

from chess_service.web.bundles import bundles

SOURCES = {
    "main.js": """import { ran as log } from "./log.js";
import "./first.js";
/** @type {import("./absent.js").Type} */
const name = "main";
const modes = await Promise.all([import("./a/one.js"), import("./b/two.js")]);
window.result = [...log, name, ...modes.map((mode) => mode.name)];
""",
    "log.js": "export const ran = [];\n",
    "first.js": 'import { ran } from "./log.js";\nran.push(await "first");\nexport {};\n',
    "a/shared.js": """import {
  ran,
} from "../log.js";
ran.push("shared");
export async function path() {
  return new URL(import.meta.url).pathname;
}
""",
    "a/one.js": 'import "./shared.js";\nexport const name = "one";\n',
    "b/two.js": 'import { path } from "../a/shared.js";\nexport const name = await path();\n',
}


def test_each_module_runs_once_in_order_with_its_own_names_and_url(browser):
    served = dict(bundles(SOURCES, "main.js"))
    assert set(served) == {"main.js", "a/one.js", "b/two.js"}
    assert "const ran" not in served["a/one.js"]

    def answer(route):
        name = route.request.url.removeprefix("http://chess.test/")
        if name in served:
            route.fulfill(body=served[name], content_type="text/javascript")
        else:
            route.fulfill(
                body='<script type="module" src="main.js"></script>', content_type="text/html"
            )

    with browser.new_page() as page:
        page.route("**/*", answer)
        page.goto("http://chess.test/")
        result = page.wait_for_function("window.result").json_value()
    assert result == ["first", "shared", "main", "one", "/a/shared.js"]


@pytest.mark.parametrize(
    "line",
    [
        "export let count = 0;",
        "export default 1;",
        'export { a } from "./a.js";',
        'import * as all from "./a.js";',
    ],
)
def test_a_form_that_would_change_its_meaning_is_refused(line):
    with pytest.raises(ValueError, match=r"main\.js cannot be bundled"):
        list(bundles({"main.js": line, "a.js": ""}, "main.js"))
