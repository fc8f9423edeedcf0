/** The lessons as a mode of the board. */

import { computerGame } from "../opponents/computer.js";
import { arrowOf } from "../position.js";
import { redraw } from "../redraw.js";
import { say, sayCounted, sentences } from "../say.js";
import { loadTurn } from "../service/api.js";
import { leaveMode } from "../session/modes.js";
import { navigationTasks, startGame } from "../session/navigation.js";
import { ExerciseCard } from "../solving/card.js";
import { notQuite, Solver } from "../solving/solver.js";
import { playSound } from "../sounds.js";
import { Dialog } from "../widgets/dialog.js";
import { allLessons, isFinished, markDone, nextTask, tasksDone } from "./lessons.js";
import { lessonList } from "./list.js";
import { Placing } from "./placing.js";

/** @import { Mode } from "../game/mode.js" */
/** @import { OpenGame } from "../game/open-game.js" */
/** @import { Action, Arrow, Message } from "../types.js" */
/** @import { Lesson } from "./task.js" */
/** @typedef {{lesson: string, task: number}} Place */

/** Without a place, it opens at the first task that is not done. @param {OpenGame} game @param {Place} [place] @returns {Mode} */
export function open(game, place) {
  return new Learning(game, place);
}

class Learning {
  /** @type {Mode["hides"]} */
  hides = ["players", "moves", "steps"];
  #lessons = allLessons();
  #card = new ExerciseCard();
  #game;
  #lesson;
  #index;
  #wantsHint = false;
  #isCelebrated = false;

  /** @param {OpenGame} game @param {Place} [place] */
  constructor(game, place) {
    const kept = this.#lessons.find(({ id, tasks }) => id === place?.lesson && tasks[place.task]);
    this.#game = game;
    this.#lesson = kept ?? this.#lessons.find((each) => !isFinished(each)) ?? this.#lessons[0];
    this.#index = kept && place ? place.task : nextTask(this.#lesson);
    this.mover = this.#newMover();
    this.#setUp();
  }

  get place() {
    return { lesson: this.#lesson.id, task: this.#index };
  }

  get #task() {
    return this.#lesson.tasks[this.#index];
  }

  /** @returns {Message} */
  message() {
    const { isSolved, miss } = this.mover;
    if (isSolved) return this.#success();
    const { ask } = this.#task;
    const arrows = miss?.arrows ?? this.#guide();
    const actions = [
      { label: say("Start again"), run: () => this.#go(this.#lesson, this.#index) },
      { label: say("Hint"), run: () => this.#hint() },
    ];
    if (!miss) return { title: ask, arrows, actions };
    const text = sentences(miss.text, ask);
    return { ...miss, text, tone: "warning", arrows, actions };
  }

  board() {
    const { moves, board } = this.mover;
    const star = this.#task.goal?.stars?.filter((square) => !moves.some(({ to }) => to === square));
    const { squares: flagged = [] } = this.mover.miss ?? {};
    return { ...board, marks: { star: star ?? [], flagged } };
  }

  /** @returns {Action[]} */
  tools() {
    return [
      { icon: "learn", label: say("All lessons"), run: () => this.#chooseLesson() },
      { icon: "close", label: say("Leave"), run: leaveMode },
    ];
  }

  refusePiece() {
    if (this.mover.isBusy || this.mover.isSolved) return;
    this.mover.miss = notQuite(say("You play the white pieces."));
    redraw();
  }

  draw() {
    if (this.mover.isSolved && !this.#isCelebrated) this.#celebrate();
    const { piece, title, tasks } = this.#lesson;
    const done = tasksDone(this.#lesson);
    const results = tasks.map((_, index) => (index < done ? "solved" : "open"));
    this.#card.draw({ piece, title, text: this.#task.rule, results, index: this.#index });
  }

  close() {
    this.mover.close();
    this.#card.remove();
  }

  /** @param {Lesson} lesson @param {number} [index] */
  #go(lesson, index = nextTask(lesson)) {
    this.mover.close();
    this.#lesson = lesson;
    this.#index = index;
    this.#wantsHint = this.#isCelebrated = false;
    this.mover = this.#newMover();
    this.#setUp();
  }

  #newMover() {
    const { goal } = this.#task;
    return goal ? new Solver(this.#game, goal.judge) : new Placing(this.#task);
  }

  #setUp() {
    const { fen, lead } = this.#task;
    const hasKings = /k.*K|K.*k/.test(fen.split(" ")[0]);
    const position = { fen, variant: hasKings ? "standard" : "free" };
    if (this.mover instanceof Solver) this.mover.setUp(position, lead);
    this.#listLessons();
    // The lessons speak of left and right.
    this.#game.setOrientation("white");
  }

  #celebrate() {
    this.#isCelebrated = true;
    markDone(this.#lesson, this.#index);
    playSound(this.#lesson.tasks[this.#index + 1] ? "alert" : "end");
    this.#listLessons();
  }

  /** The solution's next move, unless the user has left it. @returns {Arrow | undefined} */
  get #nextMove() {
    if (this.mover instanceof Placing) return this.mover.next;
    const solution = this.#task.solution.split(" ");
    const { moves } = this.mover;
    if (moves.some(({ uci }, index) => uci !== solution[index])) return undefined;
    const uci = solution[moves.length];
    return uci ? arrowOf(uci) : undefined;
  }

  #guide() {
    const isWanted = (this.#task.isGuided || this.#wantsHint) && !this.mover.isBusy;
    const move = isWanted && this.#nextMove;
    return move ? [arrowOf(move)] : [];
  }

  #hint() {
    if (!this.#nextMove) this.#go(this.#lesson, this.#index);
    this.#wantsHint = true;
    this.mover.miss = null;
    redraw();
  }

  /** @returns {Message} */
  #success() {
    const lesson = this.#lesson;
    const { praise, solution } = this.#task;
    const count = solution.split(" ").length;
    const shorter =
      this.mover.moves.length > count &&
      sayCounted(
        "It can also be done in {count} move.",
        "It can also be done in {count} moves.",
        count,
      );
    const text = sentences(praise, shorter);
    const again = { label: say("Start again"), run: () => this.#go(lesson, this.#index) };
    if (lesson.tasks[this.#index + 1]) {
      const next = { label: say("Next"), run: () => this.#go(lesson, this.#index + 1) };
      return { title: say("Well done!"), text, tone: "good", actions: [again, next] };
    }
    const following = this.#lessons[this.#lessons.indexOf(lesson) + 1];
    if (!following) return graduation();
    const next = { label: say("Next lesson"), run: () => this.#go(following) };
    return { title: say("Lesson complete!"), text, tone: "good", actions: [again, next] };
  }

  #listLessons() {
    this.#card.showOverview(lessonList(this.#lessons, this.#lesson, (lesson) => this.#go(lesson)));
  }

  #chooseLesson() {
    const dialog = new Dialog("lessons", say("All lessons"));
    dialog.show(
      lessonList(this.#lessons, this.#lesson, (lesson) => {
        dialog.close();
        this.#go(lesson);
      }),
    );
  }
}

/** @returns {Message} */
function graduation() {
  const run = () =>
    navigationTasks.replace(async (signal) => {
      startGame(await loadTurn({}, signal), computerGame({ level: 1, coach: true }));
    });
  return {
    title: say("You are ready to play!"),
    text: say("The computer plays at its easiest level, and a coach comments on your moves."),
    tone: "good",
    actions: [{ label: say("Play your first game"), run }],
  };
}
