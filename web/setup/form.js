// The form that proposes new work, and shows why the solver has refused it.
import { Cancelled, Superseded, ask, inOneLine, mistakeIn } from "../api.js";
import { bringIntoView, byId, element, markField, notesOf, quiet } from "../dom.js";
import { tr } from "../words.js";
import { DEFAULTS, accepted, amend, currentWork, fromAddress, leave, propose } from "../work.js";
import { restoreDraft, saveDraft } from "./drafts.js";
import { clearMistake, editor, showMistake } from "./editor.js";
import { offerRules, openRules, setUpRules, showRulesNote, usesRules } from "./rules.js";

/** @typedef {import("../work.js").Work} Work */

/** @type {Work | undefined} The work whose position and rules the fields were last given. */
let shown;
/** @type {string | undefined} What stood in the field before a reload. */
let typedPosition;
/** The user has typed in the Position field since work was last proposed. */
let isTyping = false;

/** @param {string} id Of a checkbox. */
const flagOf = (id) => (byId(id).checked ? "1" : "");

/** @param {string} view */
export function showView(view) {
  const isPlay = view !== "explore";
  byId("show-play").setAttribute("aria-pressed", String(isPlay));
  byId("show-explore").setAttribute("aria-pressed", String(!isPlay));
  for (const part of document.querySelectorAll("[data-view]")) part.toggleAttribute("hidden", !isPlay);
  byId("submit").textContent = isPlay ? tr("New game") : tr("Solve");
}

/** @param {Work} work */
function showOptions(work) {
  byId("first").value = work.first;
  if ([...byId("seconds").querySelectorAll("option")].every(({ value }) => value !== work.seconds))
    byId("seconds").append(element("option", { value: work.seconds }, `${work.seconds} s`));
  byId("seconds").value = work.seconds;
  byId("misere").checked = work.misere !== "";
  byId("conjecture").checked = work.conjecture !== "";
  byId("thorough").checked = work.thorough !== "";
}

/** @param {Work} work */
function fillIn(work) {
  if (work.position !== shown?.position || work.rules !== shown.rules) {
    if (!isTyping) byId("position").value = typedPosition ?? work.position;
    offerRules(work.rules);
  }
  typedPosition = undefined;
  shown = work;
  showOptions(work);
}

/** @param {import("../work.js").Accepted} now */
export function showForm({ work, match }) {
  byId("play").inert = byId("explore").inert = false;
  fillIn(work);
  markField("position");
  byId("position-notes").replaceChildren(...notesOf(match.notes));
  showRulesNote();
  saveDraft();
}

/** @param {unknown} error */
export function showRefusal(error) {
  // A cancellation needs a message only if there is no game to fall back on.
  if (error instanceof Superseded || (error instanceof Cancelled && accepted)) return;
  const mistake = mistakeIn(error);
  markField("position", inOneLine(error));
  if (!mistake) return;
  openRules();
  showMistake(mistake);
}

export function openAddress() {
  const work = fromAddress();
  const views = ["play", "explore"].map(byId);
  leave();
  for (const view of views) view.inert = true;
  isTyping = false;
  showView(work.view);
  fillIn(work);
  propose(work, "same page").catch((error) => {
    // The last game must not pass for that of this address.
    if (!(error instanceof Superseded)) for (const view of views) view.hidden = true;
    showRefusal(error);
  });
}

/**
 * @param {string} position
 * @returns {Work}
 */
function fromForm(position) {
  const old = currentWork();
  const rules = usesRules(position) ? editor.getValue() : "";
  const misere = flagOf("misere");
  const text = position.trim();
  const isSameGame =
    rules === old.rules && text.split(" ")[0] === old.position.split(" ")[0] && misere === old.misere;
  const { to, part, show } = isSameGame ? old : DEFAULTS;
  // Solving the position again is no reason to drop its moves.
  const move = accepted && old.view === "explore" && isSameGame && text === old.position ? old.move : [];
  const [first, seconds] = [byId("first").value, byId("seconds").value];
  return { ...old, position: text, rules, misere, first, seconds, to, part, show, move };
}

/** @param {string} position */
async function begin(position) {
  const hadMoves = (accepted?.work.move.length ?? 0) > 0;
  isTyping = false;
  await propose(fromForm(position), "new game");
  if (!isTyping) byId("position").value = position;
  clearMistake();
  if (hadMoves && accepted?.work.move.length === 0)
    byId("position-notes").append(
      quiet(tr("This is a new game. The browser’s Back button returns to the last one.")),
    );
  bringIntoView(currentWork().view === "explore" ? "answer" : "game");
}

/** @param {string} position */
export function start(position) {
  return begin(position).catch((error) => {
    if (accepted) showOptions(accepted.work);
    showRefusal(error);
  });
}

/** Starts the editor's rules from the typed position, or else from the first position that suits them. */
export async function useRules() {
  const typed = byId("position").value;
  const isNew = typed.trim() !== accepted?.work.position;
  if (isNew && usesRules(typed)) return start(typed);
  if (isNew && /^\s*[^\sa-z]/i.test(typed)) return start(`rules ${typed.trim()}`);
  try {
    const sample = await ask("sample", { rules: editor.getValue() });
    for (const position of usesRules(typed) ? [typed, "rules"] : ["rules"]) {
      try {
        return await begin(position);
      } catch (error) {
        if (error instanceof Cancelled || mistakeIn(error)) throw error;
      }
    }
    await start(sample.position);
  } catch (error) {
    showRefusal(error);
  }
}

export function setUpForm() {
  typedPosition = restoreDraft();
  setUpRules();
  const submit = () => start(byId("position").value);
  byId("setup").onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  byId("first").onchange = byId("misere").onchange = submit;
  const changeOptions = () => {
    const effort = { conjecture: flagOf("conjecture"), thorough: flagOf("thorough") };
    amend({ seconds: byId("seconds").value, ...effort }).catch(showRefusal);
  };
  for (const id of ["seconds", "conjecture", "thorough"]) byId(id).onchange = changeOptions;
  for (const view of ["play", "explore"]) {
    byId(`show-${view}`).onclick = () => {
      // While no work has been accepted, the address alone keeps the view.
      if (!accepted) history.replaceState(null, "", `${location.hash || "#"}&view=${view}`);
      showView(view);
      amend({ view }, "new page").catch(showRefusal);
    };
  }
  byId("use-rules").onclick = useRules;
  editor.addKeyMap({ "Ctrl-Enter": () => void useRules(), "Cmd-Enter": () => void useRules() });
  byId("position").oninput = () => (isTyping = true);
  addEventListener("input", saveDraft);
  addEventListener("pagehide", saveDraft);
}
