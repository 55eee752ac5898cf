// Laws in the solver's own words, each with how far it can be trusted.
import { element, lineParagraphs, notesOf, paragraphs, quiet } from "../dom.js";
import { tr } from "../words.js";
import { automatonSvg } from "./automaton.js";
import { picture } from "./saving.js";

/**
 * @typedef {{status: string, text: string, of?: string, automaton?: import("./automaton.js").Automaton}} Law
 * @typedef {{laws: Law[], remarks: string, notes?: string[]}} Laws
 */

/** @type {Record<string, string>} */
const BADGES = { proved: tr("Proved"), fits: tr("Not proved"), fails: tr("False") };

/**
 * @param {string} title
 * @param {Law} law
 */
function automatonOf(title, { of, automaton }) {
  if (!automaton) return [];
  const { tracks, base } = automaton;
  const reading = tr(
    "Write {} in {}, and follow the digits from the left, a column at a time.",
    tracks.join(", "),
    base,
  );
  const meaning =
    of === "winner"
      ? tr("The mover loses if they end in a double circle.")
      : tr("The value is right if they end in a double circle.");
  const drawn = picture(tr("Automaton of {}", title), automatonSvg(title, automaton));
  const summary = element("summary", {}, tr("The automaton"));
  return [element("details", {}, summary, quiet(`${reading} ${meaning}`), ...drawn)];
}

/**
 * The solver indents a sentence by up to four, and a formula by more.
 * @param {string} text
 * @returns {HTMLElement[]}
 */
function sentencesAndFormulas(text) {
  return text
    .split(/((?:^ {5,}.*\n)+)/m)
    .flatMap(
      /** @returns {HTMLElement[]} */ (run, i) =>
        i % 2 === 1
          ? [element("pre", {}, run.replace(/,\n {7}/g, ", ").replace(/^ {6}/gm, ""))]
          : lineParagraphs(run),
    );
}

/**
 * @param {string} title
 * @param {Laws} found
 */
export function drawLaws(title, { laws, remarks, notes }) {
  const drawLaw = (/** @type {Law} */ law, /** @type {number} */ index) => {
    const [first, ...rest] = sentencesAndFormulas(law.text);
    first.prepend(element("span", { className: `badge ${law.status}` }, BADGES[law.status]));
    const isFirstForSubject = laws.findIndex(({ of, automaton }) => of === law.of && automaton) === index;
    const automaton = isFirstForSubject ? automatonOf(title, law) : [];
    return element("div", { className: "law" }, first, ...rest, ...automaton);
  };
  return [...laws.map(drawLaw), ...paragraphs(remarks.replace(/^ {2}(\S.*)/gm, "$1\n")), ...notesOf(notes)];
}
