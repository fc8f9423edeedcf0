/** Reads the service's server-sent events. `EventSource` can neither POST nor send a key. */

/**
 * Gives each event's name and JSON data to `onEvent`, until that returns something.
 * @param {ReadableStream<Uint8Array<ArrayBuffer>>} body
 * @param {(name: string, data: any) => unknown} onEvent
 * @returns {Promise<unknown>} What it returned. Rejects if the stream breaks or ends before that.
 */
export async function readEvents(body, onEvent) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  for (let unread = ""; ; ) {
    const { value, done } = await reader.read();
    if (done) throw new Error("The stream ended early.");
    const events = (unread + value).split("\n\n");
    unread = events.pop() ?? "";
    for (const event of events) {
      const name = /^event: (.*)/m.exec(event)?.[1] ?? "message";
      const data = /^data: (.*)/ms.exec(event)?.[1];
      const result = data && onEvent(name, JSON.parse(data));
      if (result) return result;
    }
  }
}
