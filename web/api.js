// Requests to the server. The server stops the work for one that is aborted.
import { byId } from "./dom.js";

/** @type {Set<AbortController>} */
const running = new Set();
let busyTimer = 0;

export class Cancelled extends Error {}

function showIfBusy() {
  clearTimeout(busyTimer);
  if (running.size === 0) byId("busy").hidden = true;
  else busyTimer = setTimeout(() => (byId("busy").hidden = false), 250);
}

export function cancelAll() {
  for (const controller of running) controller.abort();
}

/**
 * @param {string} route
 * @param {object} body
 * @returns {Promise<any>}
 */
export async function post(route, body) {
  const controller = new AbortController();
  running.add(controller);
  showIfBusy();
  let answer;
  try {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(route, {
      method: "POST",
      headers,
      body: JSON.stringify(body),
      signal: controller.signal,
    });
    answer = await response.json();
  } catch (cause) {
    if (controller.signal.aborted) throw new Cancelled("Cancelled.");
    throw new Error('The server does not answer. Is "nimber serve" still running?', { cause });
  } finally {
    running.delete(controller);
    showIfBusy();
  }
  if (answer.error) throw new Error(answer.error);
  return answer;
}
