// Elements are built from strings as text, never as markup: users' text must stay text.
import { language, tr } from "./words.js";

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
export function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * An element of index.html. Its type has the properties of every kind that the page uses.
 * @param {string} id
 */
export function byId(id) {
  return /** @type {HTMLInputElement & HTMLDetailsElement & HTMLDialogElement} */ (
    document.getElementById(id)
  );
}

/**
 * @param {string} text
 * @param {() => unknown} onclick
 */
export const button = (text, onclick) =>
  element("button", { type: "button", className: "small", onclick }, text);

/** @param {...(Node | string)} children */
export const quiet = (...children) => element("p", { className: "quiet" }, ...children);

/**
 * A paragraph for each line that is not empty.
 * @param {string} text
 */
export const lineParagraphs = (text) =>
  (text.match(/[^\n]+/g) ?? []).map((line) => element("p", {}, line.trim()));

/** @param {string[] | undefined} notes */
export const notesOf = (notes = []) => notes.map((text) => quiet(tr("Note: {}", text)));

/** @param {number} count */
export const upTo = (count) => [...Array(count).keys()];

/**
 * The solver's text has lines of prose, which may flow, and indented lines, whose columns must stay.
 * @param {string} text
 */
export function paragraphs(text) {
  const runs = text.match(/(^ .*\n?)+|(^\S.*\n?)+/gm) ?? [];
  return runs.map((run) =>
    run.startsWith(" ")
      ? element("pre", { className: "columns-kept", tabIndex: 0 }, run.replace(/^ {2}/gm, ""))
      : element("p", {}, run.replaceAll("\n", language === "zh" ? "" : " ")),
  );
}

/**
 * Shows an error message at a field. An empty message clears it.
 * @param {string} id
 */
export function markField(id, message = "") {
  byId(id).setAttribute("aria-invalid", String(message !== ""));
  byId(`${id}-error`).textContent = message;
}

/**
 * On a phone the form fills the screen, so the result would be out of sight below it.
 * @param {string} id
 */
export function bringIntoView(id) {
  const { top, bottom } = byId(id).getBoundingClientRect();
  if (matchMedia("(max-width: 52rem)").matches && top > 0 && bottom > innerHeight - 100)
    byId(id).scrollIntoView();
}

/** @param {string} text */
export function shortened(text) {
  const brief = text.replace(/\d{41,}/g, (digits) =>
    tr("{}…{} ({} digits)", digits.slice(0, 12), digits.slice(-12), digits.length),
  );
  return brief.length > 300 ? `${brief.slice(0, 200)}…` : brief;
}
