/**
 * What lessons are made of.
 *
 * @import { Judge } from "../solving/solver.js"
 *
 * @typedef {object} Lesson
 * @property {string} id Progress is saved under it.
 * @property {string} piece Its picture, such as "wr".
 * @property {string} title
 * @property {Task[]} tasks
 *
 * @typedef {object} Task The user always has White.
 * @property {string} fen
 * @property {string} [lead] Black's move in UCI, which the user watches first.
 * @property {string} rule What it teaches.
 * @property {string} ask What to do.
 * @property {string} [praise] What is said once it is done.
 * @property {string} solution White's moves in UCI, and no more of them than are needed.
 * @property {Goal} [goal] Without one, the solution only puts pieces on their squares, by no rule.
 * @property {boolean} [isGuided] Whether an arrow shows each move unasked.
 *
 * @typedef {object} Goal
 * @property {Judge} judge
 * @property {string[]} [stars] The squares to visit.
 */

export {};
