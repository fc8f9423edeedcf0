const PASSING_FAILURES = [502, 503, 504]; // the service is busy, or a proxy cannot reach it
const DEFAULT_WAIT_S = 1;

/**
 * Like `fetch`, but sends the request again until the service answers it.
 * @param {Request} request
 * @param {(note: string) => void} onWait is told before each wait
 */
export async function fetchWithRetries(request, onWait) {
  for (;;) {
    const response = await fetch(request.clone()).catch(() => undefined);
    request.signal.throwIfAborted();
    if (response && !PASSING_FAILURES.includes(response.status)) return response;
    onWait(`The service is ${response ? "busy" : "out of reach"}. Trying again…`);
    const seconds = Number(response?.headers.get("Retry-After")) || DEFAULT_WAIT_S;
    await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
  }
}
