import { accentTint } from "/@starter/brand.js";
import { add, byAspect, d3, place, progress, setStyle } from "/@starter/kit.js";

const COUNT = 5;
const PITCH = byAspect({ landscape: 140, portrait: 170, square: 104 });
/** The innermost ripple's share of the accent, faint enough to read any text against. */
const STRONGEST = 0.22;

/**
 * Rings in the button's shape that spread from it and stay, so that the frame points at the button.
 * @param {DOMRect} button
 */
export function addRipples({ left, top, width, height }) {
  const pool = place(add(document.body, "pool"), {
    left: 0,
    top: 0,
    width: htmlVideo.width,
    height: htmlVideo.height,
  });
  document.body.prepend(pool);
  const source = place(add(pool, ""), { left, top, width, height });
  const ripples = d3.range(COUNT).map((order) => {
    const element = add(source, "ripple");
    setStyle(element, { background: accentTint((STRONGEST * (order + 1)) / COUNT) });
    return { element, start: order * 0.07, reach: PITCH * (COUNT - order - 0.8) };
  });
  /** @param {number} seconds Since the click. */
  return (seconds) => {
    for (const { element, start, reach } of ripples) {
      const spread = progress(seconds, start, 0.95);
      setStyle(element, { inset: `${-reach * spread}px`, display: spread > 0 ? "block" : "none" });
    }
  };
}
