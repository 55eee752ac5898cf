// The answer for a position, and the table, plot and law of its first game.
import { post } from "./api.js";
import { byId, element, explanation, shortened } from "./dom.js";
import { sharedKeys, showError, showNotes, toUrl } from "./setup.js";

/**
 * @typedef {import("./setup.js").Setup} Setup
 * @typedef {{text: string, to: string, score?: string}} Move
 * @typedef {{position: string, winner: string, certainty: string, value: string | null, score?: string, winning_move_count: string | null, winning_moves: Move[], drawing_moves?: Move[], best_move?: Move | null, explanation: string, notes?: string[]}} Solution
 * @typedef {number | string | null} Cell Null where the rules allow no such position.
 * @typedef {{position: unknown, value?: Cell, winner?: Cell, score?: Cell}} Row
 * @typedef {{values?: Cell[] | Cell[][], winners?: Cell[] | Cell[][], scores?: Cell[] | Cell[][]}} Table
 * @typedef {{checked_to: number, patterns: {kind: string, expression: string | null, status: string, text: string, formula: string, of: string, checked_to: number, where?: string, evidence?: string}[], notes?: string[]}} Patterns
 */

const PANELS = ["answer", "table", "plot", "law"];
const ROW_LENGTH = 10;
/** For lists, one coordinate and two: where the table ends unless the user says, and where the page cuts it. */
const DEFAULT_END = [4, 199, 40];
const LAST_SHOWN = [9, 1999, 60];
const MOST_ROWS = 2000;
const CAPTIONS = {
  value: "Grundy values",
  form: "Canonical forms",
  score: "Scores",
  winner: "Wins, losses and draws",
};

let latestRun = 0;

/** @param {string} text */
const note = (text) => element("p", { className: "quiet" }, text);

/**
 * @param {Solution} solution
 * @param {Setup} setup
 */
function drawAnswer(solution, setup) {
  const { winner, value, score, winning_move_count: count } = solution;
  const best = solution.best_move;
  const listed = winner === "draw" ? (solution.drawing_moves ?? []) : solution.winning_moves;
  const moves = best ? [best, ...listed.filter((move) => move.to !== best.to)] : listed;
  const facts = [
    solution.certainty === "proved" ? "" : "Conjectured, not proved.",
    value === null ? "" : `Grundy value ${value}.`,
    score === undefined ? "" : `Score ${score}.`,
    winner === "first" && count !== null ? `${count} winning move${count === "1" ? "" : "s"}.` : "",
  ];
  const link = (/** @type {Move} */ { text, to, score: lead }) =>
    element(
      "li",
      {},
      `${shortened(text)} → `,
      element("a", { href: toUrl({ ...setup, position: to }) }, shortened(to)),
      lead === undefined ? "" : ` (score ${lead})`,
    );
  return [
    element(
      "p",
      { className: "verdict" },
      winner === "draw" ? "The game is a draw." : `The ${winner} player wins.`,
    ),
    element("p", {}, shortened(facts.join(" "))),
    element("ul", {}, ...moves.map(link)),
    element("details", {}, element("summary", {}, "Why"), ...explanation(solution.explanation)),
  ];
}

/** @param {number | string} text */
const heading = (text) => element("th", {}, String(text));

/** @param {keyof CAPTIONS} kind */
const caption = (kind) =>
  element(
    "caption",
    {},
    CAPTIONS[kind] + (kind === "form" ? "." : ". Where a cell is shaded, the player to move loses."),
  );

/**
 * A partizan value is text.
 * @param {(Cell | undefined)[]} values
 */
const kindOfValues = (values) => (values.some((value) => typeof value === "string") ? "form" : "value");

/**
 * @param {Cell} cell
 * @param {keyof CAPTIONS} kind
 */
function data(cell, kind) {
  if (cell === null) return element("td", {}, "·");
  const isLosing = kind === "score" ? Number(cell) < 0 : cell === 0 || cell === "second";
  return element(
    "td",
    { className: isLosing ? "losing" : "" },
    { first: "W", second: "L", draw: "D" }[cell] ?? String(cell),
  );
}

/**
 * @param {Table} table
 * @param {number} axes
 */
