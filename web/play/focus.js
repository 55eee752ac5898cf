// A group of buttons is one stop for Tab, and the arrow keys go to the nearest in their direction.

/** @type {Record<string, [number, number]>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Element} thing */
function middleOf(thing) {
  const { x, y, width, height } = thing.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

/** @param {HTMLElement} group */
const buttonsIn = (group) =>
  /** @type {HTMLButtonElement[]} */ ([...group.querySelectorAll("button:enabled")]);

/**
 * @param {HTMLElement} group
 * @param {number[]} from
 * @param {(right: number, down: number) => number} cost Infinity rules a button out.
 */
function nearest(group, [x, y], cost) {
  let [best, least] = [/** @type {HTMLButtonElement | undefined} */ (undefined), Infinity];
  for (const candidate of buttonsIn(group)) {
    const [ownX, ownY] = middleOf(candidate);
    const own = cost(ownX - x, ownY - y);
    if (own < least) [best, least] = [candidate, own];
  }
  return best;
}

/**
 * @param {HTMLElement} group
 * @param {Element | undefined} stop
 */
export function setTabStop(group, stop = buttonsIn(group)[0]) {
  for (const other of buttonsIn(group)) other.tabIndex = other === stop ? 0 : -1;
}

/** @param {HTMLElement} group */
export function roveIn(group) {
  group.addEventListener("focusin", ({ target }) => setTabStop(group, /** @type {Element} */ (target)));
  group.addEventListener("keydown", (event) => {
    const direction = DIRECTIONS[event.key];
    if (!direction || event.altKey) return;
    event.preventDefault();
    const [x, y] = direction;
    nearest(group, middleOf(/** @type {Element} */ (event.target)), (right, down) => {
      const ahead = right * x + down * y;
      return ahead > 2 ? ahead + 4 * Math.abs(right * y + down * x) : Infinity;
    })?.focus();
  });
}

/** @type {{groups: HTMLElement[], place: number[]} | undefined} Where the focus was when its button went. */
let lostFocus;

/**
 * Runs `redraw`. If that takes the focused button away, the nearest new one gets the focus. While there is none,
 * it waits at `refuge`.
 * @param {HTMLElement[]} groups
 * @param {HTMLElement} refuge
 * @param {() => void} redraw
 */
export function keepingFocus(groups, refuge, redraw) {
  const focused = document.activeElement;
  const home = groups.find((group) => group.contains(focused));
  if (home && focused) lostFocus = { groups: [home, ...groups], place: middleOf(focused) };
  else if (focused !== refuge) lostFocus = undefined;
  redraw();
  for (const group of groups) setTabStop(group);
  if (!lostFocus) return;
  const { place } = lostFocus;
  const found = lostFocus.groups
    .filter((group) => group.offsetParent && !group.closest("details:not([open])"))
    .map((group) => nearest(group, place, Math.hypot));
  (found.find(Boolean) ?? refuge).focus({ preventScroll: true });
}
