// The work as a subject of study: the answer for its position, and the table, laws and counts of one of its games.
import { Cancelled, ask, inOneLine, messageOf, mistakeIn } from "../api.js";
import { button, byId, element, lineParagraphs, markField, notesOf, quiet, shortened } from "../dom.js";
import { Panel } from "../panel.js";
import { showRefusal } from "../setup/form.js";
import { tr } from "../words.js";
import { accepted, amend, positionOf, termsOf } from "../work.js";
import { drawAnswer, wayBack } from "./answer.js";
import { drawLaws } from "./laws.js";
import { copy, picture, save, toolbar } from "./saving.js";
import { drawTable } from "./table.js";

/**
 * @typedef {import("../work.js").Accepted} Accepted
 * @typedef {ReturnType<typeof subjectOf>} Subject
 */

const PANELS = ["answer", "thermograph", "table", "plot", "law", "solution", "trial", "count"].map(
  (id) => new Panel(id),
);
const [answer, thermograph, table, plot, law, solution, trial, count] = PANELS;

/** What the forms for a formula and a count were last about. */
let lastGame = "";
/** The size that the work last had. The field keeps what was typed until that size changes. */
let lastSize = "";

/**
 * The part that has been chosen, as it was at the start.
 * @param {Accepted} now
 */
function subjectOf({ work, match }) {
  const index = Number(work.part) - 1 in match.first_parts ? Number(work.part) - 1 : 0;
  const part = match.first_parts[index];
  const plain = part.name === "rules" ? tr("your game") : part.name;
  const game = work.misere ? tr("{}, misère", plain) : plain;
  const name = match.parts.length > 1 ? tr("{} (part {})", game, index + 1) : game;
  return { index, part, name, terms: { game: part.game, ...termsOf(work) } };
}

/**
 * The screen gets a picture of its own width, so that the text keeps its size.
 * @param {Panel} panel
 * @param {string} title
 * @param {string} route
 * @param {object} question
 * @param {number} margins
 */
function showPicture(panel, title, route, question, margins) {
  panel.card.hidden = false;
  const width = Math.min(Math.floor(panel.content.clientWidth) - margins, 600);
  panel.show(title, [question, Math.round(width / 40)], async (signal) => {
    const { svg } = await ask(route, { ...question, width }, signal);
    return picture(title, svg, async () => (await ask(route, question)).svg);
  });
}

/** @param {Accepted} now */
function showAnswer({ work, match }) {
  const effort = { conjecture: work.conjecture !== "", thorough: work.thorough !== "" };
  const question = { ...positionOf(work), ...effort };
  answer.show(shortened(match.position), question, async (signal) => {
    thermograph.hide();
    /** @type {import("./answer.js").Answer} */
    const found = await ask("answer", question, signal).catch((error) => {
      if (work.move.length === 0) throw error;
      return { error };
    });
    if ("error" in found) return [...wayBack(work), quiet(inOneLine(found.error))];
    const position = { position: match.position, ...termsOf(work) };
    const title = tr("Thermograph of {}", shortened(match.position));
    if (found.solution.temperature) showPicture(thermograph, title, "thermograph", position, 120);
    return [...wayBack(work), ...drawAnswer(found, match)];
  });
}

/**
 * The plot goes as far as the table, whose size the solver picks unless the user has.
 * @param {import("../work.js").Work} work
 * @param {Subject} subject
 */
function showTable(work, { part, name, terms }) {
  const title = tr("Table of {}", name);
  const question = { ...terms, to: work.to || null, show: work.show || null };
  table.show(title, [question, title], async (signal) => {
    markField("to");
    plot.hide();
    const found = await ask("table", question, signal).catch((error) => {
      if (error instanceof Cancelled || (work.to === "" && work.show === "")) throw error;
      markField("to", inOneLine(error));
    });
    if (!found) return [];
    const to = work.to || found.table.to;
    byId("to").placeholder = String(found.table.to);
    if (part.axes === 1 || part.axes === 2)
      showPicture(plot, tr("Plot of {}", name), "plot", { ...terms, to }, 100);
    return drawTable(title, found, part.axes, async () => (await ask("csv", { ...question, to })).csv);
  });
}

/**
 * @param {import("../work.js").Work} work
 * @param {Subject} subject
 */
function showLaws(work, { name, terms }) {
  const title = tr("Law of {}", name);
  const question = { ...terms, thorough: work.thorough !== "" };
  const saveJson = async () => save(title, "json", JSON.stringify(await ask("pattern", question), null, 2));
  law.show(title, [question, title], async (signal) => {
    /** @type {import("./laws.js").Laws} */
    const found = await ask("laws", question, signal).catch((error) => {
      if (!mistakeIn(error)) throw error;
      return {
        laws: [],
        remarks: tr("A law needs a larger table than the rules allow. {}", inOneLine(error)),
      };
    });
    const text = [name, ...found.laws.map((one) => one.text.trimEnd()), found.remarks].join("\n");
    return [
      ...drawLaws(name, found),
      toolbar([tr("Save JSON"), saveJson], [tr("Copy"), () => copy({ "text/plain": text })]),
    ];
  });
}

