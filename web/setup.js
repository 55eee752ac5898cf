// The form that both views share, its copy in the URL, and the errors that point into it.
import { Cancelled } from "./api.js";
import { byId, element } from "./dom.js";

export const DEFAULTS = {
  view: "play",
  position: "nim 3 4 5",
  rules: "",
  first: "you",
  to: "",
  misere: "",
  conjecture: "",
};

/** @typedef {typeof DEFAULTS} Setup */

const TEXTS = /** @type {const} */ (["position", "rules", "first", "to"]);
const CHECKS = /** @type {const} */ (["misere", "conjecture"]);

/** @returns {Setup} */
export function fromUrl() {
  return { ...DEFAULTS, ...Object.fromEntries(new URLSearchParams(location.hash.slice(1))) };
}

/** @param {Setup} setup */
export function toUrl(setup) {
  return `#${new URLSearchParams(Object.entries(setup).filter(([key, value]) => value && (key !== "first" || value !== "you")))}`;
}

/** @returns {Setup} */
export function fromForm() {
  const setup = fromUrl();
  for (const id of TEXTS) setup[id] = byId(id).value;
  for (const id of CHECKS) setup[id] = byId(id).checked ? "1" : "";
  return setup;
}

/** @param {Setup} setup */
export function toForm(setup) {
  for (const id of TEXTS) byId(id).value = setup[id];
  for (const id of CHECKS) byId(id).checked = setup[id] !== "";
  byId("rules-panel").open = setup.rules !== "";
  clearErrors();
}

/**
 * The keys that every route takes.
 * @param {Setup} setup
 */
export function sharedKeys(setup) {
  return { misere: setup.misere !== "", rules: setup.rules.trim() ? setup.rules : null };
}

export function clearErrors() {
  for (const id of ["position", "rules"]) {
    byId(id).ariaInvalid = "false";
    byId(`${id}-error`).textContent = "";
  }
  byId("rules-marks").replaceChildren();
  showNotes([]);
}

/**
 * Says under the position how it was read, where that was in doubt.
 * @param {string[] | undefined} notes
 */
export function showNotes(notes = []) {
  byId("position-notes").replaceChildren(...notes.map((text) => element("p", {}, `Note: ${text}`)));
}

/**
 * Shows the error under the field that caused it, and marks its place in the rules.
 * @param {unknown} error
 */
export function showError(error) {
  if (error instanceof Cancelled) return;
  const { message } = /** @type {Error} */ (error);
  const place = /\brules:(\d+):(\d+): /.exec(message);
  const id = place ? "rules" : "position";
  byId(id).ariaInvalid = "true";
  byId(`${id}-error`).textContent = message;
  if (!place) return;

  const lines = byId("rules").value.split("\n");
  const line = [...(lines[Number(place[1]) - 1] ?? "")];
  const before = [
    ...lines.slice(0, Number(place[1]) - 1),
    line.splice(0, Number(place[2]) - 1).join(""),
  ].join("\n");
  const token = /^(\w+|.)/u.exec(line.join(""))?.[0] ?? " ";
  const after = byId("rules").value.slice(before.length + token.length);
  byId("rules-marks").replaceChildren(before, element("mark", {}, token), after, "\n\n");
  byId("rules-panel").open = true;
  scrollMarks();
}

export function scrollMarks() {
  byId("rules-marks").scrollTo(byId("rules").scrollLeft, byId("rules").scrollTop);
}
