// Places the vertices of a small graph in layers, and bends the edges that would hide each other.

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {{from: string, to: string}} Edge
 */

/**
 * A tree of shortest paths from the first vertex of each component. Each leaf has a lane, and a parent stands
 * in the middle of its children.
 * @param {string[]} vertices
 * @param {Edge[]} edges
 * @param {boolean} isDirected Then the tree follows the arrows.
 */
export function layers(vertices, edges, isDirected) {
  /** @type {Map<string, {depth: number, lane: number, children: string[]}>} */
  const places = new Map();
  let lanes = 0;
  const place = (/** @type {string} */ vertex) =>
    /** @type {NonNullable<ReturnType<typeof places.get>>} */ (places.get(vertex));
  /** @type {(vertex: string) => number} */
  const spread = (vertex) => {
    const taken = place(vertex).children.map(spread);
    return (place(vertex).lane = taken.length === 0 ? lanes++ : (taken[0] + taken[taken.length - 1]) / 2);
  };
  for (const root of vertices) {
    if (places.has(root)) continue;
    places.set(root, { depth: 0, lane: 0, children: [] });
    for (const queue = [root]; queue.length > 0;) {
      const vertex = /** @type {string} */ (queue.shift());
      for (const { from, to } of edges) {
        const next = from === vertex ? to : to === vertex && !isDirected ? from : vertex;
        if (places.has(next)) continue;
        places.set(next, { depth: place(vertex).depth + 1, lane: 0, children: [] });
        place(vertex).children.push(next);
        queue.push(next);
      }
    }
    spread(root);
  }
  return { place, lanes, depths: 1 + Math.max(0, ...[...places.values()].map(({ depth }) => depth)) };
}

/**
 * @param {Point} a
 * @param {Point} b
 * @param {number} length
 */
function towards(a, b, length) {
  const share = length / (Math.hypot(b.x - a.x, b.y - a.y) || 1);
  return { x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share };
}

/**
 * The path of an edge, which stops short of its vertices, with its middle and the head of its arrow.
 * @param {Point} a
 * @param {Point} b
 * @param {number} bend How far the middle lies to the side. For a loop, how large it is.
 * @param {number} radius
 */
export function curve(a, b, bend, radius) {
  const length = Math.hypot(b.x - a.x, b.y - a.y);
  const side = { x: ((b.y - a.y) * bend) / length, y: ((a.x - b.x) * bend) / length };
  const middle =
    length === 0
      ? { x: a.x + 0.75 * bend, y: a.y - 0.75 * bend }
      : { x: (a.x + b.x) / 2 + side.x, y: (a.y + b.y) / 2 + side.y };
  const pull = { x: middle.x + side.x, y: middle.y + side.y };
  const [first, last] =
    length === 0
      ? [
          { x: a.x, y: a.y - 1.8 * bend },
          { x: a.x + 1.8 * bend, y: a.y },
        ]
      : [pull, pull];
  const [start, end] = [towards(a, first, radius), towards(b, last, radius)];
  const back = towards(end, last, 9);
  const wing = { x: 0.45 * (back.y - end.y), y: 0.45 * (end.x - back.x) };
  const text = (/** @type {Point[]} */ ...points) =>
    points.map(({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`).join(" ");
  return {
    path: `M${text(start)}${length === 0 ? `C${text(first, last, end)}` : `Q${text(pull, end)}`}`,
    head: `M${text(end, { x: back.x + wing.x, y: back.y + wing.y }, { x: back.x - wing.x, y: back.y - wing.y })}z`,
    middle,
  };
}

/**
 * For each edge, the least bend that keeps it clear of other vertices, and of the edges between the same two.
 * @param {[Point, Point][]} ends
 * @param {Point[]} points
 * @param {number} radius
 */
export function bends(ends, points, radius) {
  const step = 1.5 * radius;
  const gap = (/** @type {Point} */ a, /** @type {Point} */ b) => Math.hypot(a.x - b.x, a.y - b.y);
  /** @type {Point[]} */
  const middles = [];
  return ends.map(([a, b]) => {
    const isLoop = gap(a, b) === 0;
    const isCrossed = points.some(
      (point) => gap(a, point) > 0 && gap(b, point) > 0 && gap(a, point) + gap(point, b) < gap(a, b) + 6,
    );
    const hasTwin =
      ends.filter(([c, d]) => gap(a, c) + gap(b, d) === 0 || gap(a, d) + gap(b, c) === 0).length > 1;
    const tries = isLoop
      ? [1.4, 2.4, 3.4]
      : isCrossed
        ? [1.4, -1.4, 2.4, -2.4]
        : hasTwin
          ? [0.7, -0.7, 1.7, -1.7, 2.7]
          : [0, 1, -1, 2];
    const middleOf = (/** @type {number} */ steps) => curve(a, b, steps * step, radius).middle;
    const steps =
      tries.find((steps) =>
        [...middles, ...points].every((other) => gap(other, middleOf(steps)) >= 0.9 * step),
      ) ?? tries[0];
    middles.push(middleOf(steps));
    return steps * step;
  });
}
