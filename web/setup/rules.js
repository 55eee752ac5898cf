// The panel of the user's own rules: which text is in the editor, and whether it is the one in use.
import { ask, mistakeIn } from "../api.js";
import { button, byId } from "../dom.js";
import { tr } from "../words.js";
import { accepted } from "../work.js";
import { draft, saveDraft, shelve, shelved } from "./drafts.js";
import { clearMistake, editor, showMistake } from "./editor.js";

const TYPING_PAUSE_MS = 800;

/** The user's text that the last replacement put on the shelf. */
let putAside = "";
let checkTimer = 0;

/** @param {string} position */
export const usesRules = (position) => /(^|[\s+-])rules\b/i.test(position);

export function openRules() {
  byId("rules-panel").open = true;
  editor.refresh();
}

export function showRulesNote() {
  const text = editor.getValue();
  const inUse = accepted && usesRules(accepted.work.position) ? accepted.work.rules : "";
  /** @type {(Node | string)[]} */
  const note = [];
  if (accepted && text.trim() !== "" && text !== inUse)
    note.push(tr("The game below does not use this text. Press “Use these rules”, or Ctrl+Enter."), " ");
  if (inUse !== "" && text !== inUse)
    note.push(
      button(tr("Show the rules in use"), () => replaceRules(inUse)),
      " ",
    );
  if (putAside !== "" && putAside !== text)
    note.push(button(tr("Bring back my text"), () => replaceRules(putAside, true)));
  if (byId("rules-note").contains(document.activeElement)) editor.focus();
  byId("rules-note").replaceChildren(...note);
}

/** @param {string} text */
export function replaceRules(text, isOwn = false) {
  if (text !== editor.getValue()) {
    if (shelve()) putAside = editor.getValue();
    editor.setValue(text);
    Object.assign(draft, { isOwn, isUnsaved: isOwn });
    saveDraft();
  }
  openRules();
  showRulesNote();
}

/**
 * Unsaved writing stays, and the note says that it is not in use.
 * @param {string} text
 */
export function offerRules(text) {
  if (text === editor.getValue()) draft.isUnsaved = false;
  if (text === "") return;
  if (draft.isUnsaved) return openRules();
  replaceRules(text, shelved().includes(text));
  draft.isUnsaved = false;
}

async function checkRules() {
  const rules = editor.getValue();
  if (rules.trim() === "") return;
  await ask("sample", { rules, time_limit: 1 }).catch((error) => {
    const mistake = mistakeIn(error);
    if (mistake && rules === editor.getValue()) showMistake(mistake);
  });
}

export function setUpRules() {
  editor.on("change", (_, { origin }) => {
    clearMistake();
    clearTimeout(checkTimer);
    if (origin === "setValue") return;
    Object.assign(draft, { isOwn: true, isUnsaved: true });
    saveDraft();
    showRulesNote();
    checkTimer = setTimeout(checkRules, TYPING_PAUSE_MS);
  });
  byId("rules-panel").ontoggle = () => editor.refresh();
  addEventListener("pagehide", shelve);
  if (draft.isUnsaved) openRules();
}
