// Each game's pieces, drawn around the origin to fit a square of 100 units.
import { svg } from "../lib/dom.js";
import { setting } from "../lib/settings.js";

/** The letters of the WXF's notation, where they are not those of a FEN. */
const letters = /** @type {Record<string, string>} */ ({ B: "E", N: "H" });

/** The gradients that the pieces name. The document must hold them. */
export function shading() {
  const gradient = (/** @type {string[]} */ [id, lit, dark]) =>
    svg(
      "radialGradient",
      { id, cx: 0.36, cy: 0.3, r: 0.75 },
      svg("stop", { offset: 0, "stop-color": lit }),
      svg("stop", { offset: 1, "stop-color": dark }),
    );
  const colours = [
    ["stone-first", "#5c6066", "#08090b"],
    ["stone-second", "#ffffff", "#cfcdc6"],
    ["boxwood", "#fff6df", "#ecd3a0"],
  ];
  return svg("svg", { class: "unseen", "aria-hidden": true }, colours.map(gradient));
}

/** @param {Api.Square} square */
function mark({ owner }) {
  return owner === "first"
    ? [svg("path", { class: "cross", d: "M-24 -24L24 24M24 -24L-24 24" })]
    : [svg("circle", { class: "nought", r: 26 })];
}

/** @param {Api.Square} square */
function counter(square) {
  return [svg("circle", { class: "counter", r: 43 }), svg("g", { class: "stamp" }, mark(square))];
}

/** @param {Api.Square} square */
function stone({ owner }) {
  return [
    svg("circle", { class: "shadow", cx: 3, cy: 5, r: 46 }),
    svg("circle", { class: "stone", r: 46, fill: `url(#stone-${owner})` }),
  ];
}

/** @param {Api.Square} square */
function disc({ piece: inFen = "", character }) {
  const isLetter = setting("pieces") === "letters";
  const letter = letters[inFen.toUpperCase()] ?? inFen.toUpperCase();
  return [
    svg("circle", { class: "shadow", cx: 2, cy: 5, r: 45 }),
    svg("circle", { class: "disc", r: 44, fill: "url(#boxwood)" }),
    svg("circle", { class: isLetter ? "ring lettered" : "ring", r: 36.5 }),
    svg(
      "text",
      { class: isLetter ? "face lettered" : "face", lang: isLetter ? null : "zh" },
      isLetter ? letter : character,
    ),
  ];
}

/**
 * @param {Api.Family} family
 * @param {Api.Square} square
 */
export function piece(family, square) {
  const draw = { kinarow: mark, connect4: counter, gomoku: stone, xiangqi: disc }[family];
  return svg("g", { class: `piece ${square.owner}` }, draw(square));
}

/**
 * A piece on its own, beside a name or in a palette.
 * @param {Api.Family} family
 * @param {Api.Square} square
 */
export function loosePiece(family, square) {
  const viewBox = family === "kinarow" ? "-38 -38 76 76" : "-52 -52 104 104";
  return svg("svg", { class: "loose", viewBox, "aria-hidden": true }, piece(family, square));
}

/**
 * What stands for a side: its stone, or its general.
 * @param {Api.Position} position
 * @param {Api.Side} side
 */
export function emblem({ family, pieces }, side) {
  return loosePiece(family, pieces.find(({ owner }) => owner === side) ?? pieces[0]);
}
