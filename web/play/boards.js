// Draws one part of a position. A spot is a button, whose id is the one that the solver's moves give it.
import { element, quiet, upTo } from "../dom.js";
import { tr } from "../words.js";
import { diagram } from "./diagram.js";
import { grids } from "./grids.js";

/**
 * @typedef {{pieces: string, title: string, first: number, is_strip: boolean, rows: string[][]}} Grid
 * @typedef {{kind: "arrows" | "lines" | "bush", vertices: string[], marked: string[], edges: {from: string, to: string, owner: string}[]}} Diagram
 * @typedef {{shape: "none" | "heaps" | "queen" | "shelf" | "grids" | "diagram", numbers: string[], items: string[], has_steps: boolean, grids: Grid[], diagram: Diagram}} Board
 * @typedef {object} Scene
 * @property {Board} board
 * @property {Board} start As the game began.
 * @property {Board} before As it was before the last move.
 * @property {{spots: string[], by: string}[]} log The moves that were made on it.
 * @property {boolean} isYourTurn
 * @property {number} width What there is room for, in pixels.
 * @property {(id: string, className: string, label: string) => HTMLButtonElement} spot
 */

/** @param {Scene} scene */
function heaps({ board, before, spot }) {
  const sizes = board.numbers.map(Number);
  const old = before.shape === "heaps" ? before.numbers.map(Number) : [];
  const added = sizes.length - old.length;
  const firstChanged = sizes.findIndex((size, row) => size !== old[row]);
  const rows = sizes.map((size, row) => {
    const name = board.has_steps ? tr("step {}", row + 1) : tr("heap {}", row + 1);
    const stones = upTo(size).map((left) =>
      spot(`${row},${left}`, "stone", tr("{}, stone {}", name, left + 1)),
    );
    const taken = upTo(added === 0 ? Math.max(old[row] - size, 0) : 0).map(() =>
      element("span", { className: "stone last" }),
    );
    const isLast =
      added === 0 ? size !== old[row] : old.length > 0 && row >= firstChanged && row <= firstChanged + added;
    return element(
      "div",
      { className: isLast ? "heap changed" : "heap" },
      element("span", {}, name),
      element("b", {}, String(size)),
      element("div", { className: "stones" }, ...stones, ...taken),
    );
  });
  return [...rows, quiet(tr("Click the first stone to take; those to its left stay."))];
}

/** @param {Scene} scene */
function queen({ board, start, before, width, spot }) {
  const [rows, columns] = board.numbers.map(
    (number, axis) => Math.max(Number(number), Number(start.numbers[axis] ?? 0)) + 1,
  );
  const every = width / columns < 26 ? 5 : 1;
  const label = (/** @type {number} */ number) =>
    element("span", {}, number % every === 0 ? String(number) : "");
  const grid = element("div", { className: "chessboard" });
  grid.style.setProperty("--columns", String(columns));
  for (const row of upTo(rows).reverse()) {
    grid.append(label(row));
    for (const column of upTo(columns)) {
      const id = `${row},${column}`;
      const square = spot(id, "square", tr("row {}, column {}", row, column));
      square.classList.toggle("dark", (row + column) % 2 === 0);
      square.classList.toggle("goal", row + column === 0);
      square.classList.toggle("queen", id === String(board.numbers));
      square.classList.toggle("last", id === String(before.numbers) && id !== String(board.numbers));
      grid.append(square);
    }
  }
  grid.append(element("span", {}), ...upTo(columns).map(label));
  return [grid, quiet(tr("Click the square to move the queen to. Its row and column are the two heaps."))];
}

/** @param {Scene} scene */
function shelf({ board, start, before, isYourTurn, spot }) {
  const prices = start.shape === "shelf" ? start.items : board.items;
  const items = prices.map((price, i) => {
    const left = prices.length - i - 1;
    const item = spot(String(left), "item", tr("item {}, price {}", i + 1, price));
    item.classList.toggle("sold", left >= board.items.length);
    item.classList.toggle("last", left >= board.items.length && left < before.items.length);
    item.append(price);
    return element("span", {}, item);
  });
  const purse = (/** @type {boolean} */ isYours) =>
    element(
      "div",
      { className: `purse by-${isYours ? "you" : "solver"}` },
      isYours ? tr("Your coins") : tr("nimber’s coins"),
      element("b", {}, board.numbers[isYours === isYourTurn ? 0 : 1]),
    );
  return [
    element("div", { className: "shelf" }, ...items),
    element("div", { className: "purses" }, purse(true), purse(false)),
    quiet(tr("Click the last item to buy.")),
  ];
}

/** @param {Scene} scene */
export function drawBoard(scene) {
  // An empty row of coins has no grid of its own.
  const shape =
    scene.board.shape === "none" && scene.start.grids[0]?.pieces === "coins" ? "grids" : scene.board.shape;
  return { heaps, queen, shelf, grids, diagram, none: () => [] }[shape](scene);
}
