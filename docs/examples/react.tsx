import { useCallback, useEffect, useMemo, useState } from "react";
import { Chessboard } from "react-chessboard";
import { createRoot } from "react-dom/client";
import { connect, type Schemas } from "./client";
import { EvaluationBar } from "./evaluation";

type Turn = Schemas["Turn"];
type Squares = { from: string; to: string };
type Reply = { data?: Turn; error?: Schemas["Problem"] };

const QUERY = new URLSearchParams(location.search);
const SERVICE = QUERY.get("service") ?? "http://127.0.0.1:8000";
const PROMOTIONS = { q: "Queen", r: "Rook", b: "Bishop", n: "Knight" };
const SELECTED = { background: "#f2cd4b" };
const TARGET = { backgroundImage: "radial-gradient(#0004 20%, transparent 22%)" };

/** A game in which the user has White and the AI has Black. */
function useGame() {
  const [turn, setTurn] = useState<Turn>();
  const [note, setNote] = useState<string>();
  const [isWaiting, setWaiting] = useState(true);
  const client = useMemo(() => connect(SERVICE, setNote), []);

  const show = useCallback(({ data, error }: Reply) => {
    if (data) setTurn(data);
    setNote(error?.detail);
    setWaiting(false);
  }, []);

  // Fetches the first turn, and then each move of the AI.
  useEffect(() => {
    if (turn && (turn.status.over || turn.status.turn === "white")) return;
    const request = new AbortController();
    const { signal } = request;
    const reply = turn
      ? client.POST("/v1/ai/move", { body: { ...turn.game, level: 3 }, signal })
      : client.POST("/v1/legal-moves", { body: { fen: QUERY.get("fen") }, signal });
    reply.then(show, (error) => signal.aborted || setNote(String(error)));
    return () => request.abort();
  }, [client, show, turn]);

  async function play(move: Schemas["MoveSquares"]) {
    setWaiting(true);
    show(await client.POST("/v1/move", { body: { ...turn?.game, move } }));
  }

  const canMove = !isWaiting && turn?.status.turn === "white" && !turn.status.over;
  return { turn, moves: canMove ? turn.legal_moves : [], note, play };
}

function describe({ over, result, termination, turn }: Schemas["Status"]) {
  return over ? `${result} by ${termination?.replaceAll("_", " ")}` : `${turn} to move`;
}

function Promotion({ onClose }: { onClose: (letter: string) => void }) {
  const open = useCallback((dialog: HTMLDialogElement | null) => dialog?.showModal(), []);
  return (
    <dialog
      ref={open}
      aria-label="Promote to"
      onClose={(event) => onClose(event.currentTarget.returnValue)}
    >
      <form method="dialog">
        {[...Object.entries(PROMOTIONS), ["", "Cancel"]].map(([letter, name]) => (
          <button type="submit" key={letter} value={letter}>
            {name}
          </button>
        ))}
      </form>
    </dialog>
  );
}

function App() {
  const { turn, moves, note, play } = useGame();
  const [selected, setSelected] = useState<string>();
  const [promoting, setPromoting] = useState<Squares>();
  if (!turn) return <p id="status">{note}</p>;

  const { game, status } = turn;
  const movesFrom = (square?: string | null) => moves.filter((move) => move.from === square);

  /** Gives whether the move was sent. */
  function tryMove(from: string | undefined, to: string | null) {
    const move = movesFrom(from).find((each) => each.to === to);
    setSelected(undefined);
    if (move?.promotion) setPromoting({ from: move.from, to: move.to });
    else if (move) play({ from: move.from, to: move.to });
    return move !== undefined && !move.promotion;
  }

  const targets = movesFrom(selected).map((move) => [move.to, TARGET]);
  return (
    <>
      <div id="board" style={{ width: "min(480px, 95vw)" }}>
        <Chessboard
          options={{
            position: status.fen,
            squareStyles: selected ? { [selected]: SELECTED, ...Object.fromEntries(targets) } : {},
            canDragPiece: ({ square }) => movesFrom(square).length > 0,
            onPieceDrop: ({ sourceSquare, targetSquare }) => tryMove(sourceSquare, targetSquare),
            onSquareClick: ({ square }) =>
              movesFrom(square).length > 0 ? setSelected(square) : tryMove(selected, square),
          }}
        />
      </div>
      {!status.over && <EvaluationBar service={SERVICE} game={game} />}
      <p id="status">{promoting ? "Choose a piece" : (note ?? describe(status))}</p>
      {promoting && (
        <Promotion
          onClose={(promotion) => {
            setPromoting(undefined);
            if (promotion) play({ ...promoting, promotion });
          }}
        />
      )}
    </>
  );
}

createRoot(document.querySelector("#app") ?? document.body).render(<App />);
