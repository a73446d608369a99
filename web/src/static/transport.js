// Calls with no server: each is answered by the library itself, in one of a few workers.

const mostWorkers = 4;
/** A worker never gives memory back, so few are kept. */
const mostIdle = 2;
const keptUploads = 12;
/** A search that is asked to stop does so well within this, if its browser lets it hear. */
const longestStopMs = 250;

/** @typedef {{ worker: Worker, uploads: Set<string> }} Engine */

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;
/** @type {Engine[]} */
const idle = [];
/** @type {(() => void)[]} */
const waiting = [];
let busy = 0;
/**
 * By their ids, the oldest first. A worker is sent one when a call to it names that.
 * @type {Map<string, ArrayBuffer>}
 */
const uploads = new Map();

async function compile() {
  // Not as a stream, which fails on a host that does not know the file's type.
  const response = await fetch(new URL("plywise.wasm", import.meta.url));
  const module = await WebAssembly.compile(await response.arrayBuffer());
  // Without HTTPS, or in a private window, the page works but is not kept.
  navigator.serviceWorker?.register("offline.js").catch(() => {});
  return module;
}

/** @param {string} weights */
function keepOffline(weights) {
  navigator.serviceWorker?.ready.then(({ active }) => active?.postMessage(weights));
}

/** @returns {Promise<Engine>} */
async function take() {
  const module = await (compiled ??= compile()).catch((error) => {
    compiled = undefined;
    throw error;
  });
  while (busy === mostWorkers) await new Promise((wake) => waiting.push(() => wake(null)));
  busy += 1;
  const engine = idle.pop();
  if (engine) return engine;
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.postMessage({ module });
  return { worker, uploads: new Set() };
}

/**
 * @param {Engine} engine
 * @param {boolean} isSound
 */
function release(engine, isSound) {
  engine.worker.onmessage = engine.worker.onerror = null;
  if (isSound && idle.length < mostIdle) idle.push(engine);
  else engine.worker.terminate();
  busy -= 1;
  waiting.shift()?.();
}

/**
 * @param {Engine} engine
 * @param {string} name
 * @param {string | ArrayBuffer} body
 */
function send(engine, name, body) {
  for (const [id, bytes] of uploads) {
    if (typeof body !== "string" || !body.includes(id) || engine.uploads.has(id)) continue;
    engine.worker.postMessage({ name: "upload", body: bytes, isSilent: true });
    engine.uploads.add(id);
  }
  engine.worker.postMessage({ name, body });
}

/**
 * @param {Engine} engine
 * @param {string | ArrayBuffer} body
 * @param {Api.Answer} last
 */
function trackUploads(engine, body, last) {
  if (last.error?.kind === "upload") engine.uploads.clear();
  if (typeof body === "string" || !last.result) return;
  const { upload: id } = last.result;
  engine.uploads.add(id);
  uploads.delete(id);
  uploads.set(id, body);
  for (const old of [...uploads.keys()].slice(0, -keptUploads)) uploads.delete(old);
}

/** @type {Api.Transport} */
export async function askWorker(name, body, signal, onLine) {
  const engine = await take();
  if (signal?.aborted) return release(engine, true);
  return new Promise((resolve) => {
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let patience;
    const end = (/** @type {boolean} */ isSound) => {
      clearTimeout(patience);
      signal?.removeEventListener("abort", stop);
      release(engine, isSound);
      resolve();
    };
    const stop = () => {
      engine.worker.postMessage({ stop: true });
      patience = setTimeout(end, longestStopMs, false);
      resolve();
    };
    signal?.addEventListener("abort", stop);
    engine.worker.onerror = () => end(false);
    engine.worker.onmessage = ({ data: { text, isBroken, fetched } }) => {
      if (fetched) return keepOffline(fetched);
      /** @type {Api.Answer} */
      const line = JSON.parse(text);
      if (line.result || line.error) {
        trackUploads(engine, body, line);
        end(!isBroken);
      }
      onLine(line);
    };
    send(engine, name, body);
  });
}
