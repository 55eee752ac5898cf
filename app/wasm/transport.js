// Stands in for web/transport.js on the static site: each request goes to the engine in a worker of its own.
// The engine never yields, so the only way to stop it is to end its worker.

export const IS_STATIC = /** @type {boolean} */ (true);

/** A worker's memory never shrinks, so one that has grown past this is not kept. */
const MOST_BYTES_KEPT = 128 << 20;
const MOST_IDLE = 2;

/**
 * @typedef {{ status: number, text: string }} Answer
 * @typedef {Answer & { memoryBytes: number }} Reply
 */

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;
/** @type {Worker[]} */
const idle = [];

/** Not as a stream, which needs the host to know the file's MIME type. */
async function compile() {
  const response = await fetch(new URL("engine.wasm", import.meta.url));
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

/**
 * @template T
 * @param {Promise<T>} promise
 * @param {AbortSignal} [signal]
 * @returns {Promise<T>}
 */
function unlessAborted(promise, signal) {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal?.reason);
    if (signal?.aborted) abort();
    signal?.addEventListener("abort", abort);
    promise.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
  });
}

/**
 * @param {Worker} worker
 * @param {WebAssembly.Module} module
 * @param {string} route
 * @param {string} text
 * @returns {Promise<Reply>}
 */
function askWorker(worker, module, route, text) {
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => ("failure" in data ? reject(new Error(data.failure)) : resolve(data));
    worker.onerror = (event) => reject(new Error(event.message ?? "worker.js"));
    worker.postMessage({ module, route, text });
  });
}

/**
 * The status is 500 if the engine died. Rejects if it cannot be loaded, or when the signal aborts.
 * @param {string} route
 * @param {string} text
 * @param {AbortSignal} [signal]
 * @returns {Promise<Answer>}
 */
export async function send(route, text, signal) {
  signal?.throwIfAborted();
  compiled ??= compile().catch((error) => {
    // The network may be back for the next request.
    compiled = undefined;
    throw error;
  });
  const module = await unlessAborted(compiled, signal);
  const worker = idle.pop() ?? new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  let isWorkerFit = false;
  try {
    const { memoryBytes, ...answer } = await unlessAborted(askWorker(worker, module, route, text), signal);
    isWorkerFit = answer.status !== 500 && memoryBytes <= MOST_BYTES_KEPT;
    return answer;
  } finally {
    if (isWorkerFit && idle.length < MOST_IDLE) idle.push(worker);
    else worker.terminate();
  }
}
