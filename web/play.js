// A game against the solver.
import { Cancelled, post } from "./api.js";
import { drawBoard } from "./boards.js";
import { byId, element, explanation } from "./dom.js";
import { sharedKeys, showError, showNotes, toUrl } from "./setup.js";

/**
 * @typedef {import("./boards.js").Move} Move
 * @typedef {{position: string, winner: string, score: string | null, explanation: string, boards: import("./boards.js").Board[], has_more_moves: boolean, moves: Move[], best?: Move, notes?: string[]}} Turn
 * @typedef {{turn: Turn, isYours: boolean, cameBy?: Move}} Step
 * @typedef {{setup: import("./setup.js").Setup, steps: Step[], isWaiting: boolean}} Game
 */

const SOLVER_PAUSE_MS = 450;

/** @type {Game | undefined} */
let game;
/** @type {Map<HTMLButtonElement, Move[]>} */
const controls = new Map();

export function leaveGame() {
  game = undefined;
}

/** @param {import("./setup.js").Setup} setup */
export function startGame(setup) {
  game = { setup, steps: [], isWaiting: false };
  for (const id of ["status", "news", "boards", "choices", "moves", "why", "log"]) byId(id).replaceChildren();
  byId("moves-panel").open = false;
  advance(game, undefined);
}

/**
 * Makes your move, or else the opening, and the solver's reply. If either fails, neither stands.
 * @param {Game} own
 * @param {Move | undefined} move
 */
async function advance(own, move) {
  const stepCount = own.steps.length;
  const hadFocus = document.activeElement?.closest("#boards, .moves") != null;
  const step = async (/** @type {Move | undefined} */ cameBy, /** @type {boolean} */ isYours) => {
    /** @type {Turn} */
    const turn = await post("page/turn", {
      position: cameBy?.to ?? own.setup.position,
      ...sharedKeys(own.setup),
    });
    if (!cameBy && own === game) showNotes(turn.notes);
    own.steps.push({ turn, isYours, cameBy });
    return turn;
  };
  let failure;
  own.isWaiting = true;
  try {
    const isYours = !move && own.setup.first !== "solver";
    const { best } = await step(move, isYours);
    if (!isYours && best && own === game) {
      draw(own);
      await new Promise((resolve) => setTimeout(resolve, SOLVER_PAUSE_MS));
      await step(best, true);
    }
  } catch (error) {
    own.steps.length = stepCount;
    failure = error;
  }
  own.isWaiting = false;
  if (own !== game) return;
  draw(own);
  if (failure instanceof Cancelled) byId("news").textContent = failure.message;
  else if (failure) showError(failure);
  if (hadFocus)
    ([...controls.keys()].find((control) => control.checkVisibility()) ?? byId("undo")).focus({
      preventScroll: true,
    });
}

/**
 * @param {string} className
 * @param {string} label
 * @param {Move[]} moves
 */
function control(className, label, moves) {
  const title = moves.length === 1 ? moves[0].text : "";
  const button = element("button", {
    type: "button",
    className,
    title,
    ariaLabel: label,
    disabled: moves.length === 0,
  });
  button.onclick = () => {
    if (!game || game.isWaiting) return;
    if (moves.length === 1) return advance(game, moves[0]);
    byId("choices").replaceChildren(...moves.map(moveButton));
    byId("choices").querySelector("button")?.focus();
  };
  if (moves.length > 0) controls.set(button, moves);
  return button;
}

/** @param {Move} move */
function moveButton(move) {
  const button = control("", move.text, [move]);
  button.append(move.text);
  return button;
}

