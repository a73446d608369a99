// Analyse: a game with its variations, and what each position of it is worth.
import { Board } from "../board/board.js";
import { wholeIn, writeAddress } from "../lib/address.js";
import { call } from "../lib/api.js";
import { fill, h, shortcuts } from "../lib/dom.js";
import { acceptDrops } from "../lib/files.js";
import { icon } from "../lib/icons.js";
import { Latest } from "../lib/latest.js";
import { newsOf } from "../lib/names.js";
import { announce, clearError, showError } from "../lib/notices.js";
import { notation } from "../lib/settings.js";
import { t } from "../lib/words.js";
import { button, fileButton, iconButton, moveEntry } from "../parts/controls.js";
import { gamePicker } from "../parts/game-picker.js";
import { Stepper } from "../parts/stepper.js";
import { Editor } from "./editor.js";
import { onwardLinks } from "./links.js";
import { MoveList } from "./move-list.js";
import { gameTitle, moveTools } from "./move-tools.js";
import { Review } from "./review.js";
import { Study, recordIn } from "./study.js";
import { Transfer } from "./transfer.js";
import { Valuer } from "./valuer.js";

/** @import { Params } from "../lib/address.js" */
/** @import { MoveNode } from "./tree.js" */

/**
 * @param {Api.GameRecord} record
 * @param {AbortSignal} signal
 */
function check(record, signal) {
  return call("read", { text: JSON.stringify(record), notation: notation() }, { signal });
}

/** @param {Api.Reading} reading */
function warnOf({ warning, notes }) {
  const messages = [];
  if (warning) messages.push(t("transfer.cut", { cause: warning }));
  if (notes) messages.push(t("transfer.passed", { cause: notes.join("\n") }));
  if (messages.length > 0) showError(messages.join("\n"));
}

class AnalyseView {
  #board = new Board();
  #list = new MoveList((node) => this.#select(node));
  #stepper = new Stepper("step", (direction) => this.#step(direction));
  #flip = iconButton("flip", "flip", t("board.flip"), () => this.#turnBoard());
  #panel = h("div", { class: "panel" });
  #title = h("p", { id: "title" });
  #tools = h("div", { class: "row tools" });
  #picker = h("div");
  #links = h("div", { class: "row even" });
  /** @type {Editor | undefined} */
  #editor;
  #study;
  #position;
  #isFlipped;
  #work;
  #valuer;
  #review;
  #transfer;
  #cards;

