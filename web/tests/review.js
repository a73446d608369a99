import assert from "node:assert/strict";
import { it } from "node:test";
import {
  audit,
  desktop,
  exported,
  hears,
  phone,
  sees,
  square,
  tamper,
  type,
  visit,
} from "./harness.js";

/** White leaves an open three alone, and Black does not use it. */
const careless = "#analyse?game=gomoku&lines=1&moves=o15,k6,h8,h9,i8,i9,j8,g10,a1";

export function reviewTests() {
  it("marks a missed win, and shows it as numbered stones", () =>
    visit(phone, async ({ page, go }) => {
      await go(careless);
      await sees(page, "#verdict", /a1 (misses a forced win|is a blunder)/);
      await page.click("#step-back");
      await sees(page, "#verdict", /g10 is a blunder.*how Black now wins/);
      assert.deepEqual(await page.locator(".demonstration text").allTextContents(), [
        "1",
        "2",
        "3",
      ]);
      await audit(page);
      await page.uncheck("#attack");
      assert.equal(await page.locator(".demonstration text").count(), 0);
      await page.click("#better");
      await sees(page, ".variation", /8\.[gk]8/);
    }));

  it("sums up each player, and gives the same review again", () =>
    visit(desktop, async ({ page, go }) => {
      await go("#analyse?moves=4,1,7,0,2,6,3,5,8");
      await sees(page, "#players", /Accuracy\d+%\d+%.*Blunders01.*Missed wins10/);
      const first = await page.locator("#players").textContent();
      await page.reload();
      await page.click("#turn-first");
      await sees(page, "#verdict", "7 misses a forced win");
      assert.equal(await page.locator("#players").textContent(), first);
      await audit(page);
    }));

  it("sets a side's mistakes as puzzles, judges each answer, and leaves the game as it was", () =>
    visit(desktop, async ({ page, go }) => {
      await go("#analyse?moves=4,1,7,0,2,6,3,5,8");
      await page.click("#practise-second");
      await sees(page, "#puzzle-task", "1 of 1: find a better move for O");
      await square(page, "3").click();
      await sees(page, "#puzzle-result", /3 is a blunder.*The answer is/);
      await audit(page);
      await page.click("#puzzle-retry");
      await hears(page, "3, empty");
      await type(page, "8");
      await sees(page, "#puzzle-result", "Yes, 8 is good too");
      await page.click("#puzzle-next");
      await sees(page, "#puzzle-task", "You solved 0 of 1 at the first try");
      await page.click("#puzzle-close");
      await hears(page, "8, X, last move");
      assert.equal(await page.locator(".variation").count(), 0);
    }));

  it("waits for the review before it exports with it, whatever the mode", () =>
    visit(desktop, async ({ page, go }) => {
      const line = await tamper(page, "review");
      await go("#analyse?mode=off&moves=4,1");
      await page.check("#annotated");
      line.fails = true;
      await page.click("#export");
      await sees(page, "#written", "Nothing was saved");
      line.fails = false;
      const release = line.hold();
      const text = await exported(page, () => sees(page, "#written", "Waiting").then(release));
      assert.match(text, /Blunder \(½–½ → \+M5\); better is/);
    }));

  it("gives the chances of a line, and leaves a move out of the search", () =>
    visit(desktop, async ({ page, go }) => {
      await go("#analyse?game=xiangqi&lines=1&position=4k4/R8/1R7/9/9/9/P1P5P/9/9/3K5");
      await sees(page, "#chances", "Red wins 100%, draw 0%");
      await sees(page, "#effort-control", "Go deeper");
      const best = await page.textContent("#line-0-0");
      await page.click("#omit-0");
      await sees(page, "#omitted", `Without ${best}`);
      assert.notEqual(await page.textContent("#line-0-0"), best);
    }));
}
