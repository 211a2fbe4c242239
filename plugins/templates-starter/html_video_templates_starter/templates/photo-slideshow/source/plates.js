import { followDirection } from "/@starter/direction.js";
import { add, byAspect, fitText, place } from "/@starter/kit.js";
import { shrinkToText } from "/@starter/text-width.js";

/** @import { Box } from "/@starter/layout.js" */

const PADDING_ACROSS = 96;
const SIZES = byAspect({
  landscape: { title: 104, subtitle: 38, caption: 44, width: 1200 },
  portrait: { title: 96, subtitle: 40, caption: 48, width: Infinity },
  square: { title: 80, subtitle: 32, caption: 38, width: Infinity },
});

/**
 * Words on a panel of the theme's colour, where they can be read over any photo.
 * @param {Box} box
 * @param {string} kind
 * @param {{text?: string, className: string, max: number, height: number}[]} lines
 */
function addPlate(box, kind, lines) {
  const shown = lines.filter((line) => line.text);
  if (shown.length === 0) return undefined;
  const plate = place(add(document.body, `plate ${kind}`), {});
  const width = Math.min(SIZES.width, box.width - PADDING_ACROSS);
  for (const { text, className, ...fit } of shown) {
    const element = add(plate, className, text);
    fitText(element, { ...fit, width, min: 24 });
    shrinkToText(element);
  }
  const fromRight = followDirection(plate, [shown[0].text ?? ""]);
  return place(plate, {
    left: fromRight ? box.left + box.width - plate.offsetWidth : box.left,
    top: box.top + box.height - plate.offsetHeight,
  });
}

/**
 * @param {Box} box
 * @param {{title?: string, subtitle?: string}} vars
 */
export function addTitlePlate(box, { title, subtitle }) {
  return addPlate(box, "opening", [
    { text: title, className: "display title", max: SIZES.title, height: 340 },
    { text: subtitle, className: "muted subtitle", max: SIZES.subtitle, height: 150 },
  ]);
}

/**
 * @param {Box} box
 * @param {string} text
 */
export function addCaptionPlate(box, text) {
  return addPlate(box, "", [
    { text, className: "display caption", max: SIZES.caption, height: 185 },
  ]);
}
