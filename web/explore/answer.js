// Who wins the position as it stands, with moves that lead on.
import { button, element, lineParagraphs, notesOf, paragraphs, quiet, shortened } from "../dom.js";
import { showRefusal } from "../setup/form.js";
import { counted, tr } from "../words.js";
import { amend, makeMove } from "../work.js";

/**
 * @typedef {{text: string, to: string, score?: string}} Move
 * @typedef {{winner: string, winning_move_count: string | null, winning_moves: Move[], drawing_moves?: Move[], best_move?: Move | null, temperature?: string | null, explanation: string, notes?: string[]}} Solution
 * @typedef {{headline: string, facts: string, keys: Record<string, string>, solution: Solution}} Answer
 */

/** @param {import("../work.js").Work} work */
export function wayBack({ position, move }) {
  if (move.length === 0) return [];
  const keep = (/** @type {number} */ count) => () =>
    amend({ move: move.slice(0, count) }, "new page").catch(showRefusal);
  const since = tr("{} after {}.", counted(move.length, "{} move", "{} moves"), shortened(position));
  return [quiet(since, " ", button(tr("Take back"), keep(-1)), " ", button(tr("To the start"), keep(0)))];
}

/**
 * @param {Answer} answer
 * @param {import("../work.js").Match} match
 */
export function drawAnswer({ headline, facts, keys, solution }, match) {
  // Where only a proof could answer, the rules cannot list their moves to check one. So a move begins a new game.
  const isUnlisted = match.has_more_moves && match.moves.length === 0;
  const follow = (/** @type {string} */ to) =>
    isUnlisted ? amend({ position: to, move: [] }, "new page") : makeMove(keys[to]);
  const { winner, best_move: best, winning_move_count: count } = solution;
  const listed = winner === "draw" ? (solution.drawing_moves ?? []) : solution.winning_moves;
  const moves = best ? [best, ...listed.filter((move) => move.to !== best.to)] : listed;
  const entry = (/** @type {Move} */ { text, to, score }) =>
    element(
      "li",
      {},
      button(shortened(text), () => follow(to).catch(showRefusal)),
      element("code", {}, ` → ${shortened(to)}`),
      score === undefined ? "" : ` ${tr("(score {})", score)}`,
    );
  const heading = best
    ? tr("The best move comes first:")
    : winner === "draw"
      ? tr("Moves that hold the draw:")
      : count === null
        ? tr("Winning moves, of which there may be more:")
        : shortened(counted(count, "{} winning move:", "{} winning moves:"));
  return [
    element("p", { className: "verdict" }, headline),
    ...lineParagraphs(facts),
    ...(moves.length > 0 ? [element("p", {}, heading), element("ul", {}, ...moves.map(entry))] : []),
    ...notesOf(solution.notes?.filter((note) => !match.notes?.includes(note))),
    element("details", {}, element("summary", {}, tr("Why")), ...paragraphs(solution.explanation)),
  ];
}
