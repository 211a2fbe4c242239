/** @typedef {{left: number, top: number, width: number, height: number}} Box */

const { width, height } = htmlVideo;

/**
 * Picks the choice for the frame's shape.
 * @template T
 * @param {{landscape: T, portrait: T, square: T}} choices
 */
export function byAspect(choices) {
  if (width === height) return choices.square;
  return width > height ? choices.landscape : choices.portrait;
}

/**
 * @param {Box} box
 * @param {{top?: number, right?: number, bottom?: number, left?: number}} margins
 * @returns {Box}
 */
export function inset(box, { top = 0, right = 0, bottom = 0, left = 0 }) {
  return {
    left: box.left + left,
    top: box.top + top,
    width: box.width - left - right,
    height: box.height - top - bottom,
  };
}

/** Where content may go. Phone apps cover the top and bottom of a portrait video with controls. */
export const safeArea = inset(
  { left: 0, top: 0, width, height },
  byAspect({
    landscape: { top: 84, right: 120, bottom: 64, left: 120 },
    portrait: { top: 230, right: 96, bottom: 330, left: 96 },
    square: { top: 72, right: 76, bottom: 60, left: 76 },
  }),
);
