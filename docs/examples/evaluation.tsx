import { useEffect, useState } from "react";
import { connect, type Schemas } from "./client";

type Search = Schemas["Search"];

/** The best line's `search` at each depth. Aborting `signal` stops the search in the service. */
async function* analyse(service: string, game: Schemas["Game"], signal: AbortSignal) {
  const { data: stream } = await connect(service, () => {}).POST("/v1/ai/analysis", {
    body: game,
    headers: { Accept: "text/event-stream" },
    parseAs: "stream",
    signal,
  });
  if (!stream) return;
  const reader = stream.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    const rows = (unfinished + piece.value).split("\n");
    unfinished = rows.pop() ?? "";
    // Both kinds of event have the same data, so their names do not matter here.
    for (const row of rows.filter((each) => each.startsWith("data:"))) {
      const { lines }: Schemas["AnalysisReply"] = JSON.parse(row.slice("data:".length));
      yield lines[0]?.search;
    }
  }
}

function describe({ score_cp, mate, depth }: Search) {
  const pawns = (score_cp ?? 0) / 100;
  const score = mate === null ? `${pawns > 0 ? "+" : ""}${pawns.toFixed(2)}` : `#${mate}`;
  return `${score} at depth ${depth}`;
}

/** White's winning chances in a running game, which sharpen as the search goes deeper. */
export function EvaluationBar({ service, game }: { service: string; game: Schemas["Game"] }) {
  const [search, setSearch] = useState<Search>();

  useEffect(() => {
    const request = new AbortController();
    async function follow() {
      for await (const each of analyse(service, game, request.signal)) setSearch(each);
    }
    follow().catch(() => request.signal.aborted || setSearch(undefined));
    return () => request.abort();
  }, [service, game]);

  return (
    <label id="evaluation" style={{ display: "block" }}>
      <meter
        aria-label="White's winning chances"
        max={100}
        value={search?.win_chance ?? 50}
        style={{ display: "block", width: "min(480px, 95vw)" }}
      />
      {search && describe(search)}
    </label>
  );
}
