// Moves by pointer and keyboard. Each spot that is picked narrows the moves down, until one is left.
import { byId, element } from "../dom.js";
import { tr } from "../words.js";
import { drawBoard } from "./boards.js";
import { keepingFocus, roveIn, setTabStop } from "./focus.js";

/**
 * @typedef {import("../work.js").Move} Move
 * @typedef {object} Turn
 * @property {import("../work.js").Match} match
 * @property {boolean} isYourTurn
 * @property {Move | undefined} hint
 * @property {(move: Move) => void} play
 */

const SMALLEST_SURE_SPOT = 18;
const GROUPS = ["boards", "choices", "moves"].map(byId);

/** @type {Turn | undefined} */
let shownTurn;
/** @type {{part: number, spots: string[]} | undefined} */
let picked;

/** @param {Turn} turn */
function candidates({ match, isYourTurn, hint }) {
  const all = hint && match.moves.every(({ key }) => key !== hint.key) ? [hint, ...match.moves] : match.moves;
  const fits = (/** @type {Move} */ { part, spots }) =>
    !picked || (part === picked.part && picked.spots.every((id) => spots.includes(id)));
  return isYourTurn ? all.filter(fits) : [];
}

/**
 * @param {Turn} turn
 * @param {number} part
 * @param {string} id
 * @param {boolean} isSure False where the spots are too small for a finger.
 */
function pick(turn, part, id, isSure) {
  const old = picked?.spots ?? [];
  const spots = old.includes(id) ? old.filter((other) => other !== id) : [...old, id];
  picked = spots.length > 0 ? { part, spots } : undefined;
  const moves = candidates(turn);
  // Where not all moves are listed, the one that is left may not be the one that is meant.
  if (picked && moves.length === 1 && isSure && !turn.match.has_more_moves) return turn.play(moves[0]);
  redraw();
  const spot = byId("boards").querySelector("[aria-pressed]");
  const isCovered =
    spot && spot.getBoundingClientRect().bottom + 60 > byId("choice").getBoundingClientRect().top;
  if (isCovered) spot.scrollIntoView({ block: "center" });
  if (picked && moves.every((move) => move.spots.length === spots.length))
    byId("choices").querySelector("button")?.focus();
}

/**
 * @param {Turn} turn
 * @param {Move[]} moves
 */
function moveButtons({ hint, play }, moves) {
  // A user's moves may share their words. Their keys are the positions that they leave.
  const texts = new Map(moves.map(({ text, key }) => [text, key]));
  const shared = new Set(moves.filter(({ text, key }) => texts.get(text) !== key).map(({ text }) => text));
  return moves.map((move) =>
    element(
      "button",
      { type: "button", className: move.key === hint?.key ? "hinted" : "", onclick: () => play(move) },
      shared.has(move.text) ? `${move.text} → ${move.key}` : move.text,
    ),
  );
}

/**
 * @param {Turn} turn
 * @param {Move[]} moves
 * @param {number} index
 */
function drawPart(turn, moves, index) {
  const { match, isYourTurn, hint } = turn;
  const { text, rule, board, is_own: isOwn, is_negative: isNegative } = match.parts[index];
  /** @type {Map<string, Move[]>} */
  const movesAt = new Map();
  for (const move of moves.filter(({ part }) => part === index)) {
    for (const id of move.spots) movesAt.get(id)?.push(move) ?? movesAt.set(id, [move]);
  }
  const spot = (/** @type {string} */ id, /** @type {string} */ className, /** @type {string} */ label) => {
    const here = movesAt.get(id) ?? [];
    const made = element("button", {
      type: "button",
      className,
      disabled: here.length === 0,
      onclick: () => pick(turn, index, id, made.offsetWidth >= SMALLEST_SURE_SPOT),
    });
    made.setAttribute("aria-label", label);
    if (here.length === 1) made.title = here[0].text;
    if (picked?.part === index && picked.spots.includes(id)) made.setAttribute("aria-pressed", "true");
    made.classList.toggle("hinted", hint?.part === index && hint.spots.includes(id));
    return made;
  };
  const isYours = (/** @type {number} */ ply) => ((match.log.length - ply) % 2 === 0) === isYourTurn;
  const log = match.log.map((move, ply) => ({ ...move, by: isYours(ply) ? "you" : "solver" }));
  const drawn = drawBoard({
    board,
    start: match.first_parts[index].board,
    before: log.at(-1)?.part === index ? match.last_parts[index].board : board,
    log: log.filter(({ part }) => part === index),
    isYourTurn,
    width: byId("boards").clientWidth,
    spot,
  });
  const words = [
    isOwn ? tr("Played by your own rules.") : rule,
    isNegative ? tr("Here Left and Right are swapped.") : "",
  ];
  const name = match.parts.length > 1 ? `${tr("Part {}", index + 1)} · ` : "";
  const caption = element("p", { className: "rule" }, name, element("code", {}, text), words.join(" "));
  return element("div", { className: "board" }, caption, ...drawn);
}

function redraw() {
  const turn = shownTurn;
  if (!turn) return;
  const moves = candidates(turn);
  keepingFocus(GROUPS, byId("status"), () => {
    const scrollers = () => [...byId("boards").querySelectorAll(".wide-board, .grid")];
    const scrolled = scrollers().map(({ scrollLeft }) => scrollLeft);
    byId("boards").replaceChildren(...turn.match.parts.map((_, index) => drawPart(turn, moves, index)));
    scrollers().forEach((part, i) => (part.scrollLeft = scrolled[i] ?? 0));
    byId("choice").hidden = !picked;
    byId("choices").replaceChildren(...moveButtons(turn, picked ? moves : []));
    listMoves();
  });
}

function listMoves() {
  const moves = shownTurn?.isYourTurn && byId("moves-panel").open ? shownTurn.match.moves : [];
  byId("moves").replaceChildren(...(shownTurn ? moveButtons(shownTurn, moves) : []));
  byId("more-moves").hidden = !shownTurn?.match.has_more_moves;
  setTabStop(byId("moves"));
}

/** @param {Turn} turn */
export function showBoards(turn) {
  shownTurn = turn;
  picked = undefined;
  if (turn.match.log.length <= 1 && turn.isYourTurn)
    byId("moves-panel").open = turn.match.moves.some(({ spots }) => spots.length === 0);
  redraw();
}

function unpick() {
  if (!picked) return;
  if (byId("choice").contains(document.activeElement))
    /** @type {HTMLElement | null} */ (byId("boards").querySelector("[aria-pressed]"))?.focus();
  picked = undefined;
  redraw();
}

GROUPS.forEach(roveIn);
byId("unpick").onclick = unpick;
byId("game").addEventListener("keydown", ({ key }) => key === "Escape" && unpick());
byId("moves-panel").ontoggle = () => byId("moves").childElementCount === 0 && listMoves();

let lastWidth = innerWidth;
addEventListener("resize", () => {
  if (innerWidth !== lastWidth) redraw();
  lastWidth = innerWidth;
});
