// The module that Emscripten makes of src/server/browser.
declare global {
  namespace WebAssembly {
    const Suspending: (new (wait: () => Promise<unknown>) => object) | undefined;
    const promising:
      ((run: (value: number) => number) => (value: number) => number | Promise<number>) | undefined;
  }
}

export default function start(settings: {
  instantiateWasm(imports: WebAssembly.Imports, done: (made: WebAssembly.Instance) => void): void;
  isWanted: object;
  onLine(bytes: Uint8Array): void;
}): Promise<{
  HEAPU8: Uint8Array;
  _plywise_room(length: number): number;
  UTF8ToString(place: number): string;
  _plywise_answer(nameLength: number): number;
  _plywise_give_weights(): void;
  _plywise_upload(): void;
}>;
