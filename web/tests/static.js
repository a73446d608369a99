// What only the page with no server must do.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile, readdir } from "node:fs/promises";
import { join } from "node:path";
import { it } from "node:test";
import { gzipSync } from "node:zlib";
import { firefox } from "playwright-core";
import { desktop, findProgram, hears, sees, square, startServer, until, visit } from "./harness.js";
import { program, site } from "./hosts.js";

/** @import { Page } from "playwright-core" */

/**
 * @param {Page} page
 * @param {string} name
 * @param {object} request
 */
function call(page, name, request) {
  return page.evaluate(
    `import("./lib/api.js").then((api) => api.call("${name}", ${JSON.stringify(request)}))`,
  );
}

/**
 * Aborts a search of minutes in its midst, more times than there may be workers.
 * @param {Page} page
 */
async function stopsAndGoesOn(page) {
  const outcomes = await page.evaluate(`import("./lib/api.js").then(async ({ call }) => {
    const outcomes = [];
    for (let count = 0; count < 5; count += 1) {
      const life = new AbortController();
      const listeners = { signal: life.signal, onProgress: () => life.abort() };
      outcomes.push(await call("solve", { game: "mnk:8,8,5" }, listeners).catch(({ name }) => name));
    }
    return [...new Set(outcomes), (await call("expect", { rewards: "20,10,-20" })).value].join();
  })`);
  assert.equal(outcomes, "AbortError,1915/96");
}

export function staticTests() {
  it("is at most 3 MB in all, compressed", async () => {
    let bytes = 0;
    for (const entry of await readdir(String(site), { recursive: true, withFileTypes: true })) {
      if (entry.isFile()) bytes += gzipSync(await readFile(join(entry.path, entry.name))).length;
    }
    assert.ok(bytes > 1e6 && bytes <= 3e6, `${bytes} bytes`);
  });

  it("gives the program's exact answers, and its engine's very moves", () =>
    visit(desktop, async ({ page, go }) => {
      const native = (/** @type {string} */ words) =>
        JSON.parse(
          execFileSync(program, [
            ...words.split(" "),
            "--threads",
            "1",
            "--tablebases",
            "none",
            "--json",
          ]).toString(),
        );
      await go("#play?opponent=human");
      for (const [name, request, key] of /** @type {[string, object, string][]} */ ([
        ["expect", { game: "mnk:4,4,4", rewards: "20,10,-20" }, "value"],
        ["expect", { game: "mnk:4,3,3", opponent: "epsilon:0.1234567890123" }, "value"],
        ["solve", { game: "mnk:4,4,3" }, "moves"],
        ["solve", { game: "connect4", moves: [..."44444326"] }, "moves"],
        ["solve", { game: "xiangqi", position: "4k4/4a4/9/9/9/9/9/9/9/1N3K3" }, "plies"],
        ["grade", { player: "shortcut" }, "second"],
      ])) {
        const flags = Object.entries(request).map(([flag, value]) => `--${flag} ${value}`);
        const answer = /** @type {any} */ (await call(page, name, request));
        assert.ok(answer[key], name);
        assert.deepEqual(answer[key], native(`${name} ${flags.join(" ")}`)[key]);
      }
      for (const [game, ...moves] of [
        ["gomoku", "h8", "i9", "j10"],
        ["renju", "h8", "h9"],
        ["xiangqi", "h2e2"],
      ]) {
        const request = { game, moves, count: 1, depth: 9 };
        const { lines, nodes } = /** @type {any} */ (await call(page, "lines", request));
        const best = native(`best --game ${game} --moves ${moves} --depth 9`);
        assert.deepEqual([lines[0].steps[0].move, nodes], [best.move, best.nodes]);
      }
    }));

  it("stops a search in its midst, and says when one needs too much memory", () =>
    visit(desktop, async ({ page, go, searches }) => {
      await go("#play?opponent=human");
      await stopsAndGoesOn(page);
      await until(async () => (await searches()) === 0);
      await assert.rejects(call(page, "expect", { game: "mnk:6,6,4" }), /memory/);
    }));

  it("fetches a game's weights only when it is played, and says so if they do not come", () =>
    visit(desktop, async ({ page, go, errors }) => {
      /** @type {string[]} */
      const asked = [];
      page.context().on("request", (request) => asked.push(request.url()));
      const weights = () => [...new Set(asked.join().match(/\w+(?=\.weights)/g))];
      const search = (/** @type {string} */ game) => call(page, "lines", { game, depth: 2 });
      await go("#play?opponent=human");
      await search("mnk:4,4,4");
      await page.evaluate("navigator.serviceWorker.ready.then(() => {})");
      assert.deepEqual(weights(), []);
      await search("renju");
      assert.deepEqual(weights(), ["gomoku"]);

      await page.route("**/xiangqi.weights", (route) => route.abort());
      await page.evaluate(`location.hash = "#analyse?game=xiangqi"`);
      await sees(page, "[role=alert]", "The engine could not be loaded");
      errors.splice(0, errors.length, ...errors.filter((error) => !/ERR_FAILED/.test(error)));
      await page.unrouteAll();
      await search("xiangqi");
    }));

  it("plays offline what it has once played, and says so if the engine never came", () =>
    visit(desktop, async ({ page, go, errors }) => {
      const server = await startServer();
      try {
        await page.route("**/plywise.wasm", (route) => route.abort());
        await go("#play", server.address);
        await sees(page, "[role=alert]", "The engine could not be loaded");
        assert.match(String(errors.pop()), /ERR_FAILED/);
        await page.unrouteAll();
        await go("#play", server.address);
        await call(page, "lines", { game: "gomoku", depth: 2 });
        await until(() => page.evaluate(`caches.match("weights/gomoku.weights").then(Boolean)`));
      } finally {
        await server.stop();
      }
      await go("#play?game=gomoku&opponent=engine:8", server.address);
      await square(page, "h8").click();
      await page.getByRole("gridcell", { name: /White, last move/ }).waitFor();
    }));

  it("plays, analyses, learns and grades in Firefox", async () => {
    const executablePath = findProgram("PLYWISE_FIREFOX", ["firefox", "firefox-esr"]);
    const server = await startServer();
    const browser = await firefox.launch({ channel: "moz-firefox", executablePath });
    try {
      const page = await browser.newPage();
      await page.goto(`${server.address}#play?opponent=minimax`);
      await square(page, "0").click();
      await hears(page, "4, O, last move");
      await stopsAndGoesOn(page);
      for (const [place, selector, text] of [
        ["#analyse?game=xiangqi", "#effort", /Depth ([5-9]|\d\d)/],
        ["#learn", ".searches", /Minimax\d+ nodes/],
        ["#grade?player=shortcut", "#seat-second", /\d/],
      ]) {
        await page.evaluate(`location.hash = "${place}"`);
        await sees(page, String(selector), text);
      }
    } finally {
      await Promise.all([browser.close(), server.stop()]);
    }
  });
}
