import { byAspect, d3, sizesFrom, tallestText, widestText } from "/@starter/kit.js";

const MAX_LABEL_SIZE = byAspect({ landscape: 32, portrait: 34, square: 28 });
const MAX_VALUE_SIZE = byAspect({ landscape: 48, portrait: 48, square: 40 });
const MAX_THICKNESS = 220;
const MAX_LABEL_LINES = 3;
const GAP = 14;

/**
 * Upright bars with their labels underneath.
 * @param {import("/@starter/layout.js").Box} box
 * @param {import("./chart.js").Chart} chart
 * @param {boolean} turned Whether the values run upwards, which lets bars be thinner.
 * @returns {import("./plan.js").Plan | undefined}
 */
export function planColumns(box, { labels, slots, valueTexts, domain, sides }, turned) {
  const pitch = box.width / labels.length;
  const slotWidth = Math.min((pitch * (slots > 1 ? 0.8 : 0.72)) / slots, MAX_THICKNESS);
  const thickness = slots > 1 ? slotWidth * 0.92 : slotWidth;
  const labelWidth = Math.floor(pitch - Math.min(GAP * 2, pitch * 0.18));

  /** @param {number} size */
  const labelHeightAt = (size) => tallestText(labels, "label", size, labelWidth);
  /** @param {number} size */
  function valueAt(size) {
    const length = widestText(valueTexts, "value display figure", size);
    return turned ? { width: size, height: length } : { width: length, height: size * 1.1 };
  }
  const labelSize = sizesFrom(MAX_LABEL_SIZE).find(
    (size) => labelHeightAt(size) <= size * 1.2 * MAX_LABEL_LINES,
  );
  const valueSize = sizesFrom(turned ? 28 : MAX_VALUE_SIZE).find(
    (size) => valueAt(size).width <= (slots > 1 ? slotWidth - 4 : pitch * 0.84),
  );
  if (!labelSize || !valueSize) return undefined;

  const labelHeight = labelHeightAt(labelSize);
  const labelTop = box.top + box.height - labelHeight;
  const valueRoom = valueAt(valueSize).height + GAP;
  const bottom = labelTop - GAP * 1.4 - (sides.negative ? valueRoom : 0);
  const top = box.top + (sides.positive ? valueRoom : 0);
  if (bottom - top < box.height * 0.35) return undefined;

  const y = d3.scaleLinear(domain, [bottom, top]);
  /** @param {number} group */
  const middleOf = (group) => box.left + pitch * (group + 0.5);
  return {
    className: turned ? "columns turned" : "columns",
    labelSize,
    valueSize,
    labelBoxes: labels.map((_, group) => ({
      left: middleOf(group) - labelWidth / 2,
      top: labelTop,
      width: labelWidth,
      height: labelHeight,
    })),
    baselines: [{ left: box.left, top: y(0) - 1, width: box.width, height: 2 }],
    locate(bar, value) {
      const x = middleOf(bar.group) + (bar.slot - (slots - 1) / 2) * slotWidth;
      return {
        box: {
          left: x - thickness / 2,
          top: Math.min(y(0), y(value)),
          width: thickness,
          height: Math.abs(y(value) - y(0)),
        },
        tip: { x, y: y(value) },
      };
    },
  };
}
