// Ways to begin without knowing the notation: a few positions, the list of all games, and rules to change.
import { ask } from "../api.js";
import { button, byId, element } from "../dom.js";
import { tr } from "../words.js";
import { draft, shelved } from "./drafts.js";
import { editor } from "./editor.js";
import { showRefusal, start, useRules } from "./form.js";
import { ruleHelp } from "./rule_help.js";
import { openRules, replaceRules } from "./rules.js";

const POSITIONS = [
  [tr("Nim"), "nim 3 4 5"],
  [tr("Bash"), "bash:3 14"],
  [tr("Wythoff"), "wythoff 9 13"],
  [tr("Purchase"), "purchase:3,1,4,1,5,2,6 12 9"],
  [tr("A sum"), "kayles 5 + wythoff 3 6 + bash:3 6"],
];

/** Each is a file of examples/, which cmake/page.cmake copies. */
const RULES = [
  [tr("One heap"), "squares", "rules 20"],
  [tr("Two heaps"), "wythoff", "rules 9 13"],
  [tr("A list of heaps"), "share", "rules 1 1 2"],
  [tr("A string"), "plus", "rules ++++-+++"],
  [tr("A grid"), "dominoes", "rules 3x4"],
  [tr("Scores"), "coins", "rules"],
  [tr("Left and Right"), "cutcake", "rules 3 4"],
  [tr("A whole problem"), "problems/cf-1382b", "rules 1 1 3 2"],
];

/** @param {string} position */
function startExample(position) {
  byId("misere").checked = false;
  return start(position);
}

/** @param {string[]} example */
async function startRules([, name, position]) {
  const file = await (await fetch(`examples/${name}.game`)).text();
  // The comments are for the command line.
  replaceRules(file.replace(/^#\s+nimber .*\n/gm, "").trimEnd());
  await startExample(position);
}

function listRules() {
  const option = (/** @type {string} */ text, value = "") => element("option", { value }, text);
  const own = shelved().map((text) => option(text.replace(/\s+/g, " ").slice(0, 48), text));
  byId("rule-examples").replaceChildren(
    option(tr("Examples…")),
    ...RULES.map(([title], i) => option(title, String(i))),
    ...(own.length > 0 ? [element("optgroup", { label: tr("Your earlier rules") }, ...own)] : []),
  );
}

async function showGames() {
  const list = /** @type {HTMLElement} */ (byId("games").querySelector("dl"));
  byId("games").showModal();
  try {
    /** @type {{games: {form: string, rules: string, example: string}[]}} */
    const { games } = await ask("games", {});
    const value = {
      form: "{2|-1/2}, 3/4, *3, ^",
      rules: tr("A partizan game by its value."),
      example: "{2|-1/2} - domineering 2x3",
    };
    const entry = (/** @type {typeof value} */ { form, rules, example }) => {
      const choose = () => {
        byId("games").close();
        startExample(example);
      };
      return element(
        "div",
        {},
        element("dt", { className: "code" }, form),
        element("dd", {}, rules),
        element("dd", { className: "code" }, button(example, choose)),
      );
    };
    list.replaceChildren(...[...games, value].map(entry));
  } catch (error) {
    byId("games").close();
    showRefusal(error);
  }
}

export function setUpExamples() {
  const ownRules = () => {
    if (!draft.isOwn || editor.getValue().trim() === "") {
      replaceRules(`# ${tr("Take up to half of the heap")}\nposition n\nmove n - k for k in 1..n/2`);
      return startExample("rules 20");
    }
    openRules();
    return useRules();
  };
  byId("all-games").before(
    ...POSITIONS.map(([name, position]) => button(name, () => startExample(position))),
    button(tr("Own rules"), ownRules),
  );
  byId("all-games").onclick = showGames;
  byId("rule-help").append(...ruleHelp());

  const chooser = /** @type {HTMLSelectElement} */ (document.querySelector("#rule-examples"));
  listRules();
  chooser.onfocus = listRules;
  addEventListener("popstate", listRules);
  chooser.onchange = () => {
    if (chooser.selectedIndex > RULES.length) replaceRules(chooser.value, true);
    else if (chooser.selectedIndex > 0) startRules(RULES[chooser.selectedIndex - 1]).catch(showRefusal);
  };
}
