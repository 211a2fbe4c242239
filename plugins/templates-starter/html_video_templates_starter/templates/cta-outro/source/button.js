import { onAccent } from "/@starter/brand.js";
import { add, addSvg, d3, progress, setStyle } from "/@starter/kit.js";
import { easeSettle, riseInTurn, typeset } from "/@starter/typeset.js";

/** When the pointer presses the button, in seconds. */
export const CLICK = 2;

const NUDGE_EVERY = 1.8;

/** From 0 up to 1 and back. @type {(seconds: number, start: number, length: number) => number} */
const pulse = (seconds, start, length) =>
  1 - Math.abs(2 * progress(seconds, start, length, d3.easeLinear) - 1);

/**
 * A dot that stretches into a button, and a pointer that swings in to press it.
 * @param {HTMLElement} parent
 * @param {string | undefined} text With none, the button is round and holds only its arrow.
 * @param {{width: number, height: number}} room
 */
export function addButton(parent, text, { width, height }) {
  const element = add(parent, "button");
  setStyle(element, { "--height": `${height}px`, color: onAccent });
  const fill = add(element, "fill");
  const label = text?.trim()
    ? typeset(element, text, {
        name: "button",
        className: "label",
        width: width - height * 1.6,
        height: height * 0.8,
        max: height * 0.38,
        min: 28,
      })
    : undefined;
  const arrow = addSvg(element, "svg", { class: "arrow", viewBox: "0 0 24 24" });
  addSvg(arrow, "path", { d: "M3 12H21M13 4L21 12L13 20" });
  const pointer = addSvg(element, "svg", { class: "pointer", viewBox: "0 0 24 24" });
  addSvg(pointer, "path", { d: "M2 2L21 10L12.5 12.5L10 21Z" });
  const slack = (element.offsetWidth - height) / 2;

  /** @param {number} seconds */
  function draw(seconds) {
    const stretched = progress(seconds, 0.85, 0.7, easeSettle);
    const pressed = d3.easeSinInOut(pulse(seconds, CLICK - 0.14, 0.36));
    setStyle(element, { scale: progress(seconds, 0.5, 0.4, d3.easeBackOut) - pressed * 0.07 });
    setStyle(fill, { inset: `0 ${slack * (1 - stretched)}px` });
    riseInTurn(label, seconds - 1.1, 0.15);

    const nudge = d3.easeSinInOut(pulse(Math.max(0, seconds - CLICK) % NUDGE_EVERY, 1.2, 0.6));
    const forward = parent.dir === "rtl" ? -1 : 1;
    setStyle(arrow, {
      translate: `${forward * (nudge * 10 - slack * (1 - stretched))}px 0`,
      scale: `${forward} 1`,
    });

    // Easing the two axes differently bends the pointer's path into an arc.
    const left = progress(seconds, CLICK + 0.45, 0.5, d3.easeCubicIn);
    const x = 1 - progress(seconds, 1.15, 0.7, d3.easeSinOut) + left * 0.3;
    const y = 1 - progress(seconds, 1.15, 0.7, easeSettle) + left * 0.3;
    setStyle(pointer, {
      translate: `${x * 300}px ${y * 280}px`,
      scale: 1 - pressed * 0.15,
      opacity: progress(seconds, 1.15, 0.25) - left,
    });
  }
  return { element, draw };
}
