import { byAspect, d3, inset, sizesFrom, tallestText, widestText } from "/@starter/kit.js";

/**
 * @import { Box } from "/@starter/layout.js"
 * @import { Chart } from "./chart.js"
 */

const MAX_TEXT_SIZE = byAspect({ landscape: 38, portrait: 38, square: 32 });
const MAX_THICKNESS = byAspect({ landscape: 92, portrait: 76, square: 76 });
const LABEL_SHARE = byAspect({ landscape: 0.36, portrait: 0.42, square: 0.42 });
/** Portrait has height to spare and no width, so there labels would rather sit above the bars. */
const PREFERS_ABOVE = byAspect({ landscape: false, portrait: true, square: false });
/** How much larger the text must be for labels to leave their preferred place. */
const SWITCH_GAIN = 1.35;
const GAP = 18;

/**
 * @param {Box} box
 * @param {Chart} chart
 * @param {number} size
 * @param {boolean} above Whether labels sit above their bars, not beside them.
 * @returns {import("./plan.js").Plan | undefined}
 */
function planRowsAt(box, { labels, slots, valueTexts, domain, sides }, size, above) {
  const labelWidth = above
    ? box.width
    : Math.min(widestText(labels, "label", size), box.width * LABEL_SHARE);
  const labelHeight = tallestText(labels, "label breakable", size, labelWidth);
  const heading = above ? labelHeight + size * 0.25 : 0;
  const room = box.height / labels.length;
  const gap = Math.max(room * (slots > 1 || above ? 0.18 : 0.22), 6);
  const slotHeight = Math.min((room - gap - heading) / slots, MAX_THICKNESS);
  const valueRoom = widestText(valueTexts, "value display figure", size) + GAP;
  const plot = inset(box, {
    left: (above ? 0 : labelWidth + GAP) + (sides.negative ? valueRoom : 0),
    right: sides.positive ? valueRoom : 0,
  });
  const fits =
    slotHeight >= size * (slots > 1 || size > 26 ? 1.1 : 0.9) &&
    labelHeight <= room - size * (labelHeight > size * 2 ? 0.8 : 0.3) &&
    plot.width >= box.width * 0.3;
  if (!fits) return undefined;

  const groupHeight = slotHeight * slots;
  const contentHeight = above ? heading + groupHeight : Math.max(labelHeight, groupHeight);
  const pitch = Math.min(room, contentHeight + MAX_THICKNESS * 0.7);
  const top = box.top + (box.height - pitch * labels.length) / 2;
  const thickness = slots > 1 ? slotHeight * 0.9 : slotHeight;
  const x = d3.scaleLinear(domain, [plot.left, plot.left + plot.width]);
  /** @param {number} group */
  const barsTopOf = (group) => top + pitch * group + (pitch + heading - groupHeight) / 2;
  const baseline = { left: x(0) - 1, width: 2 };
  return {
    className: above ? "rows above" : "rows beside",
    labelSize: size,
    valueSize: size,
    labelBoxes: labels.map((_, group) => ({
      left: box.left,
      top: barsTopOf(group) + (above ? -heading : (groupHeight - labelHeight) / 2),
      width: labelWidth,
      height: labelHeight,
    })),
    // One long line would run through labels that sit above the bars.
    baselines: above
      ? labels.map((_, group) => ({ ...baseline, top: barsTopOf(group), height: groupHeight }))
      : [{ ...baseline, top, height: pitch * labels.length }],
    locate(bar, value) {
      const y = barsTopOf(bar.group) + (bar.slot + 0.5) * slotHeight;
      return {
        box: {
          left: Math.min(x(0), x(value)),
          top: y - thickness / 2,
          width: Math.abs(x(value) - x(0)),
          height: thickness,
        },
        tip: { x: x(value), y },
      };
    },
  };
}

/**
 * Bars that lie flat, with the largest text that fits.
 * @param {Box} box
 * @param {Chart} chart
 */
export function planRows(box, chart) {
  // Negative values move the baseline away from under the labels.
  const preferred = PREFERS_ABOVE && !chart.sides.negative;
  const options = d3.sort(
    d3.cross(sizesFrom(MAX_TEXT_SIZE), [false, true]),
    ([size, above]) => -size * (above === preferred ? SWITCH_GAIN : 1),
  );
  return Iterator.from(options)
    .map(([size, above]) => planRowsAt(box, chart, size, above))
    .find(Boolean);
}
