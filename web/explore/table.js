// A game's table: ten heaps to a line, a square for two coordinates, and else a line for each position.
import { element, quiet, upTo } from "../dom.js";
import { tr } from "../words.js";
import { copy, save, toolbar } from "./saving.js";

/**
 * @typedef {{to: number, names: string[], quantity: string, rows: (string | boolean)[][]}} Table
 * A row has the coordinates, the cell, and whether the mover loses.
 * @typedef {{text: string, isLosing?: boolean, isHeader?: boolean}} Cell
 */

const LINE_LENGTH = 10;
const MOST_LINES = 5000;

/** @type {Record<string, string>} */
const QUANTITIES = {
  value: tr("Grundy value"),
  form: tr("Canonical form"),
  score: tr("Score"),
  winner: tr("Result for the mover"),
  outcome: tr("Outcome"),
  genus: tr("Genus"),
};

/** @type {Record<string, string>} */
const RESULTS = { first: tr("win"), second: tr("loss"), draw: tr("draw") };

/** @param {string | number} text */
const header = (text) => ({ text: String(text), isHeader: true });

/**
 * @param {Table} table
 * @param {number} axes
 * @returns {Cell[][]} The first line has the headers.
 */
function arranged({ to, names, quantity, rows }, axes) {
  const cellOf = (/** @type {Table["rows"][0]} */ row) => {
    const text = String(row.at(-2));
    return { text: quantity === "winner" ? RESULTS[text] : text, isLosing: row.at(-1) === true };
  };
  const isWide = rows.some((row) => String(row.at(-2)).length > 12);
  if (axes !== 2 && (axes !== 1 || isWide)) {
    const line = (/** @type {Table["rows"][0]} */ row) => [
      ...row.slice(0, -2).map((text) => header(String(text))),
      cellOf(row),
    ];
    return [[...names, QUANTITIES[quantity]].map(header), ...rows.slice(0, MOST_LINES).map(line)];
  }
  const cells = new Map(rows.map((row) => [String(row.slice(0, -2)), cellOf(row)]));
  const at = (/** @type {number[]} */ ...place) => cells.get(String(place)) ?? { text: "" };
  if (axes === 2) {
    const all = upTo(to + 1);
    return [
      [`${names[0]} \\ ${names[1]}`, ...all].map(header),
      ...all.map((row) => [header(row), ...all.map((column) => at(row, column))]),
    ];
  }
  const steps = upTo(Math.min(to + 1, LINE_LENGTH));
  const starts = upTo(Math.floor(to / LINE_LENGTH) + 1).map((line) => line * LINE_LENGTH);
  return [
    [names[0], ...steps].map((text, i) => header(i > 0 ? `+${text}` : text)),
    ...starts.map((start) => [header(start), ...steps.map((step) => at(start + step))]),
  ];
}

/**
 * @param {string} caption
 * @param {Cell[][]} lines
 */
function htmlTable(caption, [first, ...rest]) {
  const cell = (/** @type {Cell} */ { text, isLosing, isHeader }, /** @type {string} */ scope) =>
    isHeader ? element("th", { scope }, text) : element("td", { className: isLosing ? "losing" : "" }, text);
  const line = (/** @type {Cell[]} */ cells, /** @type {string} */ scope) =>
    element("tr", {}, ...cells.map((one) => cell(one, scope)));
  return element(
    "table",
    {},
    element("caption", {}, caption),
    element("thead", {}, line(first, "col")),
    element("tbody", {}, ...rest.map((cells) => line(cells, "row"))),
  );
}

/**
 * A spreadsheet would run a cell that opens like a formula, and take a fraction for a date.
 * @param {string} caption
 * @param {Cell[][]} lines
 */
function copyTable(caption, lines) {
  const inert = (/** @type {string} */ text) =>
    /^["=+@-]|^\d+\/\d+$/.test(text) && !/^[+-]\d+$/.test(text) ? `'${text}` : text;
  const safe = lines.map((cells) => cells.map((cell) => ({ ...cell, text: inert(cell.text) })));
  const text = safe.map((cells) => cells.map((cell) => cell.text).join("\t")).join("\n");
  return copy({ "text/plain": `${text}\n`, "text/html": htmlTable(caption, safe).outerHTML });
}

/**
 * @param {string} title
 * @param {{table: Table, is_cut: boolean}} answer
 * @param {number} axes
 * @param {() => Promise<string>} csv Of the whole table.
 */
export function drawTable(title, { table, is_cut: isCut }, axes, csv) {
  if (table.rows.length === 0) return [quiet(tr("The rules allow no position this small."))];
  const lines = arranged(table, axes);
  const caption = `${title} · ${QUANTITIES[table.quantity]}`;
  const scroller = element("div", { className: "scroll", tabIndex: 0, role: "region" });
  scroller.append(htmlTable(caption, lines));
  scroller.setAttribute("aria-label", caption);
  const remarks = [
    table.rows.some((row) => row.at(-1)) ? tr("Where a cell is shaded, the player to move loses.") : "",
    isCut || lines.length > MOST_LINES ? tr("Only the start is shown here. “Save CSV” has all of it.") : "",
  ];
  return [
    scroller,
    quiet(remarks.join(" ")),
    // The mark at the start tells Excel that the file is in UTF-8.
    toolbar(
      [tr("Save CSV"), async () => save(title, "csv", `\ufeff${await csv()}`)],
      [tr("Copy"), () => copyTable(caption, lines)],
    ),
  ];
}