const CPP = { language: "cpp", title: "C++", extension: "cpp" };
const PYTHON = { language: "python", title: "Python", extension: "py" };
let exported = CPP;

/** @param {Subject} subject */
function showSolution(subject) {
  const { game, ...terms } = subject.terms;
  const { language, title, extension } = exported;
  const other = exported === CPP ? PYTHON : CPP;
  const showOther = () => {
    exported = other;
    showSolution(subject);
  };
  solution.show(
    tr("A solution in {} for {}", title, subject.name),
    [game, terms, language],
    async (signal) => {
      /** @type {{source: string, method: string, certainty: string, notes?: string[]}} */
      const { source, method, certainty, notes } = await ask(
        "export",
        { problem: game, language, ...terms },
        signal,
      );
      const basis =
        method === "search"
          ? tr("It searches, so it suits small inputs.")
          : certainty === "proved"
            ? tr("It uses a law that is proved.")
            : tr("It uses a law that fits, but is not proved.");
      return [
        element("p", {}, basis),
        ...notesOf(notes),
        element("pre", { className: "source", tabIndex: 0 }, source),
        toolbar(
          [tr("Save"), () => save("solution", extension, source)],
          [tr("Copy"), () => copy({ "text/plain": source })],
          [tr("Show it in {}", other.title), showOther],
        ),
      ];
    },
  );
}

/** @param {Accepted} now */
function showParts(now) {
  const { index } = subjectOf(now);
  const hadFocus = byId("parts").contains(document.activeElement);
  const buttons = now.match.first_parts.map(({ name }, i) => {
    const choose = () => amend({ part: String(i + 1), to: "", show: "" }).catch(showRefusal);
    const made = button(`${tr("Part {}", i + 1)} · ${shortened(name)}`, choose);
    made.setAttribute("aria-pressed", String(i === index));
    return made;
  });
  byId("parts").replaceChildren(...buttons);
  byId("parts").hidden = buttons.length < 2;
  if (hadFocus) buttons[index].focus();
}

/** @param {Accepted} now */
export function showExplore(now) {
  const { work, match } = now;
  byId("explore").hidden = work.view !== "explore";
  if (work.view !== "explore") {
    // Each picture is requested by the panel before it. So if a picture is cancelled, that panel must reload.
    if (thermograph.isWaiting) answer.clear();
    if (plot.isWaiting) table.clear();
    for (const panel of [trial, count]) if (panel.isWaiting) panel.clear();
    return PANELS.forEach((panel) => panel.stop());
  }
  const subject = subjectOf(now);
  const { part, name, terms } = subject;
  showParts(now);
  showAnswer(now);

  if (work.to !== lastSize) byId("to").value = lastSize = work.to;
  byId("show").value = work.show;
  byId("show-label").hidden = !match.is_partizan && work.misere === "";
  if (JSON.stringify([terms, work.conjecture]) !== lastGame) [trial, count].forEach((panel) => panel.clear());
  lastGame = JSON.stringify([terms, work.conjecture]);
  trial.title.textContent = tr("Test your formula for {}", name);
  count.title.textContent = tr("Count the losses of {}", name);
  trial.card.hidden = count.card.hidden = !part.has_table;
  if (part.has_table) {
    showTable(work, subject);
    showLaws(work, subject);
  } else {
    table.clear();
    [table, plot].forEach((panel) => panel.hide());
    law.show(tr("Table and law"), name, async () => [
      quiet(tr("The positions of {} have no fixed coordinates, so it has no table, plot or law here.", name)),
    ]);
  }
  if (part.has_problem) showSolution(subject);
  else solution.hide();
}

/**
 * @param {Panel} panel
 * @param {(subject: Subject, signal: AbortSignal) => Promise<Node[]>} respond
 */
function onSubmit(panel, respond) {
  panel.card.querySelector("form")?.addEventListener("submit", (event) => {
    event.preventDefault();
    const subject = accepted && subjectOf(accepted);
    if (!subject) return;
    panel.clear();
    const refusal = (/** @type {unknown} */ error) => [
      element("pre", { className: "error" }, messageOf(error)),
    ];
    panel.show(panel.title.textContent ?? "", "asked", (signal) => respond(subject, signal).catch(refusal));
  });
}

onSubmit(trial, async ({ name, terms }, signal) =>
  drawLaws(name, await ask("laws", { ...terms, [byId("claim").value]: byId("formula").value }, signal)),
);

onSubmit(count, async ({ terms }, signal) => {
  const fields = ["to", "heaps", "mod", "where", "sum"].map((key) => [
    key,
    byId(`count-${key}`).value.trim() || null,
  ]);
  const question = { ...terms, ...Object.fromEntries(fields), conjecture: accepted?.work.conjecture !== "" };
  return lineParagraphs((await ask("count", question, signal)).text);
});

const resize = () => amend({ to: byId("to").value.trim(), show: byId("show").value }).catch(showRefusal);
byId("show").onchange = resize;
byId("size").onsubmit = (event) => {
  event.preventDefault();
  resize();
};
