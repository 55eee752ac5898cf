// Boards of cells: tiles, chocolate, coins, animals and stones, and the lists, strings and grids of own rules.
import { element, quiet, upTo } from "../dom.js";
import { tr } from "../words.js";

/**
 * @typedef {import("./boards.js").Grid} Grid
 * @typedef {import("./boards.js").Scene} Scene
 */

/** @type {Record<string, Record<string, [className: string, name: string, sign?: string]>>} */
const PIECES = {
  tiles: { ".": ["free", tr("free")], "#": ["filled", tr("filled")] },
  chocolate: {
    o: ["chocolate", tr("chocolate")],
    X: ["chocolate", tr("poison"), "✕"],
    "": ["eaten", tr("eaten")],
  },
  coins: { H: ["piece heads", tr("heads"), tr("H")], t: ["piece tails", tr("tails")] },
  animals: {
    t: ["piece left", tr("toad"), "→"],
    f: ["piece right", tr("frog"), "←"],
    ".": ["free", tr("free")],
  },
  stones: {
    x: ["piece left", tr("Left’s stone"), "x"],
    o: ["piece right", tr("Right’s stone"), "o"],
    ".": ["free", tr("free")],
  },
};

/** The solver trims these boards. The page keeps their first size, and fills the dropped cells with these. */
const DROPPED = /** @type {Record<string, string>} */ ({ chocolate: "", coins: "t" });

/**
 * @param {Grid | undefined} grid
 * @param {Grid | undefined} first
 */
function rowsOf(grid, first) {
  if (!first || !(first.pieces in DROPPED)) return grid?.rows ?? [];
  return first.rows.map((cells, row) =>
    cells.map((_, column) => grid?.rows[row]?.[column] ?? DROPPED[first.pieces]),
  );
}

/**
 * Who has covered each tile, and on which side its other half lies.
 * @param {Scene["log"]} log
 */
function coverings(log) {
  /** @type {Map<string, string[]>} */
  const classes = new Map();
  for (const { spots, by } of log) {
    const isUpright = spots.length === 2 && spots[0].split(",")[1] !== spots[1].split(",")[1];
    const halves = spots.length !== 2 ? ["whole"] : isUpright ? ["top", "bottom"] : ["start", "end"];
    spots.forEach((id, i) => classes.set(id, [`by-${by}`, `half-${halves[i]}`]));
  }
  return classes;
}

/**
 * @param {Grid} grid
 * @param {number} index
 * @param {Scene} scene
 */
function drawGrid(grid, index, { board, start, before, log, spot }) {
  const rows = rowsOf(board.grids[index], start.grids[index]);
  const old = rowsOf(before.grids[index], start.grids[index]);
  const columns = rows[0]?.length ?? 0;
  const isResized =
    before.grids.length !== board.grids.length ||
    old.length !== rows.length ||
    (old[0]?.length ?? 0) !== columns;
  const isNew =
    isResized &&
    !(grid.pieces in DROPPED) &&
    !before.grids.some((other) => String(other.rows) === String(rows));
  const covered = coverings(grid.pieces === "tiles" ? log : []);
  const table = element("div", { className: `cells ${grid.pieces}${isNew ? " changed" : ""}` });
  table.style.setProperty("--columns", String(columns));
  const number = (/** @type {number} */ i) => element("span", {}, String(i + grid.first));
  if (grid.pieces !== "items") table.append(element("span", {}), ...upTo(columns).map(number));
  rows.forEach((cells, row) => {
    if (grid.pieces !== "items") table.append(grid.is_strip ? element("span", {}) : number(row));
    cells.forEach((text, column) => {
      const id = `${index},${row},${column}`;
      const piece = PIECES[grid.pieces]?.[text];
      const [className, name, sign = ""] = piece ?? [text === "#" ? "filled" : "free", text, text];
      const place = grid.is_strip
        ? `${grid.title} ${column + grid.first}`.trim()
        : tr("row {}, column {}", row + grid.first, column + grid.first);
      const cell = spot(id, `cell ${className}`, `${place}: ${name}`);
      cell.classList.add(...(covered.get(id) ?? []));
      cell.classList.toggle("last", (!isResized || grid.pieces in DROPPED) && text !== old[row]?.[column]);
      cell.append(element("span", {}, sign));
      table.append(cell);
    });
  });
  if (columns === 0) table.append(element("span", {}, tr("empty")));
  return element("div", { className: "grid" }, element("span", {}, grid.title), table);
}

/** @param {Scene} scene */
export function grids(scene) {
  const shown = scene.board.grids.length > 0 ? scene.board.grids : scene.start.grids;
  const isOwn = !(shown[0].pieces in PIECES);
  return [
    element("div", { className: "grids" }, ...shown.map((grid, i) => drawGrid(grid, i, scene))),
    quiet(isOwn ? tr("Click what your move changes.") : tr("Click the cells of your move.")),
  ];
}