/** @param {Step[]} steps */
function headline(steps) {
  const { turn, isYours } = steps[steps.length - 1];
  const lead = steps.reduce(
    (sum, step) => sum + BigInt(step.cameBy?.gain ?? 0) * (step.isYours ? -1n : 1n),
    0n,
  );
  const score = turn.score === null ? "" : ` Your lead: ${lead}.`;
  if (turn.best) return (isYours ? "Your move." : "nimber's move.") + score;
  if (turn.score !== null && lead === 0n) return "A draw.";
  const youWin = turn.score === null ? (turn.winner === "first") === isYours : lead > 0n;
  return (youWin ? "You win!" : "nimber wins.") + score;
}

/** @param {Step} step */
function logEntry({ isYours, cameBy }) {
  const name = element("b", {}, isYours ? "nimber: " : "You: ");
  return element("li", { className: isYours ? "by-solver" : "by-you" }, name, cameBy?.text ?? "");
}

/** @param {Step[]} steps */
const lastOwnTurn = (steps) => steps.findLastIndex((step, i) => step.isYours && i < steps.length - 1);

/** @param {Game} own */
function draw({ setup, steps, isWaiting }) {
  byId("undo").disabled = byId("hint").disabled = true;
  if (steps.length === 0) return;
  const { turn, isYours, cameBy } = steps[steps.length - 1];
  const moves = isYours ? turn.moves : [];
  controls.clear();
  const boards = turn.boards.map((board, part) => {
    const inPart = moves.filter((move) => move.part === part && move.board.shape === board.shape);
    return drawBoard({
      board,
      start: steps[0].turn.boards[part],
      moves: inPart,
      isYourTurn: isYours,
      control,
    });
  });
  const onBoards = new Set([...controls.values()].flat());
  byId("boards").replaceChildren(...boards);
  byId("choices").replaceChildren();
  byId("moves").replaceChildren(...moves.map(moveButton));
  if (onBoards.size < moves.length) byId("moves-panel").open = true;
  byId("far-move").hidden = !isYours || !turn.has_more_moves;

  byId("status").textContent = headline(steps);
  const goal =
    turn.score !== null ? "The higher score wins." : `Who cannot move ${setup.misere ? "wins" : "loses"}.`;
  byId("news").textContent = cameBy ? logEntry(steps[steps.length - 1]).textContent : goal;
  byId("why").replaceChildren(...explanation(turn.explanation));
  byId("log").replaceChildren(...steps.slice(1).map(logEntry));
  byId("hint").disabled = moves.length === 0;
  byId("undo").disabled = isWaiting || lastOwnTurn(steps) < 0;
  if (isYours) history.replaceState(null, "", toUrl({ ...setup, position: turn.position, first: "you" }));
}

byId("undo").onclick = () => {
  if (!game || game.isWaiting) return;
  game.steps.length = lastOwnTurn(game.steps) + 1;
  draw(game);
};

byId("hint").onclick = () => {
  const turn = game?.steps.at(-1)?.turn;
  if (!turn?.best) return;
  const outlook = {
    first: "You can win",
    second: "Every move loses against best play. Try",
    draw: "You can hold a draw",
  }[turn.winner];
  byId("news").textContent = `${turn.score === null ? outlook : "The best move"}: ${turn.best.text}`;
  for (const [button, moves] of controls) {
    button.classList.toggle(
      "hinted",
      moves.some((move) => move.text === turn.best?.text),
    );
  }
};

byId("far-move").onsubmit = async (event) => {
  event.preventDefault();
  const own = game;
  if (!own || own.isWaiting) return;
  try {
    const position = own.steps.at(-1)?.turn.position;
    const move = await post("page/move", {
      position,
      move: byId("typed-move").value,
      ...sharedKeys(own.setup),
    });
    if (own === game && !own.isWaiting) advance(own, move);
  } catch (error) {
    byId("news").textContent = /** @type {Error} */ (error).message;
  }
};

byId("boards").onkeydown = (event) => {
  const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const buttons = [...byId("boards").querySelectorAll("button")].filter((button) => !button.disabled);
  buttons.at((buttons.findIndex((button) => button === event.target) + step) % buttons.length)?.focus();
};
