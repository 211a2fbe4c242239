import { accentTint } from "/@starter/brand.js";
import {
  add,
  byAspect,
  d3,
  inset,
  place,
  progress,
  safeArea,
  setStyle,
  theme,
} from "/@starter/kit.js";

/** Corner radii in per cent, clockwise from the top left: fan, leaf, arch, drop and disc. */
const SHAPES = [
  [100, 0, 0, 0],
  [100, 0, 100, 0],
  [50, 50, 0, 0],
  [50, 50, 50, 0],
  [100, 0, 0, 0],
  [50, 50, 50, 50],
];
const COLORS = [
  theme.accent,
  accentTint(0.22),
  theme.ink,
  accentTint(0.55),
  theme.accent,
  accentTint(0.22),
  accentTint(0.38),
];
const SIDE = byAspect({
  landscape: htmlVideo.height / 5,
  portrait: htmlVideo.width / 5,
  square: htmlVideo.width / 7,
});
/** How many tiles stay in each row, or in each column where the frame is not wide. */
const STEPS = byAspect({
  landscape: [3, 3, 2, 2, 1],
  portrait: [4, 3, 3, 2, 1],
  square: [3, 2, 2, 1, 1, 1, 0],
});
const WAVE_SECONDS = 0.65;
const BEAT_SECONDS = 1.1;

/** The room that the tiles leave for text. */
export const roomBeside = (/** @type {string} */ dir) =>
  inset(
    safeArea,
    byAspect({
      landscape: { [dir === "rtl" ? "left" : "right"]: 3 * SIDE - 60 },
      portrait: { top: 4 * SIDE + 30 - safeArea.top },
      square: { top: 2 * SIDE + 44 - safeArea.top, [dir === "rtl" ? "left" : "right"]: SIDE - 44 },
    }),
  );

/** @type {(radii: number[], turns: number) => number[]} */
const turned = (radii, turns) => radii.map((_, corner) => radii[(corner + turns) % 4]);

/**
 * A wall of tiles that clears in a wave, leaving a staircase in the corner away from the text.
 * @param {string} seed The same seed gives the same pattern.
 * @param {string} dir
 */
export function addMosaic(seed, dir) {
  const { width, height } = htmlVideo;
  const random = d3.randomInt.source(d3.randomLcg(d3.sum(seed, (letter) => letter.charCodeAt(0))));
  const wall = place(add(document.body, "wall"), { left: 0, top: 0, width, height });
  if (dir === "ltr") setStyle(wall, { scale: "-1 1" });
  const columns = Math.ceil(width / SIDE);
  const rows = Math.ceil(height / SIDE);
  const tiles = d3.cross(d3.range(columns), d3.range(rows), (column, row) => {
    const [left, top] = [Math.round(column * SIDE), Math.round(row * SIDE)];
    const element = place(add(wall, ""), {
      left,
      top,
      width: Math.round((column + 1) * SIDE) - left,
      height: Math.round((row + 1) * SIDE) - top,
    });
    // These strides keep neighbours from sharing a colour.
    setStyle(element, { background: COLORS[(column * 2 + row) % COLORS.length] });
    return {
      element,
      radii: turned(SHAPES[random(SHAPES.length)()], random(4)()),
      stays: width > height ? column < STEPS[row] : row < STEPS[column],
      start: WAVE_SECONDS * (1 - (column + row) / (columns + rows - 2)),
    };
  });
  const leaving = tiles.filter((tile) => !tile.stays);
  const staying = d3.shuffler(d3.randomLcg(0.5))(tiles.filter((tile) => tile.stays));

  /** @type {(element: HTMLElement, radii: number[]) => void} */
  const round = (element, radii) =>
    setStyle(element, { "border-radius": radii.map((radius) => `${radius}%`).join(" ") });
  for (const { element, radii } of leaving) round(element, radii);

  /** @param {number} seconds */
  return (seconds) => {
    for (const { element, start } of leaving) {
      const gone = progress(seconds, start, 0.5, d3.easeCubicInOut);
      setStyle(element, { scale: 1 - gone, rotate: `${gone * 90}deg` });
    }
    for (const [index, { element, radii, start }] of staying.entries()) {
      // Each turns as the wave passes. After that they take turns, one to a beat.
      const cycle = staying.length * BEAT_SECONDS;
      const waited = Math.max(0, seconds - 2.2 - index * BEAT_SECONDS);
      const turns =
        progress(seconds, start, 0.7, d3.easeCubicInOut) +
        Math.floor(waited / cycle) +
        progress(waited % cycle, 0, 0.7, d3.easeCubicInOut);
      const whole = Math.floor(turns);
      round(
        element,
        d3.interpolateArray(turned(radii, whole), turned(radii, whole + 1))(turns - whole),
      );
    }
  };
}
