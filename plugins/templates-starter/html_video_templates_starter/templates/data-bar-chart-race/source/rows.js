import {
  add,
  byAspect,
  clamp,
  fitTogether,
  inset,
  place,
  READABLE_SIZE,
  setStyle,
  setText,
  widestText,
} from "/@starter/kit.js";

/** @import { Box } from "/@starter/layout.js" */

/** Portrait has no width to spare, so each name sits above its bar. */
export const NAMES_ABOVE = byAspect({ landscape: false, portrait: true, square: false });
const MAX_PITCH = byAspect({ landscape: 132, portrait: 170, square: 124 });
const NAME_SHARE = byAspect({ landscape: 0.3, portrait: 1, square: 0.42 });
const GAP = 18;
const SMALLEST_NAME = 18;

/**
 * Sizes `top` rows to a box, leaving room for the widest name and the widest value.
 * @param {Box} box
 * @param {{top: number, names: string[], valueTexts: string[]}} content
 */
export function layOutRows(box, { top, names, valueTexts }) {
  const pitch = Math.min(box.height / top, MAX_PITCH);
  const textSize = Math.floor(clamp(pitch * (NAMES_ABOVE ? 0.34 : 0.46), READABLE_SIZE, 38));
  // Very long names take more than their share, sooner than be cut.
  const wrapped = pitch > READABLE_SIZE * 2.8 ? 0.6 : 1;
  const leastWidth = Math.min(
    widestText(names, "name", READABLE_SIZE) * wrapped + 2,
    box.width * 0.62,
  );
  const nameRoom = Math.max(box.width * NAME_SHARE, leastWidth);
  const nameWidth = Math.min(widestText(names, "name", textSize), nameRoom);
  const fullValueWidth = widestText(valueTexts, "value figure", textSize);
  const valueScale = clamp((box.width * 0.3) / fullValueWidth, READABLE_SIZE / textSize, 1);
  const valueRoom = fullValueWidth * valueScale + GAP;
  const spare = box.height - pitch * top;
  return {
    box,
    pitch,
    textSize,
    nameWidth,
    valueSize: textSize * valueScale,
    valueRoom,
    plot: inset(box, {
      left: NAMES_ABOVE ? 0 : nameWidth + GAP,
      right: valueRoom,
      top: spare / 2,
      bottom: spare / 2,
    }),
  };
}

/** @typedef {ReturnType<typeof layOutRows>} RowLayout */

/**
 * A name, a bar and a value for each name. Earlier names pass in front of later ones.
 * @param {string[]} names
 * @param {RowLayout} layout
 * @param {(name: string) => string} colorOf
 */
export function addRows(names, { box, plot, pitch, textSize, nameWidth, valueSize }, colorOf) {
  const nameHeight = NAMES_ABOVE ? Math.max(pitch * 0.46, READABLE_SIZE * 1.2) : pitch * 0.94;
  const thickness = Math.round(NAMES_ABOVE ? pitch * 0.9 - nameHeight : pitch * 0.76);
  const barTop = NAMES_ABOVE ? nameHeight + pitch * 0.04 : (pitch - thickness) / 2;
  const parts = names.map((name, index) => {
    const row = place(add(document.body, "row"), {
      left: 0,
      top: plot.top + barTop,
      height: thickness,
    });
    const label = add(row, NAMES_ABOVE ? "name above" : "name beside", name);
    place(label, { left: box.left, top: NAMES_ABOVE ? -pitch * 0.04 : thickness / 2 });
    const bar = place(add(row, "bar"), { height: thickness });
    const figure = add(row, "value figure placed", "");
    setStyle(row, { "z-index": names.length - index });
    setStyle(bar, { background: colorOf(name) });
    setStyle(figure, { "font-size": `${valueSize}px` });
    return { row, label, bar, figure };
  });
  fitTogether(
    parts.map((part) => part.label),
    {
      width: nameWidth,
      height: nameHeight,
      max: textSize,
      min: SMALLEST_NAME,
    },
  );

  return parts.map(({ row, label, bar, figure }) => ({
    fits: !label.classList.contains("truncated"),
    /** @param {{rank: number, opacity: number, zero: number, tip: number, text: string}} state */
    draw({ rank, opacity, zero, tip, text }) {
      const visible = opacity > 0.001;
      setStyle(row, { display: visible ? "" : "none" });
      if (!visible) return;
      setStyle(row, { opacity: opacity.toFixed(3), translate: `0 ${Math.round(rank * pitch)}px` });
      setStyle(bar, { left: `${Math.min(zero, tip)}px`, width: `${Math.abs(tip - zero)}px` });
      setStyle(figure, { left: `${Math.max(zero, tip) + GAP * 0.8}px` });
      setText(figure, text);
    },
  }));
}
