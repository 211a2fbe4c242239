import { addSvg, clamp, d3, place, setAttributes } from "/@starter/kit.js";

/**
 * @typedef {{x: number, y: number, value: number}} Point
 * @typedef {object} Trace
 * @property {string} color
 * @property {Point[][]} runs Stretches of points with no gap between them.
 * @typedef {Point & {opacity: number}} Tip
 */

const MAX_MARKED_POINTS = 26;
/** A tip fades over this many pixels where its line starts or breaks off. */
const FADE_DISTANCE = 36;

/**
 * Splits a series where a value is null. A step for which it has no row is simply passed over.
 * @param {import("/@starter/series.js").Series["values"]} values
 * @param {number[]} xs
 * @param {(value: number) => number} y
 */
export function runsOf(values, xs, y) {
  /** @type {Point[][]} */
  const runs = [[]];
  for (const [index, value] of values.entries()) {
    if (value === null) runs.push([]);
    else if (value !== undefined) runs[runs.length - 1].push({ x: xs[index], y: y(value), value });
  }
  return runs.filter((run) => run.length > 0);
}

/**
 * The point of a line that is nearest to the cursor. It fades in a gap, and stays at the end.
 * @param {Trace} trace
 * @param {number} cursor
 * @returns {Tip}
 */
export function tipAt({ runs }, cursor) {
  /** @param {Point[]} run */
  const nearestX = (run) => clamp(cursor, run[0].x, run[run.length - 1].x);
  const run = d3.least(runs, (one) => Math.abs(nearestX(one) - cursor)) ?? runs[0];
  const x = nearestX(run);
  const index = d3.bisector((/** @type {Point} */ point) => point.x).right(run, x) - 1;
  const from = run[index];
  const to = run[index + 1] ?? from;
  const share = to === from ? 0 : (x - from.x) / (to.x - from.x);
  const ended = run === runs.at(-1) && cursor >= x;
  return {
    x,
    y: from.y + (to.y - from.y) * share,
    value: from.value + (to.value - from.value) * share,
    opacity: ended ? 1 : Math.max(0, 1 - Math.abs(x - cursor) / FADE_DISTANCE),
  };
}

/**
 * Lines that are drawn as far as a cursor, each led by a dot.
 * @param {Trace[]} traces Frontmost first.
 * @param {number} [baseline] The height from which to shade the area under the lines.
 */
export function addLines(traces, baseline) {
  const svg = place(addSvg(document.body, "svg"), {
    left: 0,
    top: 0,
    width: htmlVideo.width,
    height: htmlVideo.height,
  });
  const longest = d3.max(traces, (trace) => trace.runs.flat().length) ?? 0;
  const weight = longest > 120 ? 3.5 : traces.length > 3 ? 5 : 7;
  const marked = longest <= MAX_MARKED_POINTS && traces.length === 1;
  const line = d3.line(
    (/** @type {Point} */ point) => point.x,
    (point) => point.y,
  );
  const area = d3.area(
    (/** @type {Point} */ point) => point.x,
    baseline ?? 0,
    (point) => point.y,
  );

  const drawn = traces.map((trace) => {
    const { color, runs } = trace;
    const group = addSvg(svg, "g", { fill: color });
    svg.prepend(group);
    const wash =
      baseline === undefined ? undefined : addSvg(group, "path", { "fill-opacity": 0.13 });
    const path = addSvg(group, "path", { class: "line", stroke: color, "stroke-width": weight });
    // A point between two gaps has no line to show it.
    const markers = runs
      .flatMap((run) => (marked || run.length === 1 ? run : []))
      .map(({ x, y }) => ({
        x,
        dot: addSvg(group, "circle", {
          class: marked ? "marker" : "",
          cx: x,
          cy: y,
          "stroke-width": 3,
        }),
      }));
    const head = addSvg(group, "circle", { class: "marker", "stroke-width": 4 });
    return { runs, wash, path, markers, head };
  });

  /** @type {(cursor: number, tips: Tip[], shown: number) => void} */
  return (cursor, tips, shown) => {
    for (const [index, { runs, wash, path, markers, head }] of drawn.entries()) {
      const tip = tips[index];
      const passed = runs
        .filter((run) => run[0].x < cursor)
        .map((run) =>
          run[run.length - 1].x > cursor ? [...run.filter((point) => point.x < cursor), tip] : run,
        );
      setAttributes(path, { d: passed.map((run) => line(run)).join("") });
      if (wash) setAttributes(wash, { d: passed.map((run) => area(run)).join("") });
      for (const { x, dot } of markers) setAttributes(dot, { r: x < cursor ? weight + 2 : 0 });
      setAttributes(head, { cx: tip.x, cy: tip.y, r: (weight + 7) * tip.opacity * shown });
    }
  };
}
