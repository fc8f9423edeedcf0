/** Taking a seat along to another device. */

import { button, element, fill, setText, svgElement } from "../dom.js";
import { copyFrom } from "../opponents/sharing.js";
import { say } from "../say.js";
import { call } from "../service/api.js";
import { Dialog } from "../widgets/dialog.js";

/** @import { OpenGame } from "../game/open-game.js" */

/** The light border that a scanner needs, in modules. */
const QUIET_ZONE = 4;

/** For somebody who may be a player, on a device without their seat. */
export function howToBringSeat() {
  return say("Is this your game? Choose “Continue on another device” where you began it.");
}

/** @param {OpenGame} game @returns {import("../types.js").Action} */
export function otherDeviceAction(game) {
  return { icon: "phone", label: say("Continue on another device"), run: () => openDialog(game) };
}

/** @param {OpenGame} game */
function openDialog({ saved: { id, seat } }) {
  const dialog = new Dialog("other-device", say("Continue on another device"));
  const picture = element("div", { class: "qr-code" });
  const link = element("input", { readonly: true, "aria-label": say("Link to your seat") });
  link.addEventListener("focus", () => link.select());
  const copy = button({ class: "button primary", disabled: true }, copyLink, say("Copy link"));

  async function copyLink() {
    if (await copyFrom(link)) setText(copy, say("Link copied"));
  }

  dialog.show(
    picture,
    element("p", {}, say("Scan the code with your other device, or open the link there.")),
    element("div", { class: "field" }, link, copy),
    element(
      "p",
      { class: "aside" },
      say("Keep both to yourself: whoever has them can move for you."),
    ),
  );
  dialog.tasks.run(async (signal) => {
    const base_url = location.origin + location.pathname;
    const { url, qr_code } = await call(`rooms/${id}/seat`, { seat, base_url }, signal);
    link.value = url;
    copy.disabled = false;
    fill(picture, drawQrCode(qr_code));
  });
}

/** @param {string[]} rows With a 1 for each dark module. */
function drawQrCode(rows) {
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(({ 0: run, index: x }) => `M${x} ${y}h${run.length}v1H${x}z`),
  );
  const side = rows.length + 2 * QUIET_ZONE;
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`;
  const attributes = { viewBox, role: "img", "aria-label": say("QR code of the link") };
  return svgElement("svg", attributes, svgElement("path", { d: runs.join("") }));
}
