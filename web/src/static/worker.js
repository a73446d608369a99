// Runs the library, one call at a time, and passes on each line of its answer.
import start from "./plywise.js";

/** @typedef {{ name: string, body: string | ArrayBuffer, isSilent?: boolean }} Call */

let isStopped = false;
let isSilent = false;

// Where WebAssembly can be suspended, a search lets messages in now and then, and so can be asked
// to stop. Elsewhere the page ends this worker. Chromium would let that run on for two seconds.
const { Suspending, promising = (run) => run } = WebAssembly;
const turns = new MessageChannel();

function afterMessages() {
  return new Promise((resume) => {
    turns.port1.onmessage = () => resume(!isStopped);
    turns.port2.postMessage(null);
  });
}

/** @param {WebAssembly.Module} module */
function load(module) {
  const decoder = new TextDecoder();
  return start({
    instantiateWasm: (imports, done) => WebAssembly.instantiate(module, imports).then(done),
    isWanted: Suspending ? new Suspending(afterMessages) : () => true,
    onLine: (bytes) => isSilent || postMessage({ text: decoder.decode(bytes) }),
  });
}

/** @type {ReturnType<typeof load>} */
let loaded;

class UnloadedError extends Error {}

/** @param {string} game */
async function fetchWeights(game) {
  const file = `weights/${game}.weights`;
  const bytes = await fetch(new URL(`../${file}`, import.meta.url))
    .then((response) => (response.ok ? response.arrayBuffer() : undefined))
    .catch(() => undefined);
  if (!bytes) throw new UnloadedError(`${file} could not be fetched`);
  postMessage({ fetched: file });
  return new Uint8Array(bytes);
}

/** @param {Call} call */
async function answer({ name, body, ...options }) {
  try {
    const library = await loaded;
    const put = (/** @type {Uint8Array} */ bytes) => {
      const place = library._plywise_room(bytes.length); // It may move the heap.
      library.HEAPU8.set(bytes, place);
    };
    isSilent = options.isSilent ?? false;
    if (typeof body !== "string") {
      put(new Uint8Array(body));
      return library._plywise_upload();
    }
    for (;;) {
      put(new TextEncoder().encode(name + body));
      const lacking = await promising(library._plywise_answer)(name.length);
      if (!lacking) return;
      put(await fetchWeights(library.UTF8ToString(lacking)));
      library._plywise_give_weights();
    }
  } catch (cause) {
    const kind = cause instanceof UnloadedError ? "unloaded" : "fault";
    /** @type {Api.Answer["error"]} */
    const error = { kind, message: String(cause), code: null, arguments: [] };
    postMessage({ text: JSON.stringify({ error }), isBroken: true });
  }
}

let answered = Promise.resolve();

addEventListener("message", ({ data }) => {
  isStopped = "stop" in data;
  if (data.module) loaded = load(data.module);
  if (data.name) answered = answered.then(() => answer(data));
});
