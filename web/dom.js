// Elements are built from strings as text, never as markup: users' text must stay text.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * An element of index.html. Its type has the properties of every kind that the page uses.
 * @param {string} id
 */
export function byId(id) {
  return /** @type {HTMLInputElement & HTMLDetailsElement} */ (document.getElementById(id));
}

/**
 * An explanation has lines of prose, which may flow, and indented lines, whose columns must stay.
 * @param {string} text
 */
export function explanation(text) {
  const runs = text.match(/(^ .*\n?)+|(^\S.*\n?)+/gm) ?? [];
  return runs.map((run) =>
    run.startsWith(" ") ? element("pre", { className: "columns-kept" }, run) : element("p", {}, run),
  );
}

/** @param {string} text */
export function shortened(text) {
  return text.replace(
    /\d{41,}/g,
    (digits) => `${digits.slice(0, 12)}…${digits.slice(-12)} (${digits.length} digits)`,
  );
}
