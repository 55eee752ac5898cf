// Holds one instance of the engine, and answers the requests of transport.js.
import createEngine from "./engine.js";

/** @type {import("./engine.js").Engine | undefined} */
let engine;

/** @param {WebAssembly.Module} module */
function start(module) {
  return createEngine({
    instantiateWasm: (imports, receive) => receive(new WebAssembly.Instance(module, imports), module),
  });
}

/**
 * Any call may grow the memory, and so replace HEAPU8.
 * @param {import("./engine.js").Engine} engine
 * @param {string} route
 * @param {string} text
 */
function answer(engine, route, text) {
  try {
    const request = new TextEncoder().encode(`/${route}\n${text}`);
    const room = Number(engine._room_for_request(BigInt(request.length)));
    engine.HEAPU8.set(request, room);
    const status = engine._answer_request();
    const begin = Number(engine._answer_start());
    const end = begin + Number(engine._answer_bytes());
    return { status, text: new TextDecoder().decode(engine.HEAPU8.subarray(begin, end)) };
  } catch (error) {
    return { status: 500, text: JSON.stringify({ error: String(error) }) };
  }
}

addEventListener("message", async ({ data: { module, route, text } }) => {
  try {
    engine ??= await start(module);
    postMessage({ ...answer(engine, route, text), memoryBytes: engine.HEAPU8.length });
  } catch (error) {
    postMessage({ failure: String(error) });
  }
});
