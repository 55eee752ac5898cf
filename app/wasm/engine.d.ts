// The types of engine.js, which Emscripten writes. The functions are those of engine.cpp.

export interface Engine {
  HEAPU8: Uint8Array;
  _room_for_request(bytes: bigint): bigint;
  _answer_request(): number;
  _answer_start(): bigint;
  _answer_bytes(): bigint;
}

export default function createEngine(options: {
  instantiateWasm(
    imports: WebAssembly.Imports,
    receive: (instance: WebAssembly.Instance, module: WebAssembly.Module) => void,
  ): void;
}): Promise<Engine>;
