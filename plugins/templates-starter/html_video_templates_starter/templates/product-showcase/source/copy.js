import { followDirection } from "/@starter/direction.js";
import { add, addSvg, fitText, fitTogether, place } from "/@starter/kit.js";
import { shrinkToText } from "/@starter/text-width.js";
import { leadingFor } from "/@starter/typeset.js";

const MIN_FONT_SIZE = 22;
const TICK_ROOM = 62;
const FEATURE_GAP = { across: 36, down: 22 };

/**
 * The title over the subtitle.
 * @param {{title?: string, subtitle?: string}} vars
 * @param {{width: number, height: number, title: number, subtitle: number}} room
 */
export function addHeadings(vars, { width, height, ...sizes }) {
  const element = place(add(document.body, "headings"), { width });
  const lines = [
    {
      text: vars.title,
      className: "display title",
      max: sizes.title,
      share: vars.subtitle ? 0.6 : 0.8,
    },
    { text: vars.subtitle, className: "muted subtitle", max: sizes.subtitle, share: 0.34 },
  ]
    .filter((line) => line.text)
    .map(({ text, className, max, share }) => {
      const line = add(element, className, text);
      if (line.matches(".title")) line.style.lineHeight = String(leadingFor(text ?? ""));
      fitText(line, { width, height: height * share, max, min: MIN_FONT_SIZE });
      return line;
    });
  return { element, lines };
}

/**
 * A list in which each line has a tick.
 * @param {string[]} texts
 * @param {{width: number, height: number, columns: number, feature: number}} room
 */
export function addFeatures(texts, { width, height, columns, feature: max }) {
  const element = place(add(document.body, "features"), { width });
  element.style.gap = `${FEATURE_GAP.down}px ${FEATURE_GAP.across}px`;
  element.style.gridTemplateColumns = `repeat(${columns}, auto)`;
  followDirection(element, texts);
  const features = texts.map((text) => {
    const row = add(element, "feature");
    const tick = addSvg(row, "svg", { viewBox: "0 0 44 44", class: "tick" });
    addSvg(tick, "circle", { cx: 22, cy: 22, r: 22 });
    const stroke = addSvg(tick, "path", { d: "M13 23l6 6 12-13", pathLength: 1 });
    return { row, stroke, label: add(row, "", text) };
  });
  fitTogether(
    features.map((feature) => feature.label),
    {
      width: (width - FEATURE_GAP.across * (columns - 1)) / columns - TICK_ROOM,
      height: (height + FEATURE_GAP.down) / Math.ceil(texts.length / columns) - FEATURE_GAP.down,
      max,
      min: MIN_FONT_SIZE,
    },
  );
  for (const { label } of features) shrinkToText(label);
  return { element, features };
}
