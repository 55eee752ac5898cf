// Values in the browser's storage. The browser may refuse storage, and the page then works without it.

/**
 * @param {"localStorage" | "sessionStorage"} store For all visits, or for this tab.
 * @param {string} name
 */
export function kept(store, name) {
  const key = `nimber.1.${name}`;
  return {
    /** @returns {any} */
    get() {
      try {
        return JSON.parse(window[store].getItem(key) ?? "null");
      } catch {
        return null;
      }
    },
    /** @param {unknown} value */
    set(value) {
      try {
        window[store].setItem(key, JSON.stringify(value));
      } catch {
        // The page still has the value. Only the stored copy is missing.
      }
    },
  };
}
