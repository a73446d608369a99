// A service worker that keeps the page, so that it opens offline. The build fills in the names
// between at-signs. A new edition takes over once every tab of the old one is closed.
const files = ["./", ..."@files@".split(" ")];
/** Each of these is kept only once its game has been played. */
const weights = "@weights@".split(" ");

/**
 * @typedef {Event & { request: Request, data: string, waitUntil(work: Promise<unknown>): void,
 *   respondWith(response: Promise<Response>): void }} WorkerEvent
 */

// Several copies of the page may share a host, and so its store.
const family = `page ${new URL(".", location.href).pathname} `;
const edition = `${family}@edition@`;

/**
 * @param {string} type
 * @param {(event: WorkerEvent) => void} listener
 */
function on(type, listener) {
  addEventListener(type, (event) => listener(/** @type {WorkerEvent} */ (event)));
}

/** @param {string} file */
async function keep(file) {
  const store = await caches.open(edition);
  if (await store.match(file)) return;
  const response = await fetch(file, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${file} could not be kept`);
  // A copy, since a page may not be opened from a response that was redirected.
  await store.put(file, new Response(response.body, response));
}

/** @param {string} file */
async function keepIfAnEarlierEditionDid(file) {
  if (await caches.match(file)) await keep(file);
}

function install() {
  return Promise.all([...files.map(keep), ...weights.map(keepIfAnEarlierEditionDid)]);
}

async function dropEarlierEditions() {
  for (const name of await caches.keys()) {
    if (name.startsWith(family) && name !== edition) await caches.delete(name);
  }
}

/** @param {Request} request */
async function find(request) {
  const options = { cacheName: edition, ignoreSearch: true, ignoreVary: true };
  return (await caches.match(request, options)) ?? fetch(request);
}

on("install", (event) => event.waitUntil(install()));
on("message", (event) => weights.includes(event.data) && event.waitUntil(keep(event.data)));
on("activate", (event) => event.waitUntil(dropEarlierEditions()));
on("fetch", (event) => event.respondWith(find(event.request)));
