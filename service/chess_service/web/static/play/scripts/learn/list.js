/** All lessons, each with its progress. */

import { button, element } from "../dom.js";
import { say } from "../say.js";
import { isFinished, tasksDone } from "./lessons.js";

/** @import { Lesson } from "./task.js" */

/** @param {Lesson[]} lessons @param {Lesson} current @param {(lesson: Lesson) => void} open */
export function lessonList(lessons, current, open) {
  const rows = lessons.map((lesson) => {
    const [number, total] = [tasksDone(lesson), lesson.tasks.length];
    const state = isFinished(lesson) ? say("Done") : say("{number} of {total}", { number, total });
    const row = button(
      { "aria-current": lesson === current && "step", "data-finished": isFinished(lesson) },
      () => open(lesson),
      element("span", { class: "figure tile", "data-piece": lesson.piece }),
      element(
        "span",
        { class: "words" },
        element("b", {}, lesson.title),
        element("small", {}, state),
      ),
    );
    return element("li", {}, row);
  });
  return element("ol", { class: "lessons" }, ...rows);
}
