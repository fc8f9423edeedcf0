const SERVICE = new URLSearchParams(location.search).get("service") ?? "http://127.0.0.1:8000";

/** Gives a route's reply. If there is none, it says why on the page and throws. */
export async function post(route, members) {
  try {
    const response = await fetch(`${SERVICE}/v1/${route}`, {
      method: "POST",
      body: JSON.stringify(members),
    });
    const reply = await response.json();
    if (!response.ok) throw new Error(reply.detail);
    return reply;
  } catch (error) {
    document.querySelector("#status").textContent = error.message;
    throw error;
  }
}

export function showStatus({ over, result, termination, turn }) {
  const text = over ? `${result} by ${termination.replaceAll("_", " ")}` : `${turn} to move`;
  document.querySelector("#status").textContent = text;
}

/** The game to start from: the page's `?fen=`, or else a new one. */
export const START = { fen: new URLSearchParams(location.search).get("fen") };
