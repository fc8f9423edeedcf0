/** Reads the service's server-sent events. `EventSource` can neither POST nor send a key. */

/**
 * The whole events, until the stream ends or breaks. One without `data` is only a sign of life: a
 * heartbeat, or the arrival of a part of a long event.
 * @param {ReadableStream<Uint8Array<ArrayBuffer>>} body
 * @returns {AsyncGenerator<{name: string, data: any}>}
 */
export async function* eventsOf(body) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  for (let unread = ""; ; ) {
    const piece = await reader.read().catch(() => null);
    if (!piece || piece.done) return;
    const events = (unread + piece.value).split("\n\n");
    unread = events.pop() ?? "";
    if (!events.length) yield { name: "message", data: undefined };
    for (const event of events) {
      // Not by `^` and `$`, which would also end a line at a U+2028 in somebody's name.
      const lines = event.split("\n");
      const [name = "message", data] = ["event: ", "data: "].map((field) =>
        lines.find((line) => line.startsWith(field))?.slice(field.length),
      );
      yield { name, data: data && JSON.parse(data) };
    }
  }
}
