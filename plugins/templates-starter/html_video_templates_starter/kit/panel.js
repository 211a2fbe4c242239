import { addLogo } from "./brand.js";
import { add, place } from "./dom.js";
import { byAspect, inset, safeArea } from "./layout.js";
import { fitText, READABLE_SIZE } from "./text.js";
import { progress, reveal } from "./timing.js";

/**
 * Something drawn at the edge of the frame.
 * @typedef {object} Surround
 * @property {import("./layout.js").Box} box The room left for the content.
 * @property {(introSeconds: number) => void} draw
 */

/** @typedef {{title?: string, subtitle?: string, source?: string, logo?: string}} PanelVars */

const LOGO = { width: 220, height: byAspect({ landscape: 52, portrait: 60, square: 48 }) };
const GAP = byAspect({ landscape: 40, portrait: 56, square: 34 });

/** @param {string} url */
async function addFooterLogo(url) {
  const logo = await addLogo(document.body, url, LOGO);
  return place(logo, { left: safeArea.left + safeArea.width - logo.offsetWidth });
}

/**
 * The source line and the logo, along the bottom of the safe area.
 * @param {PanelVars} vars
 * @returns {Promise<Surround>}
 */
export async function addFooter({ source, logo }) {
  /** @type {HTMLElement[]} */
  const parts = logo ? [await addFooterLogo(logo)] : [];
  if (source) {
    const credit = place(add(document.body, "muted", source), { left: safeArea.left });
    const width = safeArea.width - (logo ? parts[0].offsetWidth + GAP : 0);
    fitText(credit, {
      width,
      height: 72,
      max: byAspect({ landscape: 23, portrait: 25, square: 22 }),
      min: READABLE_SIZE,
      whole: true,
    });
    parts.push(credit);
  }
  const height = Math.max(0, ...parts.map((part) => part.offsetHeight));
  for (const part of parts) {
    place(part, { top: safeArea.top + safeArea.height - (height + part.offsetHeight) / 2 });
  }
  return {
    box: inset(safeArea, { bottom: height + (height ? GAP * 0.7 : 16) }),
    draw(seconds) {
      for (const part of parts) reveal(part, progress(seconds, 0.4, 0.7), 0);
    },
  };
}

/**
 * The frame around a chart: title and subtitle above, source and logo below.
 * @param {PanelVars} vars
 * @returns {Promise<Surround>}
 */
export async function addPanel(vars) {
  const footer = await addFooter(vars);
  const lines = [
    {
      text: vars.title,
      className: "display title",
      ...byAspect({
        landscape: { max: 68, height: 116 },
        portrait: { max: 80, height: 270 },
        square: { max: 56, height: 128 },
      }),
    },
    {
      text: vars.subtitle,
      className: "muted subtitle",
      ...byAspect({
        landscape: { max: 32, height: 70 },
        portrait: { max: 36, height: 136 },
        square: { max: 28, height: 70 },
      }),
    },
  ];
  let box = footer.box;
  const headings = lines
    .filter((line) => line.text)
    .map(({ text, className, ...fit }, index, shown) => {
      const heading = place(add(document.body, className, text), { left: box.left, top: box.top });
      fitText(heading, { ...fit, width: box.width, min: READABLE_SIZE, whole: true });
      const gap = index === shown.length - 1 ? GAP : GAP * 0.3;
      box = inset(box, { top: heading.offsetHeight + gap });
      return heading;
    });
  return {
    box,
    draw(seconds) {
      for (const [index, heading] of headings.entries()) {
        reveal(heading, progress(seconds, index * 0.14, 0.7));
      }
      footer.draw(seconds);
    },
  };
}
