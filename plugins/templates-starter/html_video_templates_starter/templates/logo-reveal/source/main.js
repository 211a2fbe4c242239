import {
  clamp,
  d3,
  defineTemplate,
  inset,
  progress,
  safeArea,
  schedule,
  setStyle,
} from "/@starter/kit.js";
import { easeSettle, readingTime, riseInTurn } from "/@starter/typeset.js";
import { addGuides } from "./guides.js";
import { addLockup, CLEARANCE } from "./lockup.js";

/**
 * @import { Box } from "/@starter/layout.js"
 * @typedef {{name: string, show_name: boolean, tagline?: string, monogram?: string, logo?: string}} Vars
 */

const OPENING_ZOOM = 1.5;
const easeTravel = d3.easePolyInOut.exponent(4);

/** @type {(element: Element) => Box} */
function boxOf(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { left, top, width, height };
}

/** @type {(box: Box, margin: number) => Box} */
const grown = (box, margin) =>
  inset(box, { top: -margin, right: -margin, bottom: -margin, left: -margin });

/**
 * Draws the words out from behind one side of the mark, like a drawer.
 * @param {HTMLElement} words
 * @param {"left" | "right" | "bottom"} side
 * @returns {(mark: Box, opened: number) => void}
 */
function drawer(words, side) {
  const rest = boxOf(words);
  return (mark, opened) => {
    // How far the words' outer edge rests beyond the mark, and so how far they must retract.
    const reach = {
      right: rest.left + rest.width - mark.left - mark.width,
      left: mark.left - rest.left,
      bottom: rest.top + rest.height - mark.top - mark.height,
    }[side];
    const retracted = reach * (1 - opened);
    const hidden = `${(side === "bottom" ? rest.height : rest.width) - reach * opened}px`;
    const [translate, margins] = {
      right: [`${-retracted}px 0`, `-50% -50% -50% ${hidden}`],
      left: [`${retracted}px 0`, `-50% ${hidden} -50% -50%`],
      bottom: [`0 ${-retracted}px`, `${hidden} -50% -50%`],
    }[side];
    setStyle(words, {
      translate,
      "clip-path": `inset(${margins})`,
      opacity: Math.min(1, opened * 2),
    });
  };
}

defineTemplate(async (/** @type {Vars} */ vars) => {
  const { element, mark, words, tagline, side } = await addLockup(vars);
  const rest = boxOf(mark);
  const zoom = Math.min(OPENING_ZOOM, safeArea.width / rest.width);
  const opening = {
    left: safeArea.left + (safeArea.width - rest.width * zoom) / 2,
    top: safeArea.top + (safeArea.height - rest.height * zoom) / 2,
    width: rest.width * zoom,
    height: rest.height * zoom,
  };
  const markAt = d3.interpolateObject(opening, rest);
  const closingIn = d3.interpolateObject(safeArea, opening);
  const openingOut = d3.interpolateObject(opening, grown(boxOf(element), CLEARANCE));
  const drawGuides = addGuides(opening);
  const drawWords = drawer(words, side);

  const clock = schedule({
    intro: 3.1,
    action: clamp(readingTime(vars.name, vars.tagline) * 0.7, 1.8, 7),
    hold: 0,
  });
  return (seconds) => {
    const { intro } = clock(seconds);
    const filled = progress(intro, 0.7, 0.7, d3.easeCubicInOut);
    const moved = progress(intro, 1.55, 1, easeTravel);
    const box = markAt(moved);
    setStyle(mark, {
      "clip-path": filled < 1 ? `circle(${filled * 71}%)` : "none",
      translate: `${box.left - rest.left}px ${box.top - rest.top}px`,
      scale: box.width / rest.width,
    });
    drawWords(box, progress(intro, 1.65, 1, easeTravel));
    riseInTurn(tagline, intro - 2.25, 0.2);
    const ruled = moved > 0 ? openingOut(moved) : closingIn(progress(intro, 0, 0.9, easeSettle));
    drawGuides(intro, ruled, progress(intro, 1.5, 0.5));
  };
});
