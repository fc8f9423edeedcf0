/** Plays the AI, handles an error, and joins a room. Its argument is the service's URL. */

import { connect, type Schemas } from "./client";

const client = connect(process.argv[2] ?? "http://127.0.0.1:8000", console.error);

function answerOf<Data>({ data, error }: { data?: Data; error?: Schemas["Problem"] }): Data {
  if (data === undefined) throw new Error(error?.detail);
  return data;
}

async function playTheAi() {
  let turn: Schemas["Turn"] = answerOf(await client.POST("/v1/legal-moves", { body: {} }));
  while (!turn.status.over) {
    const { game, status, legal_moves } = turn;
    if (status.turn === "white") {
      const move = legal_moves.find((each) => each.captured) ?? legal_moves[0];
      if (!move) throw new Error("A running game has a legal move.");
      turn = answerOf(await client.POST("/v1/move", { body: { ...game, move } }));
    } else {
      turn = answerOf(await client.POST("/v1/ai/move", { body: { ...game, seed: 1 } }));
    }
  }
  console.log(`${turn.status.result} by ${turn.status.termination}`);
}

async function tryAnIllegalMove() {
  const { error } = await client.POST("/v1/move", { body: { move: "Qd4" } });
  if (error?.code === "illegal_move") console.log(error.reason?.message);
}

async function meetInARoom() {
  const clock = { initial_s: 300 };
  const made = answerOf(await client.POST("/v1/rooms", { body: { colour: "black", clock } }));
  const params = { path: { id: made.room.id } };
  // With a seat of its own, a request that is sent twice takes only one seat.
  const seat = crypto.randomUUID();
  const joined = answerOf(await client.POST("/v1/rooms/{id}/join", { params, body: { seat } }));
  const body = { seat, move: "e4", ply: joined.room.game.history.length };
  const { room } = answerOf(await client.POST("/v1/rooms/{id}/move", { params, body }));
  console.log(`${joined.colour} played ${room.status.last_move?.san}`);
}

await playTheAi();
await tryAnIllegalMove();
await meetInARoom();
