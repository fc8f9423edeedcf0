"""Checks that the play page fits its screen."""

_FAULTS = """() => {
    const THUMB = 44;
    const FIXED_BUTTONS = "#game button:not(#record *), dialog footer button";
    const faults = [];
    const dialog = [...document.querySelectorAll("dialog[open]")].at(-1);
    const isShown = (each) => each.checkVisibility();
    const all = (selector) => [...(dialog ?? document).querySelectorAll(selector)].filter(isShown);
    const fault = (what, each) => faults.push(`${what}: ${each.id || each.textContent}`);

    const page = document.documentElement;
    if (page.scrollWidth > page.clientWidth || page.scrollHeight > page.clientHeight)
        faults.push("the page scrolls");

    const list = document.querySelector("#game:not([data-hides~=moves]) #moves:has(li)");
    if (list && list.clientHeight < THUMB - 0.5) fault("less than a row high", list);

    for (const each of all(`#board, #message, #moves, ${FIXED_BUTTONS}`)) {
        const { left, right, top, bottom } = each.getBoundingClientRect();
        const middle = (left + right) / 2;
        const edges = [[left + 5, (top + bottom) / 2], [right - 5, (top + bottom) / 2],
                       [middle, top + 1], [middle, bottom - 1]];
        if (!edges.every(([x, y]) => each.contains(document.elementFromPoint(x, y))))
            fault("off the screen or covered", each);
    }
    for (const each of all("#message, #message *, button:not(#bar *), label, .dialog-body")) {
        const isWide = each.scrollWidth > each.clientWidth + 1;
        const isHigh = each.scrollHeight > each.clientHeight + 2 && !each.matches(".dialog-body");
        if ((isWide || isHigh) && !each.matches("input")) fault("cut off", each);
    }
    for (const each of all(".player"))
        if (each.scrollWidth > each.clientWidth) fault("cut off", each);
    if (matchMedia("(pointer: coarse)").matches) {
        for (const each of all("button:not(.promotion *), input, summary, textarea")) {
            const { width, height } = (each.closest("label") ?? each).getBoundingClientRect();
            if (Math.min(width, height) < THUMB - 0.5) fault("too small for a thumb", each);
        }
    }
    return faults;
}"""


def expect_fit(user):
    """The board, the message and the buttons are whole on the screen, and large enough."""
    faults = user.page.evaluate(_FAULTS)
    assert not faults, f"At {user.page.viewport_size}: {faults}"
