import { fetchWithRetries } from "./retry.js";

const QUERY = new URLSearchParams(location.search);
const SERVICE = QUERY.get("service") ?? "http://127.0.0.1:8000";
const PROMOTIONS = { q: "Queen", r: "Rook", b: "Bishop", n: "Knight" };

/** The game to start from: the page's `?fen=`, or else a new one. */
export const START = { fen: QUERY.get("fen") };

function say(text) {
  document.querySelector("#status").textContent = text;
}

export function showStatus({ over, result, termination, turn }) {
  say(over ? `${result} by ${termination.replaceAll("_", " ")}` : `${turn} to move`);
}

/** Gives a route's reply. If the service refuses, it says why on the page and throws. */
export async function post(route, members) {
  const body = JSON.stringify(members);
  const request = new Request(`${SERVICE}/v1/${route}`, { method: "POST", body });
  const response = await fetchWithRetries(request, say);
  const reply = await response.json();
  if (response.ok) return reply;
  say(reply.detail);
  throw new Error(reply.detail);
}

/** Plays the user's move and gives the next turn, or the same one if a promotion is cancelled. */
export async function play(turn, from, to) {
  const move = turn.legal_moves.find((each) => each.from === from && each.to === to);
  const promotion = move.promotion && (await askForPromotion());
  if (move.promotion && !promotion) return turn;
  return post("move", { ...turn.game, move: { from, to, promotion } });
}

/** Gives the chosen piece's letter, or "". */
function askForPromotion() {
  say("Choose a piece");
  const dialog = document.body.appendChild(document.createElement("dialog"));
  dialog.ariaLabel = "Promote to";
  for (const [letter, name] of [...Object.entries(PROMOTIONS), ["", "Cancel"]]) {
    const button = dialog.appendChild(document.createElement("button"));
    button.textContent = name;
    button.onclick = () => dialog.close(letter);
  }
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue);
    };
  });
}
