// Graphs and Hackenbush. The layout is that of the start, so that nothing jumps as edges go.
import { element, quiet, shape } from "../dom.js";
import { bends, curve, layers } from "../layout.js";
import { tr } from "../words.js";

/**
 * @typedef {import("./boards.js").Diagram} Diagram
 * @typedef {import("../layout.js").Point} Point
 */

const RADIUS = 17;
const MARGIN = 44;

/**
 * A bush grows upwards. Another graph lies on its side if there is room.
 * @param {Diagram} whole
 * @param {number} room
 */
function plan({ kind, vertices, edges, marked }, room) {
  const unentered = vertices.filter((vertex) => edges.every(({ to }) => to !== vertex));
  const roots = { bush: marked, arrows: unentered, lines: [] }[kind];
  const { place, lanes, depths } = layers([...roots, ...vertices], edges, kind === "arrows");
  const isSideways = kind !== "bush" && depths > lanes && 80 * (depths - 1) + 2 * MARGIN <= room;
  const [across, along] = isSideways ? [depths, lanes] : [lanes, depths];
  const pitch = Math.max(52, Math.min(96, (room - 2 * MARGIN) / Math.max(across - 1, 1)));
  const [width, height] = [pitch * (across - 1) + 2 * MARGIN, 72 * (along - 1) + 2 * MARGIN];
  const pointOf = (/** @type {string} */ vertex) => {
    const { lane, depth } = place(vertex);
    const y = MARGIN + 72 * (isSideways ? lane : depth);
    return { x: MARGIN + pitch * (isSideways ? depth : lane), y: kind === "bush" ? height - y : y };
  };
  // The ground is a line, and each edge leaves it below its other end.
  const endOf = (/** @type {string} */ vertex, /** @type {string} */ other) =>
    kind === "bush" && vertex === marked[0] ? { x: pointOf(other).x, y: height - MARGIN } : pointOf(vertex);
  const ends = edges.map(
    ({ from, to }) => /** @type {[Point, Point]} */ ([endOf(from, to), endOf(to, from)]),
  );
  const bent = bends(ends, vertices.map(pointOf), RADIUS);
  const curves = ends.map(([a, b], i) => curve(a, b, bent[i], kind === "bush" ? 0 : RADIUS + 1));
  return { width, height, pointOf, curves };
}

/**
 * For each edge of `whole`, whether `part` still has it.
 * @param {Diagram} whole
 * @param {Diagram} part
 */
function standing(whole, part) {
  const left = part.edges.map((edge) => JSON.stringify(edge));
  return whole.edges.map((edge) => {
    const at = left.indexOf(JSON.stringify(edge));
    return at >= 0 && left.splice(at, 1).length > 0;
  });
}

/** @param {import("./boards.js").Scene} scene */
export function diagram({ board, start, before, log, width: room, spot }) {
  const now = board.diagram;
  const whole = start.shape === "diagram" ? start.diagram : now;
  const { width, height, pointOf, curves } = plan(whole, room - 16);
  const lines = shape("svg", { width, height, "aria-hidden": "true" });
  const picture = element("div", { className: `diagram ${whole.kind}` }, lines);
  const put = (/** @type {HTMLElement} */ thing, /** @type {Point} */ { x, y }) => {
    Object.assign(thing.style, { left: `${x}px`, top: `${y}px` });
    picture.append(thing);
  };
  const isBush = whole.kind === "bush";
  if (isBush) lines.append(shape("path", { class: "ground", d: `M8 ${height - MARGIN}H${width - 8}` }));

  const [stands, stood] = [standing(whole, now), standing(whole, before.diagram)];
  whole.edges.forEach(({ from, to, owner }, i) => {
    if (!stands[i] && !stood[i]) return;
    const line = shape("path", { class: stands[i] ? `edge ${owner}` : "edge last", d: curves[i].path });
    lines.append(line);
    if (whole.kind === "arrows") lines.append(shape("path", { class: "head", d: curves[i].head }));
    if (!isBush || !stands[i]) return;
    const [suffix, letter, name] = {
      left: [",1", "L", tr("Left’s edge {}-{}", from, to)],
      right: [",2", "R", tr("Right’s edge {}-{}", from, to)],
    }[owner] ?? ["", "", tr("edge {}-{}", from, to)];
    const cut = spot(`${from},${to}${suffix}`, `cut ${owner}`, name);
    cut.append(letter);
    line.addEventListener("click", () => cut.click());
    put(cut, curves[i].middle);
  });

  for (const vertex of whole.vertices) {
    const isThere = now.vertices.includes(vertex) || (whole.kind === "arrows" && whole.edges.length > 0);
    if (isBush) {
      if (isThere && vertex !== whole.marked[0])
        put(element("span", { className: "joint" }, vertex), pointOf(vertex));
    } else if (isThere || before.diagram.vertices.includes(vertex)) {
      const tokens = now.marked.filter((other) => other === vertex).length;
      const name = tokens > 0 ? tr("vertex {}, tokens: {}", vertex, tokens) : tr("vertex {}", vertex);
      const node = spot(vertex, "vertex", name);
      node.append(vertex, tokens > 1 ? element("sup", {}, `×${tokens}`) : "");
      node.classList.toggle("token", tokens > 0);
      node.classList.toggle("gone", !isThere);
      const wasMoved = !isThere || (log.at(-1)?.spots.includes(vertex) ?? false);
      node.classList.toggle("last", before !== board && wasMoved);
      put(node, pointOf(vertex));
    }
  }
  const how = {
    arrows: tr("Click a token, and the vertex to move it to."),
    lines: tr("Click a vertex."),
    bush: tr("Click the edge to cut."),
  }[whole.kind];
  return [element("div", { className: "wide-board" }, picture), quiet(how)];
}
