import { byAspect, clamp, inset, place } from "/@starter/kit.js";
import { addFeatures, addHeadings } from "./copy.js";

/**
 * @import { Box } from "/@starter/layout.js"
 * @typedef {{title?: string, subtitle?: string, features: string[]}} Copy
 * @typedef {(room: Box) => ReturnType<typeof import("./devices.js").measureDevice>} Measure
 */

const SIZES = byAspect({
  landscape: { title: 84, subtitle: 34, feature: 34 },
  portrait: { title: 80, subtitle: 36, feature: 36 },
  square: { title: 58, subtitle: 28, feature: 28 },
});
const GAP = byAspect({ landscape: 56, portrait: 56, square: 40 });

/**
 * The words in a column, with the device to their right.
 * @param {Box} box
 * @param {Copy} copy
 * @param {Measure} measure
 * @param {number} textShare Of the box's width.
 */
export function sideBySide(box, copy, measure, textShare) {
  const width = Math.round(box.width * textShare);
  const headingShare = copy.features.length > 3 ? 0.34 : 0.5;
  const headings = addHeadings(copy, { ...SIZES, width, height: box.height * headingShare });
  const above = headings.lines.length ? headings.element.offsetHeight + GAP : 0;
  const list = addFeatures(copy.features, {
    ...SIZES,
    width,
    height: box.height - above,
    columns: 1,
  });
  const height = copy.features.length ? above + list.element.offsetHeight : above - GAP;
  const top = box.top + (box.height - height) / 2;
  place(headings.element, { left: box.left, top });
  place(list.element, { left: box.left, top: top + above });

  const room = inset(box, { left: width + GAP });
  const size = measure(room);
  const device = {
    ...size,
    left: Math.round(room.left + (room.width - size.width) / 2),
    top: Math.round(room.top + (room.height - size.height) / 2),
  };
  return { headings: headings.lines, features: list.features, device };
}

/**
 * The headings above the device, and the features below it.
 * @param {Box} box
 * @param {Copy} copy
 * @param {Measure} measure
 * @param {number} mostColumns For the features.
 */
export function stacked(box, copy, measure, mostColumns) {
  const { left, width } = box;
  const headings = addHeadings(copy, { ...SIZES, width, height: box.height * 0.23 });
  headings.element.classList.add("centred");
  const list = addFeatures(copy.features, {
    ...SIZES,
    width,
    height: box.height * 0.36,
    columns: clamp(copy.features.length, 1, mostColumns),
  });
  list.element.classList.add("centred");
  const [above, below] = [headings, list].map(({ element }) =>
    element.offsetHeight ? element.offsetHeight + GAP : 0,
  );
  const size = measure(inset(box, { top: above, bottom: below }));
  const top = Math.round(box.top + (box.height - above - size.height - below) / 2);
  place(headings.element, { left, top });
  place(list.element, { left, top: top + above + size.height + GAP });
  const device = { ...size, left: Math.round(left + (width - size.width) / 2), top: top + above };
  return { headings: headings.lines, features: list.features, device };
}
