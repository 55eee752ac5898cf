// Requests to the server. Those of one job show as running, and are cancelled, together.
import { byId } from "./dom.js";

/** @type {Map<string, AbortController>} */
const running = new Map();
let busyTimer = 0;

export class Cancelled extends Error {}

function showIfBusy() {
  clearTimeout(busyTimer);
  if (running.size === 0) byId("busy").hidden = true;
  else busyTimer = setTimeout(() => (byId("busy").hidden = false), 250);
}

export function cancelAll() {
  for (const [job, controller] of running) {
    controller.abort();
    // If the server is gone, so is the job.
    fetch("page/cancel", { method: "POST", headers: { "X-Nimber-Job": job } }).catch(() => {});
  }
}

/**
 * @param {string} route
 * @param {object} body
 * @returns {Promise<any>}
 */
export async function post(route, body) {
  const job = crypto.randomUUID();
  const controller = new AbortController();
  running.set(job, controller);
  showIfBusy();
  let answer;
  try {
    const headers = { "Content-Type": "application/json", "X-Nimber-Job": job };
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
    running.delete(job);
    showIfBusy();
  }
  if (answer.error) throw new Error(answer.error);
  return answer;
}
