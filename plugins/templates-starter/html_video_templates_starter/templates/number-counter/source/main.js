import {
  add,
  addCount,
  addFooter,
  byAspect,
  clamp,
  defineTemplate,
  fitText,
  place,
  progress,
  READABLE_SIZE,
  reveal,
  safeArea,
  schedule,
  settle,
  widestText,
} from "/@starter/kit.js";
import { addGauge } from "./gauge.js";

/**
 * @import { NumberStyle } from "/@starter/format.js"
 * @import { PanelVars } from "/@starter/panel.js"
 */

/**
 * @typedef {object} CounterVars
 * @property {number} value
 * @property {number} from
 * @property {number} [goal]
 * @property {string} prefix
 * @property {string} suffix
 * @property {string} [badge]
 * @typedef {CounterVars & PanelVars & NumberStyle} Vars
 */

const CHARACTERS_READ_PER_SECOND = 40;
const SIZES = byAspect({
  landscape: { title: 64, count: 300, subtitle: 40, badge: 34, textWidth: 1360 },
  portrait: { title: 72, count: 300, subtitle: 44, badge: 38, textWidth: safeArea.width - 64 },
  square: { title: 56, count: 250, subtitle: 36, badge: 30, textWidth: safeArea.width - 64 },
});

defineTemplate(async (/** @type {Vars} */ vars) => {
  const footer = await addFooter(vars);
  const { box } = footer;
  const stack = place(add(document.body, "stack"), box);

  /**
   * @param {string} className
   * @param {string | undefined} text
   * @param {number} max
   * @param {number} heightShare
   */
  function addText(className, text, max, heightShare) {
    if (!text) return undefined;
    const width = Math.min(SIZES.textWidth, widestText([text], className, max) + 8);
    const element = add(stack, className, text);
    fitText(element, {
      width,
      height: box.height * heightShare,
      max,
      min: READABLE_SIZE,
      whole: true,
    });
    return element;
  }
  const title = addText("display title", vars.title, SIZES.title, 0.16);
  const count = addCount(stack, vars.from, vars.value, vars);
  const height = box.height * (vars.badge && vars.goal ? 0.3 : 0.38);
  fitText(count.element, { width: safeArea.width, height, max: SIZES.count, min: READABLE_SIZE });
  // Once it is sized, the number shrinks to its text, which keeps it centred as it grows.
  count.element.style.width = "";
  const gauge = addGauge(stack, vars, count.element.offsetWidth);
  const subtitle = addText("muted caption", vars.subtitle, SIZES.subtitle, 0.12);
  const badge = addText("badge", vars.badge, SIZES.badge, 0.11);

  const reading = `${vars.subtitle ?? ""}${vars.badge ?? ""}`.length / CHARACTERS_READ_PER_SECOND;
  const clock = schedule({
    intro: 0.4,
    action: 2.4,
    hold: clamp(1.4 + reading, 2, 5),
    maxAction: 4,
  });
  return (seconds) => {
    const { intro, action, hold } = clock(seconds);
    const counted = settle(action);
    count.draw(counted);
    gauge.draw(progress(intro, 0.2, 0.8), counted, count.valueAt(counted));
    reveal(count.element, progress(intro, 0.12, 0.8), 48);
    if (title) reveal(title, progress(intro, 0, 0.7));
    if (subtitle) reveal(subtitle, progress(intro, 0.7, 0.8));
    if (badge) reveal(badge, progress(hold, -0.3, 0.6));
    footer.draw(intro);
  };
});
