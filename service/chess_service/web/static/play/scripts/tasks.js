/** Work that is cancelled with whatever owns it: a turn, a game, a dialog or the page. */

/** A refusal that the user should read, and that sending the request again will not mend. */
export class Problem extends Error {
  /** @param {string} detail @param {string} [code] The API's, if the refusal is the API's. */
  constructor(detail, code) {
    super(detail);
    this.code = code;
  }
}

/** @param {unknown} error @param {string[]} codes */
export function isProblem(error, ...codes) {
  return error instanceof Problem && codes.includes(error.code ?? "");
}

/** @typedef {(signal: AbortSignal) => Promise<unknown>} Work */

export class Tasks {
  #running = new AbortController();
  #onProblem;

  /** @param {(problem: Problem, retry: () => void) => void} onProblem */
  constructor(onProblem) {
    this.#onProblem = onProblem;
  }

  /** Runs `work`, whose signal aborts at the next `cancel`. @param {Work} work */
  async run(work) {
    const { signal } = this.#running;
    try {
      await work(signal);
    } catch (error) {
      if (error === signal.reason) return;
      if (!(error instanceof Problem)) throw error;
      if (!signal.aborted) this.#onProblem(error, () => this.run(work));
    }
  }

  /** Runs `work` in place of all that is running. @param {Work} work */
  replace(work) {
    this.cancel();
    return this.run(work);
  }

  cancel() {
    this.#running.abort();
    this.#running = new AbortController();
  }
}

/**
 * Waits, or rejects as `fetch` does once `signal` aborts.
 * @param {number} milliseconds
 * @param {AbortSignal} [signal]
 */
export async function sleep(milliseconds, signal) {
  signal?.throwIfAborted();
  await new Promise((resolve) => {
    setTimeout(resolve, milliseconds);
    signal?.addEventListener("abort", resolve, { once: true });
  });
  signal?.throwIfAborted();
}
