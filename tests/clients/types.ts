/** Never run: it passes if it compiles. */

import { connect, type Schemas } from "../../docs/examples/client";

const client = connect("", () => {});
declare const game: Schemas["Game"];
declare const status: Schemas["Status"];

await client.POST("/v1/move", { body: { ...game, move: "e4", by: status.turn } });
await client.POST("/v1/ai/analysis", { body: game });
await client.POST("/v1/ai/move", { body: { ...game, elo: 1200 } });
await client.POST("/v1/undo", { body: game });
await client.POST("/v1/pgn/export", { body: { ...game, tags: { White: "Ann" } } });
await client.POST("/v1/batch", { body: { requests: [{ path: "/v1/status", body: game }] } });
await client.GET("/v1/board.png", { params: { query: { size: 64 } }, parseAs: "blob" });

const review = await client.POST("/v1/ai/game-review", { body: game });
review.data?.white.accuracy satisfies number | null | undefined;

const file = await client.POST("/v1/pgn/import", { body: { pgn: "1. e4 *", annotations: true } });
for (const { tags, tree, comment } of file.data?.games ?? []) {
  await client.POST("/v1/pgn/export", { body: { tags, tree, comment } });
}

// @ts-expect-error: there is no move
await client.POST("/v1/move", { body: game });
// @ts-expect-error: there is no body
await client.POST("/v1/move");
// @ts-expect-error: there is no such variant
await client.POST("/v1/status", { body: { variant: "atomic" } });
// @ts-expect-error: a level is a number
await client.POST("/v1/ai/move", { body: { level: "3" } });
