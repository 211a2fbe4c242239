import { addLogo } from "/@starter/brand.js";
import {
  add,
  byAspect,
  clamp,
  d3,
  defineTemplate,
  place,
  progress,
  reveal,
  safeArea,
  schedule,
} from "/@starter/kit.js";
import { directionOf, readingTime, riseInTurn, typeset } from "/@starter/typeset.js";
import { addButton, CLICK } from "./button.js";
import { addHandles } from "./handles.js";
import { addRipples } from "./ripples.js";

/**
 * @typedef {object} Vars
 * @property {string} title
 * @property {string} [button]
 * @property {string} [url]
 * @property {import("./handles.js").Handle[]} handles
 * @property {string} [logo]
 */

const SIZES = byAspect({
  landscape: { title: 136, button: 128, url: 48, handles: 36, logo: 68, width: 1500 },
  portrait: { title: 132, button: 140, url: 50, handles: 40, logo: 84, width: safeArea.width },
  square: { title: 104, button: 112, url: 42, handles: 32, logo: 56, width: safeArea.width },
});
/** Covers the gaps between the parts. */
const BREATHING_ROOM = 220;

defineTemplate(async (/** @type {Vars} */ vars) => {
  const { width } = SIZES;
  const stack = place(add(document.body, "stack"), safeArea);
  stack.dir = directionOf(vars.title);
  const logo = vars.logo && (await addLogo(stack, vars.logo, { width: 320, height: SIZES.logo }));
  const button = addButton(stack, vars.button, { width, height: SIZES.button });
  const url = vars.url?.trim()
    ? typeset(stack, vars.url, {
        name: "url",
        className: "url",
        dir: "ltr",
        width,
        height: 90,
        max: SIZES.url,
        min: 30,
      })
    : undefined;
  const drawHandles = addHandles(stack, vars.handles, {
    width,
    height: safeArea.height * 0.28,
    max: SIZES.handles,
  });
  // The title takes the room that the others leave.
  const spare =
    safeArea.height - BREATHING_ROOM - d3.sum(stack.children, (part) => part.clientHeight);
  const title = typeset(stack, vars.title, {
    name: "title",
    className: "display title",
    width,
    height: Math.min(spare, safeArea.height * 0.42),
    max: SIZES.title,
    min: 44,
  });
  const drawRipples = addRipples(button.element.getBoundingClientRect());

  const details = readingTime(vars.url, ...vars.handles.map(({ handle }) => String(handle)));
  const clock = schedule({
    intro: CLICK + 1.3,
    action: clamp(details + readingTime(vars.title) / 2, 2, 9),
    hold: 0,
  });
  return (seconds) => {
    const { intro } = clock(seconds);
    if (logo) reveal(logo, progress(intro, 0, 0.7), 0);
    riseInTurn(title, intro);
    button.draw(intro);
    drawRipples(intro - CLICK);
    riseInTurn(url, intro - CLICK - 0.15, 0.2);
    drawHandles(intro - CLICK - 0.35);
  };
});
