/** The play page. It knows no rules: all that it shows comes from the public API. */

import { followAddress } from "./address.js";
import { followChosenLanguage } from "./dialogs/language.js";
import { liveFriend } from "./live/kind.js";
import { computer } from "./opponents/computer.js";
import { friendByLink } from "./opponents/link.js";
import { nobody } from "./opponents/nobody.js";
import { sameDevice } from "./opponents/same-device.js";
import { addView } from "./redraw.js";
import { KINDS } from "./session/kinds.js";
import { canReview, canStudy, followMode, MODES } from "./session/modes.js";
import { page } from "./session/page.js";
import { onStorageChange } from "./storage/storage.js";
import { drawActions } from "./views/actions.js";
import { drawBoard } from "./views/board.js";
import { drawCard } from "./views/card.js";
import { drawFrame } from "./views/frame.js";
import { drawMode } from "./views/mode.js";
import { drawMoves } from "./views/moves.js";
import { drawPlayers } from "./views/players.js";
import { drawSounds } from "./views/sounds.js";
import { drawSteps } from "./views/steps.js";
import { ignoreDoubleTaps } from "./widgets/double-tap.js";

Object.assign(KINDS, {
  computer,
  room: liveFriend,
  link: friendByLink,
  "same-device": sameDevice,
  study: nobody,
});

Object.assign(MODES, {
  review: { load: () => import("./review/mode.js"), allows: canReview },
  learn: { load: () => import("./learn/mode.js"), hasOwnBoard: true },
  train: { load: () => import("./train/mode.js"), hasOwnBoard: true },
  study: { load: () => import("./study/mode.js"), allows: canStudy },
  setup: { load: () => import("./setup/mode.js"), hasOwnBoard: true },
});

const VIEWS = [
  followMode,
  drawFrame,
  drawMode,
  drawBoard,
  drawPlayers,
  drawCard,
  drawActions,
  drawSteps,
  drawMoves,
  drawSounds,
];

ignoreDoubleTaps();
await followChosenLanguage();
onStorageChange(followChosenLanguage);
for (const draw of VIEWS) addView(draw);
onStorageChange(() => page.game?.followOtherTabs());
addEventListener("popstate", () => {
  // They belong to the game that is being left.
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  followAddress();
});
followAddress();
