import {
  add,
  byAspect,
  clamp,
  d3,
  legible,
  place,
  READABLE_SIZE,
  setStyle,
  setText,
  widestText,
} from "/@starter/kit.js";

/** @import { Tip } from "./lines.js" */

const SOLO_SIZE = byAspect({ landscape: 64, portrait: 54, square: 48 });
const VALUE_SIZE = byAspect({ landscape: 40, portrait: 40, square: 34 });
const NAME_SIZE = byAspect({ landscape: 26, portrait: 27, square: 23 });
const OFFSET = 16;
const PADDING = 16;

/**
 * Sizes the labels that ride on the lines' tips. Names go with them if there is room.
 * @param {import("/@starter/layout.js").Box} box
 * @param {string[]} names
 * @param {string[]} valueTexts
 */
export function layOutTipLabels(box, names, valueTexts) {
  const maxWidth = box.width * byAspect({ landscape: 0.2, portrait: 0.26, square: 0.26 });
  const maxHeight = (box.height * 0.75) / names.length;
  const fullSize = names.length === 1 ? SOLO_SIZE : VALUE_SIZE;
  const fullWidth = widestText(valueTexts, "display figure", fullSize);
  const nameWidth = widestText(names, "tip-name", NAME_SIZE);
  const named =
    names.some(Boolean) && nameWidth <= maxWidth && (fullSize + NAME_SIZE) * 1.25 <= maxHeight;
  const fittingSize = (fullSize * maxWidth) / fullWidth;
  const valueSize = clamp(
    Math.min(fittingSize, maxHeight / (named ? 1.25 : 1.7)),
    READABLE_SIZE,
    fullSize,
  );
  const valueWidth = widestText(valueTexts, "display figure", valueSize);
  return {
    named,
    valueSize,
    width: Math.max(valueWidth, named ? nameWidth : 0) + OFFSET + PADDING,
    height: (valueSize + (named ? NAME_SIZE : 0)) * 1.25,
  };
}

/**
 * Moves heights apart, in order, until each is `gap` from the next and all are within a range.
 * @param {number[]} heights
 * @param {number} gap
 * @param {number[]} range
 */
function spread(heights, gap, [bottom, top]) {
  const order = d3.sort(d3.range(heights.length), (index) => heights[index]);
  // Taking the gaps out leaves a simpler task: make the sequence non-decreasing.
  const packed = order.map((index, rank) => heights[index] - rank * gap);
  return heights.map((_, index) => {
    const rank = order.indexOf(index);
    const level = (Math.max(...packed.slice(0, rank + 1)) + Math.min(...packed.slice(rank))) / 2;
    return clamp(level, top, bottom - (heights.length - 1) * gap) + rank * gap;
  });
}

/**
 * @param {{text: string, color: string}[]} entries
 * @param {ReturnType<typeof layOutTipLabels>} layout
 * @param {number[]} range The bottom and top of the plot.
 * @param {(value: number) => string} format
 */
export function addTipLabels(entries, layout, [bottom, top], format) {
  // A legend and tall axis labels can leave the plot lower than the layout expected.
  const height = Math.min(layout.height, (bottom - top) / Math.max(1, entries.length - 1));
  const squeeze = height / layout.height;
  if (layout.valueSize * squeeze < READABLE_SIZE) {
    throw new Error(
      `data: ${entries.length} series and their labels do not fit this frame at a readable size. Keep fewer, or shorten the labels.`,
    );
  }
  const labels = entries.map(({ text, color }) => {
    const element = place(add(document.body, "tip-label"), { left: OFFSET, top: -height / 2 + 2 });
    setStyle(element, { color: legible(color) });
    if (layout.named)
      setStyle(add(element, "tip-name", text), {
        "font-size": `${Math.max(READABLE_SIZE, NAME_SIZE * squeeze)}px`,
      });
    const figure = add(element, "display figure", "");
    setStyle(figure, { "font-size": `${layout.valueSize * squeeze}px` });
    return { element, figure };
  });
  // The lowest label stays above the axis' own labels.
  const range = [bottom - Math.max(0, height / 2 - 24), top];

  /**
   * @param {Tip[]} tips
   * @param {{weight: number, tips: Tip[]}[]} moments Averaged, so that labels ease past each other.
   * @param {number} left
   * @param {number} shown
   */
  return (tips, moments, left, shown) => {
    const layouts = moments.map((moment) => ({
      weight: moment.weight,
      heights: spread(
        moment.tips.map((tip) => tip.y),
        height,
        range,
      ),
    }));
    for (const [index, { element, figure }] of labels.entries()) {
      const y = d3.sum(layouts, ({ weight, heights }) => weight * heights[index]);
      setStyle(element, {
        translate: `${left}px ${y.toFixed(1)}px`,
        opacity: tips[index].opacity * shown,
      });
      setText(figure, format(tips[index].value));
    }
  };
}
