// The automaton of a proof, as a picture that stands alone.
import { shape } from "../dom.js";
import { bends, curve, layers } from "../layout.js";

/**
 * @typedef {{accepts: boolean, arrows: Record<string, string[]>}} State
 * @typedef {{base: string, tracks: string[], states: State[]}} Automaton
 */

const RADIUS = 17;
const LETTER = 7.3;
const LINE = 13;

/**
 * Several columns of digits go on lines of about the same length.
 * @param {string[]} columns
 */
function linesOf(columns) {
  const perLine = Math.max(3, Math.ceil(Math.sqrt(columns.length)));
  return columns.flatMap((_, i) => (i % perLine === 0 ? [columns.slice(i, i + perLine).join(" ")] : []));
}

/**
 * @param {string} title
 * @param {Automaton} automaton
 */
export function automatonSvg(title, { states }) {
  const edges = states.flatMap(({ arrows }, from) =>
    Object.entries(arrows).map(([to, columns]) => ({ from: String(from), to, lines: linesOf(columns) })),
  );
  const names = states.map((_, state) => String(state));
  const { place } = layers(names, edges, true);
  const widest = LETTER * Math.max(0, ...edges.flatMap(({ lines }) => lines.map((line) => line.length)));
  const tallest = LINE * Math.max(0, ...edges.map(({ lines }) => lines.length));
  const points = names.map((name) => ({
    x: place(name).lane * (120 + widest),
    y: place(name).depth * (90 + tallest),
  }));
  /** @type {[import("../layout.js").Point, import("../layout.js").Point][]} */
  const ends = edges.map(({ from, to }) => [points[Number(from)], points[Number(to)]]);
  const curves = bends(ends, points, RADIUS + widest / 5).map((bend, i) => curve(...ends[i], bend, RADIUS));
  const labels = curves.map(({ middle: { x, y } }, i) =>
    edges[i].from === edges[i].to ? { x: x + 8 + widest / 2, y: y - 6 } : { x, y },
  );

  const xs = [...points, ...labels].map(({ x }) => x);
  const ys = [...points, ...labels].map(({ y }) => y);
  const [left, top] = [Math.min(-30, ...xs) - widest / 2 - 30, Math.min(...ys) - tallest / 2 - 30];
  const [width, height] = [
    Math.max(...xs) + widest / 2 + 30 - left,
    Math.max(...ys) + tallest / 2 + 30 - top,
  ].map(Math.ceil);
  const start = curve({ x: points[0].x - 60, y: 0 }, points[0], 0, RADIUS);
  const arrow = (/** @type {typeof start} */ { path, head }) => [
    shape("path", { d: path, fill: "none", stroke: "#555" }),
    shape("path", { d: head, fill: "#555" }),
  ];
  const halo = { fill: "#0b5a96", stroke: "#fff", "stroke-width": 5, "paint-order": "stroke" };
  const drawState = (/** @type {import("../layout.js").Point} */ { x, y }, /** @type {number} */ state) => {
    const { accepts } = states[state];
    const circle = (/** @type {number} */ r) =>
      shape("circle", { cx: x, cy: y, r, fill: accepts ? "#fbe6bd" : "#fff", stroke: "#222" });
    const radii = accepts ? [RADIUS, RADIUS - 4] : [RADIUS];
    return [...radii.map(circle), shape("text", { x, y: y + 4 }, String(state))];
  };
  const drawLabel = (/** @type {{lines: string[]}} */ { lines }, /** @type {number} */ edge) => {
    const { x, y } = labels[edge];
    return lines.map((line, row) =>
      shape("text", { x, y: y + 4 + LINE * (row - (lines.length - 1) / 2), ...halo }, line),
    );
  };
  const font = { "font-family": "monospace", "font-size": 12, "text-anchor": "middle" };
  const svg = shape(
    "svg",
    { width, height, viewBox: `${left} ${top} ${width} ${height}`, ...font },
    shape("title", {}, title),
    shape("rect", { x: left, y: top, width, height, fill: "#fff" }),
    ...[start, ...curves].flatMap(arrow),
    ...points.flatMap(drawState),
    ...edges.flatMap(drawLabel),
  );
  return new XMLSerializer().serializeToString(svg);
}
