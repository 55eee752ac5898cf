// The work as a game against the solver.
import { Cancelled, Superseded, inOneLine, latestOnly } from "../api.js";
import { bringIntoView, button, byId, element, markField, paragraphs, quiet } from "../dom.js";
import { Panel } from "../panel.js";
import { tr } from "../words.js";
import { accepted, adviceFor, amend, makeMove, positionOf, untilSettled } from "../work.js";
import { showBoards } from "./pointing.js";

/**
 * @typedef {import("../work.js").Accepted} Accepted
 * @typedef {import("../work.js").Advice} Advice
 * @typedef {import("../work.js").Work} Work
 */

const SOLVER_PAUSE_MS = 450;

const why = new Panel("why");
const nextTurn = latestOnly();
let turn = nextTurn();
/** @type {Advice | undefined} For the turn that is shown, once it has been asked for. */
let hint;

/**
 * @param {Work} work
 * @param {number} ply
 */
const isYours = (work, ply = work.move.length) => (ply % 2 === 0) === (work.first !== "solver");

/** @param {Accepted} now */
const isOver = ({ match }) => match.moves.length === 0 && !match.has_more_moves;

/** @param {Accepted} now */
const mayMove = (now) => isYours(now.work) && !isOver(now);

/** @param {Work} work */
const lastOwnPly = (work) => work.move.findLastIndex((_, ply) => isYours(work, ply));

/** @param {Accepted} now */
const yourLead = ({ work, match }) =>
  match.log.reduce((sum, { gain }, ply) => sum + BigInt(gain) * (isYours(work, ply) ? 1n : -1n), 0n);

/**
 * @param {Accepted} now
 * @param {number} ply
 */
function logEntry({ work, match }, ply) {
  const mover = element("b", {}, isYours(work, ply) ? tr("You: ") : tr("nimber: "));
  const className = isYours(work, ply) ? "by-you" : "by-solver";
  return element("span", { className }, mover, match.log[ply].text);
}

/**
 * @param {Accepted} now
 * @param {string} text
 */
function showStatus(now, text) {
  const { work, match } = now;
  const side = match.is_lefts_move === isYours(work) ? tr("You are Left.") : tr("You are Right.");
  let extra = match.is_partizan && !isOver(now) ? side : "";
  if (match.has_scores) extra = tr("Your lead: {}.", yourLead(now));
  byId("status").textContent = `${text} ${extra}`.trim();
}

/**
 * Runs work for the turn that is shown. If it fails, the news says why.
 * @param {(signal: AbortSignal) => Promise<unknown>} step
 */
function inThisTurn(step) {
  const signal = turn;
  step(signal).catch((error) => {
    if (signal.aborted || error instanceof Superseded) return;
    const again = () => {
      byId("status").focus();
      byId("news").textContent = "";
      inThisTurn(step);
    };
    byId("news").replaceChildren(inOneLine(error), " ", button(tr("Try again"), again));
  });
}

/**
 * @param {Accepted} now
 * @param {AbortSignal} signal
 */
async function reply({ work }, signal) {
  const pause = new Promise((resolve) =>
    setTimeout(resolve, work.move.length > 0 ? SOLVER_PAUSE_MS : 2 * SOLVER_PAUSE_MS),
  );
  const [{ best }] = await Promise.all([adviceFor(work, signal), pause]);
  await untilSettled();
  if (best && !signal.aborted && accepted?.work === work) await makeMove(best.key);
}

/**
 * @param {Accepted} now
 * @param {AbortSignal} signal
 */
async function announceEnd(now, signal) {
  const { winner } = await adviceFor(now.work, signal);
  const result = winner === "draw" ? 0n : (winner === "first") === isYours(now.work) ? 1n : -1n;
  const lead = now.match.has_scores ? yourLead(now) : result;
  if (!signal.aborted)
    showStatus(now, lead > 0n ? tr("You win!") : lead < 0n ? tr("nimber wins.") : tr("A draw."));
}

/**
 * Until a hint is asked for, it explains the solver's own move, which gives nothing away.
 * @param {Accepted} now
 */
