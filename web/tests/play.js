import assert from "node:assert/strict";
import { it } from "node:test";
import {
  audit,
  desktop,
  hears,
  movesPlayed,
  phone,
  sees,
  square,
  until,
  visit,
} from "./harness.js";

/** @import { Page } from "playwright-core" */

/**
 * Plays the first point that it can, until the game is over.
 * @param {Page} page
 */
async function playToTheEnd(page) {
  const over = page.locator("#status.over");
  const free = page.locator(".playable");
  for (;;) {
    await over.or(free).first().waitFor();
    if (await over.isVisible()) return;
    const before = await page.locator("#moves .move").count();
    await free.first().click();
    await until(async () => (await page.locator("#moves .move").count()) > before);
  }
}

export function playTests() {
  it("plays a whole game of tic-tac-toe against minimax, with a hint and an undo", () =>
    visit(desktop, async ({ page, go }) => {
      await go("");
      await page.selectOption("#opponent", "minimax");
      await square(page, "0").click();
      await hears(page, "4, O, last move");
      await square(page, "1").click();
      await hears(page, "2, O, last move");
      await page.click("#hint");
      await sees(page, "#remark", "Try 6.");
      await page.click("#undo");
      await movesPlayed(page, 2);
      await playToTheEnd(page);
      await sees(page, "#status", "O has won: 3 in a row");
      await hears(page, "6, O, last move, winning line");
      assert.equal(await page.locator(".winning").count(), 1);
      await audit(page);

      await page.click("#new");
      await movesPlayed(page, 0);
      await page.goBack();
      await sees(page, "#status", "O has won");
      await page.click("#analyse");
      await sees(page, "#title", "You – Minimax");
      await sees(page, "#review", "1 move is marked");
    }));

  it("plays against a strength between two levels", () =>
    visit(desktop, async ({ page, go }) => {
      await go("#play?game=gomoku");
      await page.selectOption("#opponent", { label: "Computer, strength 400" });
      await square(page, "h8").click();
      await movesPlayed(page, 2);
      assert.equal(await page.inputValue("#opponent"), "engine:400");
      assert.equal(
        await page.locator("#opponent option").last().getAttribute("value"),
        "engine:2800",
      );
    }));

  it("plays Connect Four by pressing anywhere in a column, and values each column", () =>
    visit(phone, async ({ page, go }) => {
      await go("");
      await page.selectOption("#game", "connect4");
      await square(page, "g6").waitFor();
      await page.selectOption("#opponent", "human");
      for (const [index, name] of ["a6", "g3", "b1", "g1", "c5", "g6"].entries()) {
        await square(page, name).click();
        await movesPlayed(page, index + 1);
      }
      await hears(page, "g3, O, last move");
      await audit(page);
      await square(page, "d4").click();
      await sees(page, "#status", "X has won: 4 in a row");
      await page.click("#analyse");
      await sees(page, "#status", "X has won");
      await page.keyboard.press("Home");
      await page.getByRole("gridcell", { name: /^d1, empty, Win in 41/ }).waitFor();
      assert.equal(await page.locator(".label").count(), 7);
      await audit(page);
    }));

  it("plays a whole game of Gomoku as White", () =>
    visit(desktop, async ({ page, go }) => {
      await go("#play?time=50");
      await page.selectOption("#game", "gomoku");
      await square(page, "o15").waitFor();
      await page.check("#side-second");
      await movesPlayed(page, 1);
      await playToTheEnd(page);
      await sees(page, "#status", "Black has won: 5 in a row");
      assert.ok((await page.getByRole("gridcell", { name: "winning line" }).count()) >= 5);
    }));

  it("marks and refuses Renju's forbidden points, and asks a finger to tap twice", () =>
    visit(phone, async ({ page, go }) => {
      await go("#play?game=renju&opponent=human&moves=h8,a1,i8,a3,j9,a5,j10,a7");
      await hears(page, "j8, empty, forbidden");
      await square(page, "j8").tap();
      await sees(page, "[role=alert]", "j8 is forbidden to Black: it makes two open threes");
      await page.fill("#typed", "J8");
      await page.press("#typed", "Enter");
      await square(page, "c12").tap();
      await sees(page, "#notice", "Tap c12 again");
      await movesPlayed(page, 8);
      await square(page, "c12").tap();
      await hears(page, "c12, Black, last move");
      assert.equal(await page.textContent("#notice"), "");
      await audit(page);
    }));

  it("lets two people play Xiangqi to a mate, by clicks, drags, keys and typing", () =>
    visit(desktop, async ({ page, go }) => {
      await go("#play?game=xiangqi&opponent=human");
      await square(page, "b2").click();
      await square(page, "e2").click();
      await hears(page, "e2, Red cannon, last move");
      await square(page, "h7").dragTo(square(page, "e7"));
      await hears(page, "e7, Black cannon, last move");
      await square(page, "e2").press("Enter");
      for (const key of ["ArrowUp", "ArrowUp", "ArrowUp", "ArrowUp", "Enter"])
        await page.keyboard.press(key);
      await hears(page, "e6, Red cannon, last move");
      for (const move of ["炮５平６", "h2h4", "R9+1"]) {
        const before = await page.locator("#moves .move").count();
        await page.fill("#typed", move);
        await page.press("#typed", "Enter");
        await movesPlayed(page, before + 1);
      }
      await page.reload();
      await page.fill("#typed", "C2=5");
      await page.press("#typed", "Enter");
      await sees(page, "#status", "Red has won: checkmate");
      await audit(page);
    }));

  it("keeps the clocks and a resignation through a reload, and ends a game on time", () =>
    visit(desktop, async ({ page, go }) => {
      await go("#play?game=gomoku&opponent=human&moves=h8&clock=5%2B3&left=200000,100000");
      await page.click("#resign");
      await page.reload();
      await sees(page, "#status", "Black has won: the other side resigned");
      await sees(page, ".clock", "3:20");
      await go("#play?game=gomoku&opponent=human&moves=h8&clock=1%2B0&left=60000,300");
      await sees(page, "#status", "Black has won: the other side ran out of time");
    }));
}
