/** The play page. It knows no rules: all that it shows comes from the public API. */

import { followAddress } from "./address.js";
import { followChosenLanguage } from "./dialogs/language.js";
import { follow, page } from "./page.js";
import { drawReview } from "./review/view.js";
import { watch } from "./storage/storage.js";
import { drawActions } from "./views/actions.js";
import { drawBoard } from "./views/board.js";
import { drawCard } from "./views/card.js";
import { drawFrame } from "./views/frame.js";
import { drawMoves } from "./views/moves.js";
import { drawPlayers } from "./views/players.js";
import { drawSounds } from "./views/sounds.js";
import { drawSteps } from "./views/steps.js";

const VIEWS = [
  drawFrame,
  drawBoard,
  drawPlayers,
  drawCard,
  drawActions,
  drawSteps,
  drawMoves,
  drawReview,
  drawSounds,
];

await followChosenLanguage();
watch(followChosenLanguage);
for (const draw of VIEWS) follow(draw);
watch(() => page.game?.followOtherTabs());
addEventListener("popstate", () => {
  // They belong to the game that is being left.
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  followAddress();
});
followAddress();