function showWhy(now) {
  const { work } = now;
  const reasons = (/** @type {Work} */ at) => async (/** @type {AbortSignal} */ signal) =>
    paragraphs((await adviceFor(at, signal)).explanation);
  const before = { ...work, move: work.move.slice(0, -1) };
  if (hint) why.show(tr("Why"), positionOf(work), reasons(work));
  else if (work.move.length > 0 && isYours(work))
    why.show(tr("Why nimber made its move"), positionOf(before), reasons(before));
  else
    why.show(tr("Why"), "none", async () => [
      quiet(tr("The reasons come with a hint, and with each of nimber’s moves.")),
    ]);
}

/** @param {Accepted} now */
function draw(now) {
  const { work, match } = now;
  const play = (/** @type {{key: string}} */ { key }) => inThisTurn(() => makeMove(key));
  showBoards({ match, isYourTurn: isYours(work), hint: hint?.best, play });
  showWhy(now);
  // A disabled button would lose the focus.
  byId("hint").setAttribute("aria-disabled", String(!mayMove(now)));
  byId("undo").setAttribute("aria-disabled", String(lastOwnPly(work) < 0));
  byId("hint").textContent = hint ? tr("Play hint") : tr("Hint");
  byId("hint").classList.toggle("primary", hint !== undefined);
}

/** @param {Accepted} now */
function goalOf({ work, match }) {
  if (match.has_scores) return tr("The higher score wins.");
  if (/^\s*(win|lose)\s+if\b/m.test(work.rules)) return tr("Your rules say how the game ends.");
  return work.misere ? tr("Who cannot move wins.") : tr("Who cannot move loses.");
}

/** @param {Accepted} now */
export function showPlay(now) {
  const { work, match } = now;
  turn = nextTurn();
  hint = undefined;
  byId("play").hidden = work.view === "explore";
  if (work.view === "explore") return why.stop();

  const whoseMove = isYours(work) ? tr("Your move.") : tr("nimber’s move.");
  showStatus(now, isOver(now) ? tr("The game is over.") : whoseMove);
  byId("news").replaceChildren(match.log.length > 0 ? logEntry(now, match.log.length - 1) : goalOf(now));
  byId("log").replaceChildren(...match.log.map((_, ply) => element("li", {}, logEntry(now, ply))));
  byId("log").dataset.empty = tr("None yet.");
  byId("log").scrollTop = byId("log").scrollHeight;
  byId("typed-move").placeholder = match.moves[0]?.text ?? "";
  markField("typed-move");
  draw(now);
  if (match.log.length > 0) bringIntoView("game");
  if (isOver(now)) inThisTurn((signal) => announceEnd(now, signal));
  else if (!isYours(work)) inThisTurn((signal) => reply(now, signal));
}

/**
 * @param {Accepted} now
 * @param {AbortSignal} signal
 */
async function showHint(now, signal) {
  const advice = await adviceFor(now.work, signal);
  if (signal.aborted || !advice.best) return;
  hint = advice;
  const { text } = advice.best;
  const outlook = { first: tr("You can win: {}", text), draw: tr("You can hold a draw: {}", text) }[
    advice.winner
  ];
  byId("news").textContent =
    advice.score !== null
      ? tr("The best move: {}", text)
      : (outlook ?? tr("Every move loses against best play. Try: {}", text));
  draw(now);
}

byId("hint").onclick = ({ detail: clicks }) => {
  // A double click asks for the hint, and does not play it too.
  const [now, best] = [accepted, clicks > 1 ? undefined : hint?.best];
  if (now && mayMove(now)) inThisTurn((signal) => (best ? makeMove(best.key) : showHint(now, signal)));
};

byId("undo").onclick = () => {
  const work = accepted?.work;
  if (!work || lastOwnPly(work) < 0) return;
  turn = nextTurn();
  inThisTurn(() => amend({ move: work.move.slice(0, lastOwnPly(work)) }));
};

byId("typed").onsubmit = async (event) => {
  event.preventDefault();
  const typed = byId("typed-move").value.trim();
  if (!accepted || typed === "") return;
  if (!mayMove(accepted))
    return markField("typed-move", isOver(accepted) ? tr("The game is over.") : tr("nimber’s move."));
  try {
    await makeMove(typed);
    byId("typed-move").value = "";
  } catch (error) {
    if (!(error instanceof Cancelled)) markField("typed-move", inOneLine(error));
  }
};
