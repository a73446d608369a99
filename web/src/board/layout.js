// Where each square is drawn. A square is 100 units wide.

const margins = { kinarow: 4, connect4: 40, gomoku: 55, xiangqi: 42 };

export class Layout {
  /**
   * @param {Api.Family} family
   * @param {Api.Board} board
   * @param {boolean} isFlipped
   */
  constructor(family, board, isFlipped) {
    this.columns = board.width;
    this.rows = board.height;
    this.isFlipped = isFlipped;
    this.margin = margins[family];
    this.width = 100 * board.width + 2 * this.margin;
    this.height = 100 * board.height + 2 * this.margin;
    /** Row by row from the top left of the screen. */
    this.squares = this.asSeen(board.squares);
    this.indices = new Map(this.squares.map((square, index) => [square.name, index]));
  }

  /**
   * @template T
   * @param {T[]} items
   */
  asSeen(items) {
    return this.isFlipped ? [...items].reverse() : items;
  }

  /**
   * The middle of a column or of a row.
   * @param {number} line
   */
  at(line) {
    return this.margin + 100 * line + 50;
  }

  /** @param {string} name */
  centre(name) {
    const index = this.indices.get(name) ?? 0;
    return { x: this.at(index % this.columns), y: this.at(Math.floor(index / this.columns)) };
  }

  /**
   * A transform that puts the origin on a square.
   * @param {string} name
   */
  place(name) {
    const { x, y } = this.centre(name);
    return `translate(${x} ${y})`;
  }
}

/** @param {number} count */
export function upTo(count) {
  return Array.from({ length: count }, (_, index) => index);
}