  /**
   * @param {Study} study
   * @param {Api.Position} position
   * @param {Params} params
   * @param {AbortSignal} life
   */
  constructor(study, position, params, life) {
    this.#study = study;
    this.#position = position;
    this.#isFlipped = Boolean(params.flip);
    this.#work = new Latest(life);
    const desk = {
      hint: this.#board.hint.bind(this.#board),
      play: this.#play.bind(this),
      save: () => this.#save(),
      life,
    };
    this.#valuer = new Valuer(desk, params, () => this.#draw());
    this.#review = new Review(life, {
      select: (node) => this.#select(node),
      judged: (node) => this.#list.markIfMistake(node),
    });
    this.#transfer = new Transfer(life, {
      study: () => this.#study,
      load: (reading) => this.#load(reading),
    });
    this.#stepper.element.append(this.#flip);
    const entry = moveEntry((text) => this.#play(text.split(/[\s,]+/)));
    const edit = button("edit", [icon("edit"), t("editor")], () => this.#edit());
    const open = fileButton(t("analyse.open"), (file) => this.#transfer.open(file));
    this.#cards = [
      h("section", { class: "card toolbar" }, this.#picker, edit, open),
      this.#valuer.element,
      h(
        "section",
        { class: "card" },
        this.#transfer.games,
        this.#title,
        this.#list.element,
        this.#review.element,
        this.#tools,
        entry,
        this.#links,
      ),
      this.#transfer.element,
    ];
  }

  /**
   * @param {HTMLElement} main
   * @param {Params} params
   * @param {AbortSignal} life
   */
  mount(main, { upload, name, index, edit }, life) {
    main.append(
      h("div", { class: "stage" }, this.#board.element, this.#stepper.element),
      this.#panel,
    );
    acceptDrops(main, (file) => this.#transfer.open(file));
    const onPaste = (/** @type {ClipboardEvent} */ { target, clipboardData }) => {
      const text = clipboardData?.getData("text");
      if (text && !(/** @type {Element} */ (target).matches("input, textarea")))
        this.#transfer.paste(text);
    };
    document.addEventListener("paste", onPaste, { signal: life });
    shortcuts(this.#stepper.keys, life);
    if (upload) this.#transfer.recall({ upload, name, index: wholeIn(index, 1, 1e9) });
    this.#draw();
    if (edit) this.#edit(edit);
  }

  #save(isNew = false) {
    const rest = { flip: this.#isFlipped, edit: this.#editor?.state(), ...this.#transfer.source };
    const { notes, ...game } = this.#study.state();
    writeAddress("analyse", { ...game, ...this.#valuer.state(), ...rest, notes }, isNew);
  }

  #draw() {
    const [study, position] = [this.#study, this.#position];
    this.#editor = undefined;
    if (this.#panel.firstChild !== this.#cards[0]) fill(this.#panel, this.#cards);
    this.#panel.dataset.family = position.family;
    this.#board.show(position, {
      isFlipped: this.#isFlipped,
      onMove: (move) => this.#play([move]),
    });
    this.#flip.hidden = position.family !== "xiangqi";
    this.#stepper.show(study.current !== study.root, study.current.children.length > 0);
    this.#valuer.show(position);
    if (this.#valuer.mode === "off") this.#review.stop();
    else this.#review.show(study, position.family);
    this.#list.show(study, position);
    this.#transfer.show(position);

    const noted = () => {
      this.#list.show(study, position);
      this.#save();
    };
    fill(this.#title, gameTitle(study));
    fill(this.#tools, moveTools(study, { select: (node) => this.#select(node), noted }));
    fill(
      this.#picker,
      gamePicker(position.game, (game) => this.#changeGame(game)),
    );
    fill(
      this.#links,
      button("restart", t("analyse.clear"), () => this.#begin({ game: position.game })),
      onwardLinks(position),
    );
    this.#save();
  }

  /**
   * Goes to the position that `moves` lead to from `node`.
   * @param {MoveNode} node
   * @param {string[]} moves
   */
  #select(node, moves = []) {
    clearError();
    const study = this.#study;
    const question = study.question(node);
    question.moves.push(...moves);
    study.current = node;
    const arrive = async (/** @type {AbortSignal} */ signal) => {
      this.#position = await call("position", { ...question, notation: notation() }, { signal });
      study.current = node.follow(this.#position.moves.slice(node.ply));
      announce(newsOf(this.#position));
      this.#draw();
    };
    this.#work.run(arrive);
  }

  /** @param {string[]} moves */
  #play(moves) {
    this.#select(this.#study.current, moves);
  }

  /** @param {import("../parts/stepper.js").Direction} direction */
  #step(direction) {
    const { root, current } = this.#study;
    const node = {
      first: root,
      back: current.parent,
      next: current.children.at(0),
      last: current.end(),
    }[direction];
    if (node && node !== current && !this.#editor) this.#select(node);
  }

  #turnBoard() {
    this.#isFlipped = !this.#isFlipped;
    if (this.#editor) this.#editor.draw();
    else this.#draw();
  }

  /**
   * The Back button leads to the game that this one replaces.
   * @param {Api.Reading} reading
   */
  #load(reading) {
    this.#study = new Study(reading);
    this.#editor = undefined;
    this.#review.stop();
    this.#save(true);
    this.#select(this.#study.current);
    warnOf(reading);
  }

  /** @param {Api.Question} question */
  #begin(question) {
    this.#work.run(async (signal) => {
      const { game, start } = await call("position", question, { signal });
      const reading = await check(
        {
          version: 1,
          game,
          position: start.position ?? undefined,
          to_move: start.to_move,
          moves: [],
        },
        signal,
      );
      this.#transfer.forget();
      this.#load(reading);
    });
  }

  /**
   * Many files do not name their rule, so another rule on the same board keeps the stones.
   * @param {string} game
   */
  #changeGame(game) {
    this.#work.run(async (signal) => {
      const { family, board } = await call("position", { game }, { signal });
      const isAlike =
        family === "gomoku" &&
        this.#position.family === family &&
        board.width === this.#position.board.width;
      const record = { ...this.#study.record((node) => node.details), game };
      const kept = isAlike && (await check(record, signal).catch(() => signal.throwIfAborted()));
      if (kept) this.#load(kept);
      else this.#begin({ game });
    });
  }

  /** @param {string} [saved] */
  #edit(saved) {
    this.#valuer.stop();
    this.#review.stop();
    this.#stepper.show(false, false);
    this.#editor = new Editor(this.#position, saved, {
      draw: (draft, onSquare) => {
        this.#board.show(draft, { isFlipped: this.#isFlipped, onSquare });
        this.#save();
      },
      finish: (question) => this.#begin(question),
      cancel: () => {
        this.#draw();
        document.getElementById("edit")?.focus();
      },
    });
    fill(this.#panel, this.#editor.element);
    this.#editor.draw();
    this.#editor.element.querySelector("input")?.focus();
  }
}

/**
 * @param {HTMLElement} main
 * @param {Params} params
 * @param {AbortSignal} life
 */
export async function analyse(main, params, life) {
  const reading = await check(recordIn(params), life);
  const study = new Study(reading);
  warnOf(reading);
  study.current = study.nodes()[wholeIn(params.at, 0, Infinity) ?? -1] ?? study.current;
  const position = await call(
    "position",
    { ...study.question(), notation: notation() },
    { signal: life },
  );
  new AnalyseView(study, position, params, life).mount(main, params, life);
}
