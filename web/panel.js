// A card with a title, whose content comes from the solver.
import { inOneLine, latestOnly } from "./api.js";
import { button, byId, quiet } from "./dom.js";
import { tr } from "./words.js";

export class Panel {
  #next = latestOnly();
  /** The question whose answer is shown, or is on its way. */
  #question = "";
  isWaiting = false;

  /** @param {string} id */
  constructor(id) {
    this.card = byId(id);
    this.title = /** @type {HTMLElement} */ (this.card.querySelector("h2"));
    this.content = /** @type {HTMLElement} */ (this.card.lastElementChild);
    this.content.tabIndex = -1;
  }

  /** @param {Node[]} nodes */
  #put(nodes) {
    if (this.content.contains(document.activeElement)) this.content.focus({ preventScroll: true });
    this.content.replaceChildren(...nodes);
  }

  /**
   * @param {string} title
   * @param {unknown} question The same one is not asked twice.
   * @param {(signal: AbortSignal) => Promise<Node[]>} answer
   */
  async show(title, question, answer) {
    this.card.hidden = false;
    this.title.textContent = title;
    if (JSON.stringify(question) === this.#question) return;
    this.#question = JSON.stringify(question);
    this.isWaiting = true;
    const signal = this.#next();
    this.#put([quiet(tr("Working…"))]);
    const again = () => {
      this.#question = "";
      this.show(title, question, answer);
    };
    const nodes = await answer(signal).catch((error) => [
      quiet(inOneLine(error), " ", button(tr("Try again"), again)),
    ]);
    if (signal.aborted) return;
    this.isWaiting = false;
    this.#put(nodes);
  }

  /** Cancels a pending question. An answer that has already come is kept. */
  stop() {
    if (this.isWaiting) this.#question = "";
    this.isWaiting = false;
    this.#next();
  }

  clear() {
    this.#question = "";
    this.#next();
    this.#put([]);
  }

  hide() {
    this.stop();
    this.card.hidden = true;
  }
}
