/** Training as a mode of the board: rounds of puzzles from the user's own games. */

import { redraw } from "../redraw.js";
import { say, sayCounted, sentences } from "../say.js";
import { leaveMode } from "../session/modes.js";
import { ExerciseCard } from "../solving/card.js";
import { notQuite } from "../solving/solver.js";
import { Tasks } from "../tasks.js";
import { Dialog } from "../widgets/dialog.js";
import { whoseTurn } from "../words.js";
import { fromNow, PuzzleAttempt } from "./attempt.js";
import { reviewForTraining, unreviewedGames } from "./backlog.js";
import { allExercises, isDue } from "./puzzles.js";
import { dayOf, playersOf, summary } from "./summary.js";

/** @import { Mode } from "../game/mode.js" */
/** @import { OpenGame } from "../game/open-game.js" */
/** @import { Result } from "../solving/card.js" */
/** @import { Action, Message } from "../types.js" */
/** @import { Exercise } from "./puzzles.js" */

const ROUND = 8;

/** @param {OpenGame} game @param {string} [place] The `fen` of the puzzle to start with. @returns {Mode} */
export function open(game, place) {
  return new Training(game, place);
}

class Training {
  /** @type {Mode["hides"]} */
  hides = ["players", "moves", "steps"];
  #card = new ExerciseCard();
  #game;
  /** @type {Exercise[]} */
  #round = [];
  /** Of the round's puzzles that have been left. @type {Result[]} */
  #results = [];
  /** Null between rounds. @type {PuzzleAttempt | null} */
  #attempt = null;
  /** What is said between rounds. @type {Message} */
  #pause = { title: "" };

  #tasks = new Tasks((problem) => {
    this.#rest();
    this.#game.refuse(problem.message);
  });

  /** @param {OpenGame} game @param {string} [place] */
  constructor(game, place) {
    this.#game = game;
    const all = allExercises();
    const kept = all.filter(({ puzzle }) => puzzle.fen === place);
    this.#start([...new Set([...kept, ...all.filter(({ puzzle }) => isDue(puzzle))])]);
  }

  get place() {
    return this.#attempt?.puzzle.fen;
  }

  get mover() {
    return this.#attempt?.solver ?? null;
  }

  message() {
    const label = this.#round[this.#results.length + 1] ? say("Next puzzle") : say("Done");
    return this.#attempt?.message({ label, run: () => this.#next() }) ?? this.#pause;
  }

  board() {
    return this.mover?.board ?? {};
  }

  /** @returns {Action[]} */
  tools() {
    return [
      { icon: "graph", label: say("Your progress"), run: () => this.#openSummary() },
      { icon: "close", label: say("Leave"), run: leaveMode },
    ];
  }

  refusePiece() {
    if (!this.#attempt) return;
    const { solver, puzzle } = this.#attempt;
    if (solver.isBusy || solver.isSolved) return;
    solver.miss = notQuite(whoseTurn(puzzle.solver));
    redraw();
  }

  draw() {
    const index = this.#results.length;
    const exercise = this.#round[index];
    const current = this.#attempt?.result ?? "open";
    this.#card.draw({
      piece: exercise?.puzzle.solver === "black" ? "bn" : "wn",
      title: say("Your puzzles"),
      text: exercise
        ? originOf(exercise)
        : say("Puzzles come from the mistakes in your own games."),
      results: this.#round.map((_, at) => this.#results[at] ?? (at === index ? current : "open")),
      index,
    });
  }

  close() {
    this.#tasks.cancel();
    this.mover?.close();
    this.#card.remove();
  }

  /** @param {Exercise[]} exercises */
  #start(exercises) {
    this.#round = exercises.slice(0, ROUND);
    this.#results = [];
    this.#present();
    this.#showSummary();
  }

  #next() {
    this.#results.push(this.#attempt?.result ?? "open");
    this.#present();
  }

  #present() {
    this.mover?.close();
    const exercise = this.#round[this.#results.length];
    this.#attempt = exercise ? new PuzzleAttempt(this.#game, exercise.puzzle) : null;
    if (!exercise) this.#rest();
    this.#game.show({ notice: null });
  }

  /** Says how things stand, and offers what there is to do. The last action is the stressed one. */
  #rest() {
    const all = allExercises();
    const due = all.filter(({ puzzle }) => isDue(puzzle));
    const count = unreviewedGames().length;
    const review = count > 0 && {
      label: sayCounted("Review {count} game", "Review {count} games", count),
      run: () => this.#reviewGames(),
    };
    const more = due.length
      ? { label: say("More puzzles"), run: () => this.#start(due) }
      : all.length > 0 && { label: say("Solve them again"), run: () => this.#start(all) };
    const leave = { label: say("Back to the game"), run: leaveMode };
    const actions = [leave, more, review].flatMap((action) => action || []).slice(-2);
    this.#pause = { ...this.#standing(all, due.length), actions };
  }

  /** @param {Exercise[]} all @param {number} dueCount @returns {Message} */
  #standing(all, dueCount) {
    if (!all.length) {
      const text = say(
        "Finish a game and review it. Wherever a mistake could be punished, you get a puzzle.",
      );
      return { title: say("No puzzles yet"), text };
    }
    const times = all.flatMap(({ puzzle }) => puzzle.schedule?.due ?? []);
    const when = !dueCount && times.length > 0 && fromNow(Math.min(...times));
    const text = sentences(
      when && say("The next puzzle comes back {when}.", { when }),
      !dueCount && say("Each game that you review can bring new ones."),
    );
    const total = this.#results.length;
    const number = this.#results.filter((result) => result === "solved").length;
    const title = total
      ? say("You solved {number} of {total}", { number, total })
      : say("No puzzle is waiting");
    return { title, text };
  }

  #reviewGames() {
    return this.#tasks.replace(async (signal) => {
      const games = unreviewedGames();
      const cancel = { label: say("Cancel"), run: () => this.#startDue() };
      for (const [index, saved] of games.entries()) {
        const title = say("Reviewing game {number} of {total}…", {
          number: index + 1,
          total: games.length,
        });
        this.#pause = { title, tone: "waiting", actions: [cancel] };
        redraw();
        await reviewForTraining(saved, signal);
      }
      this.#startDue();
      if (!this.#attempt) this.#pause.title = say("No new puzzle was found");
      redraw();
    });
  }

  #startDue() {
    this.#tasks.cancel();
    this.#start(allExercises().filter(({ puzzle }) => isDue(puzzle)));
  }

  #showSummary() {
    this.#card.showOverview(summary(() => this.#showSummary()));
  }

  #openSummary() {
    const dialog = new Dialog("progress", say("Your progress"));
    const show = () => {
      dialog.show(summary(show));
      this.#showSummary();
    };
    show();
  }
}

/** @param {Exercise} exercise */
function originOf({ puzzle, saved, played, side }) {
  const game = say("From {players} ({day}).", {
    players: playersOf(saved),
    day: dayOf(played),
  });
  if (!side) return game;
  if (side !== puzzle.solver)
    return sentences(game, say("Take your opponent's side, and punish your own mistake."));
  return sentences(
    game,
    puzzle.missed
      ? say("You missed a chance here.")
      : say("You found this in the game. Can you again?"),
  );
}
