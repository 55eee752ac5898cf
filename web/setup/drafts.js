// What has been typed but not accepted. It survives a reload, and rules that must make way go onto a shelf.
import { byId } from "../dom.js";
import { kept } from "../kept.js";
import { editor } from "./editor.js";

const MOST_SHELVED = 20;

const tab = kept("sessionStorage", "draft");
const shelf = kept("localStorage", "shelf");

export const draft = {
  /** The editor's text is the user's own, and not from an example or a link. */
  isOwn: false,
  /** The text has changed since it was loaded or accepted. */
  isUnsaved: false,
};

const keptFields = () => /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll("[data-kept]")]);

export function saveDraft() {
  const fields = Object.fromEntries(keptFields().map(({ id, value }) => [id, value]));
  tab.set({
    ...draft,
    rules: editor.getValue(),
    fields,
    position: byId("position").value,
    address: location.hash,
  });
}

/** Gives what was typed for the position, if that was at this address. */
export function restoreDraft() {
  const { isOwn = false, isUnsaved = false, rules = "", fields = {}, position, address } = tab.get() ?? {};
  editor.setValue(rules);
  editor.clearHistory();
  Object.assign(draft, { isOwn, isUnsaved });
  for (const field of keptFields()) field.value = fields[field.id] ?? field.value;
  return address === location.hash ? /** @type {string | undefined} */ (position) : undefined;
}

/** @returns {string[]} The latest first. */
export const shelved = () => shelf.get() ?? [];

/** Says whether there was anything to shelve. */
export function shelve() {
  const text = editor.getValue();
  if (!draft.isOwn || text.trim() === "") return false;
  shelf.set([text, ...shelved().filter((other) => other !== text)].slice(0, MOST_SHELVED));
  return true;
}
