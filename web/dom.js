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

/** @param {string} text */
export function shortened(text) {
  return text.replace(
    /\d{41,}/g,
    (digits) => `${digits.slice(0, 12)}…${digits.slice(-12)} (${digits.length} digits)`,
  );
}
