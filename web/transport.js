// Carries requests to the server, which stops the work for one that is aborted. The static site has a twin
// of this file, which carries them to a worker.

export const IS_STATIC = /** @type {boolean} */ (false);

/**
 * @param {string} route
 * @param {string} text
 * @param {AbortSignal} signal
 */
export async function send(route, text, signal) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(route, { method: "POST", headers, body: text, signal });
  return { status: response.status, text: await response.text() };
}
