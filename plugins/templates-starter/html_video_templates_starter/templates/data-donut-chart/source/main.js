import {
  add,
  addCount,
  addPanel,
  clamp,
  d3,
  defineTemplate,
  fitText,
  place,
  progress,
  READABLE_SIZE,
  reveal,
  schedule,
} from "/@starter/kit.js";
import { addKey } from "./key.js";
import { layOut } from "./layout.js";
import { addRing, HOLE } from "./ring.js";
import { readSlices } from "./slices.js";

/**
 * @import { NumberStyle } from "/@starter/format.js"
 * @import { PanelVars } from "/@starter/panel.js"
 */

/**
 * @typedef {object} DonutVars
 * @property {{label: string | number, value: number}[]} data
 * @property {boolean} sort
 * @property {number} max_slices
 * @property {string} other_label
 * @property {string} total_label
 * @property {string | number} [highlight]
 * @typedef {DonutVars & PanelVars & NumberStyle} Vars
 */

/**
 * A number and its caption in the hole of the ring.
 * @param {import("/@starter/layout.js").Box} ring
 * @param {{value: number, text: string}} subject
 * @param {NumberStyle} style
 */
function addCentre(ring, { value, text }, style) {
  const hole = ring.width * HOLE;
  const element = place(add(document.body, "centre"), ring);
  const count = addCount(element, 0, value, style);
  // A unit too long for the hole goes under the number.
  count.element.classList.toggle("stacked", (style.suffix ?? "").trim().length > 4);
  fitText(count.element, {
    width: hole * 0.76,
    height: hole * 0.36,
    max: hole * 0.28,
    min: READABLE_SIZE,
  });
  count.element.style.justifyContent = "center";
  const caption = add(element, "muted caption", text);
  fitText(caption, {
    width: hole * 0.66,
    height: hole * 0.4,
    max: clamp(hole * 0.075, READABLE_SIZE, 34),
    min: READABLE_SIZE,
  });
  // The key has the whole label, so half of it here would only be noise.
  if (caption.classList.contains("truncated")) caption.remove();
  return { element, count };
}

defineTemplate(async (/** @type {Vars} */ vars) => {
  const { slices, total, featured } = readSlices(vars);
  const panel = await addPanel(vars);
  const key = addKey(slices);
  const ringBox = layOut(panel.box, key);
  const drawRing = addRing(ringBox, slices, featured);
  const centre = addCentre(ringBox, featured ?? { value: total, text: vars.total_label }, vars);

  const momentAt = schedule({
    intro: 0.5,
    action: 1.8 + slices.length * 0.15,
    hold: 2.4 + slices.length * 0.35,
    maxAction: 4.5,
  });
  return (seconds) => {
    const { intro, action, hold } = momentAt(seconds);
    const swept = d3.easeCubicInOut(action);
    panel.draw(intro);
    drawRing(progress(intro, 0.15, 0.6), swept, progress(hold, -0.1, 0.6));
    centre.count.draw(swept);
    reveal(centre.element, progress(intro, 0.5, 0.7), 16);
    key.draw((index) => intro - 0.6 - index * 0.18);
  };
});
