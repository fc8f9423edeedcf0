/** The service's motifs in words. */

import { say } from "../say.js";

/** Each one's name, and what it is. @type {Record<string, () => [string, string]>} */
const MOTIFS = {
  fork: () => [say("Fork"), say("Attack two pieces at once with one of yours.")],
  pin: () => [
    say("Pin"),
    say("A piece cannot move without exposing a more valuable one behind it."),
  ],
  skewer: () => [
    say("Skewer"),
    say("Attack a piece that must step aside, and take the one behind it."),
  ],
  discovered_attack: () => [
    say("Discovered attack"),
    say("Move one piece out of the way, so that another attacks."),
  ],
  double_check: () => [say("Double check"), say("Give check with two pieces at once.")],
  hanging_piece: () => [say("Hanging piece"), say("Look for a piece that nothing defends.")],
  trapped_piece: () => [say("Trapped piece"), say("Attack a piece that has no safe square.")],
  removes_defender: () => [
    say("Removing a defender"),
    say("Take a defender or drive it away, and win what it guarded."),
  ],
  back_rank_mate: () => [
    say("Back-rank mate"),
    say("The king is shut in on the last row by his own pieces."),
  ],
  smothered_mate: () => [
    say("Smothered mate"),
    say("A knight can checkmate a king that his own pieces surround."),
  ],
  promotion: () => [say("Promotion"), say("Get a pawn to the last row.")],
};

/** Undefined for one that the page does not know. @param {string} motif */
export function motifWords(motif) {
  const words = MOTIFS[motif]?.();
  return words && { name: words[0], meaning: words[1] };
}