function drawTable(table, axes) {
  const cells = table.values ?? table.winners ?? table.scores ?? [];
  const rows = /** @type {Cell[][]} */ (
    axes === 2
      ? cells
      : Array.from({ length: Math.ceil(cells.length / ROW_LENGTH) }, (_, i) =>
          cells.slice(i * ROW_LENGTH, (i + 1) * ROW_LENGTH),
        )
  );
  const kind = table.values ? kindOfValues(table.values.flat()) : table.scores ? "score" : "winner";
  return [
    element(
      "table",
      {},
      caption(kind),
      element("tr", {}, heading(""), ...rows[0].map((_, i) => heading(axes === 2 ? i : `+${i}`))),
      ...rows.map((row, i) =>
        element("tr", {}, heading(axes === 2 ? i : i * ROW_LENGTH), ...row.map((cell) => data(cell, kind))),
      ),
    ),
  ];
}

/** @param {{rows: Row[]}} table */
function drawRows({ rows }) {
  if (rows.length === 0) return [note("No position is that small.")];
  const kind = "value" in rows[0] ? "value" : "score" in rows[0] ? "score" : "winner";
  const line = (/** @type {Row} */ row) =>
    element("tr", {}, heading(JSON.stringify(row.position)), data(row[kind] ?? null, kind));
  return [
    element(
      "table",
      {},
      caption(kind === "value" ? kindOfValues([rows[0].value]) : kind),
      ...rows.slice(0, MOST_ROWS).map(line),
    ),
    ...(rows.length > MOST_ROWS ? [note(`The first ${MOST_ROWS} of ${rows.length} positions.`)] : []),
  ];
}

/** @param {Patterns} found */
function drawLaws({ patterns, checked_to: last, notes = [] }) {
  if (patterns.length === 0) return [`No law is found in the positions up to ${last}.`, ...notes].map(note);
  return patterns.flatMap((law) => {
    if (law.kind === "automaton" && law !== patterns.find((other) => other.of === law.of)) return [];
    const isOnDigits = law.kind === "automaton" && law.formula !== law.expression;
    const range = law.evidence?.split(",")[0] ?? `up to ${law.checked_to}`;
    const status = law.status === "proved" ? "proved" : `fits ${range}, not proved`;
    return [
      element("p", {}, element("span", { className: `badge ${law.status}` }, status), law.text),
      element(
        "pre",
        {},
        law.of === "winner" && !isOnDigits
          ? `loses: ${{ 0: "never", 1: "always" }[law.formula] ?? law.formula}`
          : law.formula,
        law.where ? `\nbut only where ${law.where}` : "",
      ),
    ];
  });
}

/** @param {Setup} setup */
export async function explore(setup) {
  const run = ++latestRun;
  const shared = sharedKeys(setup);
  const fill = async (/** @type {string} */ id, /** @type {Promise<Node[]>} */ content) => {
    byId(id).replaceChildren(note("Working…"));
    try {
      const nodes = await content;
      if (run === latestRun) byId(id).replaceChildren(...nodes);
    } catch (error) {
      if (run !== latestRun) return;
      const { message } = /** @type {Error} */ (error);
      if (/\brules:\d/.test(message)) showError(error);
      byId(id).replaceChildren(note(message.split("\n")[0]));
    }
  };

  for (const id of PANELS) byId(id).replaceChildren();
  /** @type {{game: string, axes: number, has_lists: boolean} | void} */
  const first = await post("page/first-game", { position: setup.position, ...shared }).catch(showError);
  if (!first || run !== latestRun) return;
  const { game, axes } = first;
  const question = {
    position: setup.position,
    explain: true,
    conjecture: setup.conjecture !== "",
    ...shared,
  };
  fill(
    "answer",
    post("api/solve", question).then((solution) => {
      if (run === latestRun) showNotes(solution.notes);
      return drawAnswer(solution, setup);
    }),
  );
  const to = setup.to || DEFAULT_END[axes];
  const shown = Number(to) <= LAST_SHOWN[axes] ? to : LAST_SHOWN[axes];
  if (axes !== 1 && axes !== 2) {
    for (const id of PANELS.slice(1))
      byId(id).replaceChildren(note("Only for a game with one or two coordinates."));
    if (first.has_lists) fill("table", post("api/table", { game, to: shown, ...shared }).then(drawRows));
    if (first.has_lists || axes > 2) fill("law", post("api/pattern", { game, ...shared }).then(drawLaws));
    return;
  }

  const picture = (/** @type {{svg: string}} */ { svg }) => [
    element("img", {
      src: `data:image/svg+xml,${encodeURIComponent(svg)}`,
      alt: `A plot of the table of ${game}`,
    }),
  ];
  fill(
    "table",
    post("api/table", { game, to: shown, ...shared }).then((table) => drawTable(table, axes)),
  );
  fill("plot", post("page/plot", { game, to, ...shared }).then(picture));
  fill("law", post("api/pattern", { game, ...shared }).then(drawLaws));
}
