// Every move's result under perfect play.
import { questionOf } from "../lib/address.js";
import { call } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { other, sideName } from "../lib/names.js";
import { t } from "../lib/words.js";
import { table } from "../parts/controls.js";
import { Answer, playButton } from "./answers.js";

/** @param {Api.Verdict} verdict */
function verdictText({ result, plies }) {
  return plies === null
    ? t("result.draw")
    : t("exact.in", { result: t(`result.${result}`), plies });
}

/**
 * @param {Api.SolvedMove} solved
 * @param {Api.Position} position
 * @returns {[string, import("../board/marks.js").Label]}
 */
function labelOf(solved, { legal }) {
  const { move, result, plies, quality } = solved;
  const note = plies === null ? undefined : t("exact.plies", { plies });
  const spoken = `${verdictText(solved)}, ${t(`quality.${quality}`)}`;
  return [
    legal.find((each) => each.move === move)?.to ?? move,
    { text: t(`result.${result}`), note, tone: result, isBest: quality === "best", spoken },
  ];
}

/**
 * Wins first, the fastest of them first, and last the fastest loss.
 * @param {Api.SolvedMove} move
 */
function rank({ result, plies }) {
  return { win: -1, draw: 0, loss: 1 }[result] / (plies ?? 1);
}

export class ExactPanel {
  #desk;
  #answer;

  /** @param {import("./answers.js").Desk} desk */
  constructor(desk) {
    this.#desk = desk;
    this.#answer = new Answer(desk.life);
    this.element = this.#answer.element;
  }

  state() {
    return {};
  }

  stop() {
    this.#answer.stop();
  }

  /** @param {Api.Position} position */
  show(position) {
    this.#answer.seek(async (time_ms, watch) => {
      const { result, plies, moves } = await call(
        "solve",
        { ...questionOf(position), time_ms },
        watch,
      );
      const { family, to_move } = position;
      const side = sideName(family, result === "win" ? to_move : other(to_move));
      const rows = moves
        .toSorted((a, b) => rank(a) - rank(b))
        .map((solved) => [
          playButton(this.#desk, solved.move),
          h("b", { class: `ink ${solved.result}` }, verdictText(solved)),
          t(`quality.${solved.quality}`),
        ]);
      this.#desk.hint({ labels: new Map(moves.map((solved) => labelOf(solved, position))) });
      this.#answer.show(
        h(
          "p",
          { class: "headline" },
          plies === null ? t("outlook.draw") : t("outlook.wins", { side, plies }),
        ),
        h(
          "div",
          { class: "rows" },
          table(
            [
              t(family === "connect4" ? "answer.column" : "answer.move"),
              t("exact.for", { side: sideName(family, to_move) }),
              t("exact.verdict"),
            ],
            rows,
          ),
        ),
      );
    });
  }
}
