// Questions to the solver, and the sign that it is busy.
import { byId } from "./dom.js";
import { IS_STATIC, send } from "./transport.js";
import { language, tr } from "./words.js";

const RETRY_MS = 1000;
const UNNOTICED_MS = 300;

/** @type {Set<AbortController>} */
const running = new Set();
let busyTimer = 0;

export class Cancelled extends Error {}
/** A later request has taken this one's place. */
export class Superseded extends Cancelled {}

export function cancelAll() {
  for (const controller of running) controller.abort();
}

/** @param {string} text */
function showBusy(text) {
  clearTimeout(busyTimer);
  if (text === "" && byId("busy").contains(document.activeElement))
    byId("main").focus({ preventScroll: true });
  byId("busy").hidden = text === "";
  byId("busy-text").textContent = text;
}

/**
 * A server that has stopped may be started again, so the request waits for it.
 * @param {string} route
 * @param {string} text
 * @param {AbortSignal} signal
 */
async function delivered(route, text, signal) {
  for (;;) {
    try {
      return await send(route, text, signal);
    } catch (cause) {
      if (signal.aborted) throw new Cancelled(tr("Cancelled."));
      if (IS_STATIC)
        throw new Error(
          tr("The solver cannot be loaded. It needs a recent browser, and a web address rather than a file."),
          { cause },
        );
      showBusy(tr("Waiting for the server. Is “nimber serve” still running?"));
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

/**
 * @param {string} route
 * @param {object} question
 * @param {AbortSignal} [signal] For when the answer is no longer wanted.
 * @returns {Promise<any>}
 */
export async function ask(route, question, signal) {
  const controller = new AbortController();
  signal?.addEventListener("abort", () => controller.abort());
  if (signal?.aborted) controller.abort();
  if (running.size === 0) busyTimer = setTimeout(showBusy, UNNOTICED_MS, tr("Working…"));
  running.add(controller);
  try {
    const body = JSON.stringify({ ...question, lang: language });
    const { status, text } = await delivered(`page/${route}`, body, controller.signal);
    if (controller.signal.aborted) throw new Cancelled(tr("Cancelled."));
    if (status >= 500) throw new Error(tr("This is too large for the solver here. Try something smaller."));
    const answer = JSON.parse(text);
    if (answer.error === undefined) return answer;
    throw new Error(
      status === 422 ? tr("Out of reach: {}. Try something smaller.", answer.error) : answer.error,
    );
  } finally {
    running.delete(controller);
    if (running.size === 0) showBusy("");
    else if (!byId("busy").hidden) showBusy(tr("Working…"));
  }
}

/** Returns a function that makes abort signals. Each new signal aborts the one before. */
export function latestOnly() {
  let controller = new AbortController();
  return () => {
    controller.abort();
    controller = new AbortController();
    return controller.signal;
  };
}

/** @param {unknown} error */
export const messageOf = (error) => /** @type {Error} */ (error).message;

/**
 * The place and cause of an error in the rules, without the message's own copy of the line.
 * @param {unknown} error
 */
export function mistakeIn(error) {
  const found = /\brules:(\d+):(\d+): (.*)/.exec(messageOf(error));
  return found && { line: Number(found[1]), column: Number(found[2]), cause: found[3] };
}

/** @param {unknown} error */
export function inOneLine(error) {
  const mistake = mistakeIn(error);
  return mistake ? tr("Line {} of the rules: {}", mistake.line, mistake.cause) : messageOf(error);
}
