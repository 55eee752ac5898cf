// The user's work: a start, the moves since, the rules and the options. Both views show it, and the address
// holds it. It changes only when the solver has accepted the change.
import { Superseded, ask, latestOnly } from "./api.js";

/**
 * @typedef {import("./play/boards.js").Board} Board
 * @typedef {{key: string, text: string, gain: string, part: number, spots: string[]}} Move
 * @typedef {{text: string, rule: string, game: string, name: string, axes: number, board: Board, is_negative: boolean, is_own: boolean, has_table: boolean, has_problem: boolean}} Part
 * @typedef {{position: string, notes?: string[], is_partizan: boolean, is_lefts_move: boolean, has_scores: boolean, log: Move[], first_parts: Part[], last_parts: Part[], parts: Part[], moves: Move[], has_more_moves: boolean}} Match
 * @typedef {{winner: string, score: string | null, explanation: string, best?: Move}} Advice
 * @typedef {typeof DEFAULTS} Work
 * @typedef {{work: Work, match: Match}} Accepted
 */

/** These names are in links that people have shared, so they stay. */
export const DEFAULTS = {
  view: "play",
  position: "nim 3 4 5",
  rules: "",
  first: "you",
  misere: "",
  conjecture: "",
  thorough: "",
  seconds: "10",
  to: "",
  show: "",
  part: "1",
  move: /** @type {string[]} */ ([]),
};

/** @type {Accepted | undefined} */
export let accepted;

/** @type {((now: Accepted) => void)[]} */
const views = [];
const nextProposal = latestOnly();
/** @type {Promise<unknown> | undefined} */
let pending;
/** @type {Map<string, Advice>} */
const advices = new Map();

/** @param {(now: Accepted) => void} view */
export const watch = (view) => views.push(view);

/** @returns {Work} */
export function fromAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  const known = [...given].filter(([key, value]) => Object.hasOwn(DEFAULTS, key) && value !== "");
  const work = { ...DEFAULTS, ...Object.fromEntries(known), move: given.getAll("move") };
  const flag = (/** @type {string} */ value) => (/^(|0|false|no)$/i.test(value) ? "" : "1");
  const first = /^(solver|nimber)$/i.test(work.first) ? "solver" : "you";
  const [misere, conjecture, thorough] = [work.misere, work.conjecture, work.thorough].map(flag);
  return { ...work, first, misere, conjecture, thorough };
}

export const currentWork = () => accepted?.work ?? fromAddress();

/** @param {Work} work */
function addressOf({ move, ...rest }) {
  const unusual = Object.entries(rest).filter(
    ([key, value]) => key === "position" || value !== DEFAULTS[/** @type {keyof Work} */ (key)],
  );
  return `#${new URLSearchParams([...unusual, ...move.map((key) => ["move", key])])}`;
}

/**
 * What every question about the work's games has.
 * @param {Work} work
 */
export function termsOf(work) {
  return { misere: work.misere !== "", rules: work.rules || null, time_limit: work.seconds };
}

/** @param {Work} work */
export const positionOf = (work) => ({
  ...termsOf(work),
  position: work.position,
  played: work.move.join("\n"),
});

/**
 * @param {Work} work
 * @param {AbortSignal} signal
 * @returns {Promise<Advice>}
 */
export async function adviceFor(work, signal) {
  const question = positionOf(work);
  const key = JSON.stringify(question);
  const advice = advices.get(key) ?? (await ask("advice", question, signal));
  advices.set(key, advice);
  return advice;
}

/**
 * @param {Work} proposed
 * @param {string} step
 * @param {AbortSignal} signal
 */
async function accept(proposed, step, signal) {
  const question = positionOf(proposed);
  const isKnown = accepted && JSON.stringify(positionOf(accepted.work)) === JSON.stringify(question);
  /** @type {Match} */
  const match = isKnown ? accepted?.match : await ask("match", question, signal);
  // A game that the solver cannot play must not take the place of one that it can.
  if (step === "new game" && proposed.view === "play") await adviceFor(proposed, signal);
  signal.throwIfAborted();
  const work = { ...proposed, move: match.log.map((move) => move.key) };
  const address = addressOf(work);
  if (step === "same page" || address === location.hash) history.replaceState(null, "", address);
  else history.pushState(null, "", address);
  accepted = { work, match };
  for (const view of views) view(accepted);
}

/**
 * Makes this the work, unless the solver refuses it or a later one comes first: then it throws.
 * @param {Work} proposed
 * @param {"new game" | "new page" | "same page"} step Back undoes all but the last kind.
 */
export async function propose(proposed, step) {
  const signal = nextProposal();
  pending = accept(proposed, step, signal);
  try {
    await pending;
  } catch (error) {
    throw signal.aborted ? new Superseded() : error;
  } finally {
    if (!signal.aborted) pending = undefined;
  }
}

/** Waits for any pending proposal, since the user's requests come before the solver's move. */
export async function untilSettled() {
  while (pending) await pending.catch(() => {});
}

/** Drops the accepted work when the address changes, so that nothing more is done in it. */
export function leave() {
  accepted = undefined;
}

/**
 * @param {Partial<Work>} change
 * @param {"new page" | "same page"} step
 */
export const amend = (change, step = "same page") => propose({ ...currentWork(), ...change }, step);

/** @param {string} move Its key, or as it was typed. */
export const makeMove = (move) => amend({ move: [...(accepted?.work.move ?? []), move] });
