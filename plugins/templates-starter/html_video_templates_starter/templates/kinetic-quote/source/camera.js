import { d3, progress, safeArea, setStyle } from "/@starter/kit.js";

const MAX_ZOOM = 1.7;
/** The share of its opacity that a line loses once the camera has moved on. */
const DIMMING = 0.62;

/**
 * Stays close on the line being said, then pulls back to show the whole poster.
 * @param {HTMLElement} poster
 * @param {HTMLElement[]} rows
 * @param {number[]} cues When each row starts, in seconds.
 */
export function addCamera(poster, rows, cues) {
  const { top, width, height } = poster.getBoundingClientRect();
  const zoom = Math.min(MAX_ZOOM, safeArea.width / width);
  const middles = rows.map((row) => row.offsetTop + row.offsetHeight / 2);
  const eyeLine = safeArea.top + safeArea.height * 0.54 - top;

  /** @type {(seconds: number, pulledBack: number) => void} */
  return (seconds, pulledBack) => {
    const moves = cues.slice(1).map((cue) => progress(seconds, cue - 0.2, 0.5, d3.easeCubicInOut));
    const focus =
      middles[0] + d3.sum(moves, (moved, index) => moved * (middles[index + 1] - middles[index]));
    const close = 1 - pulledBack;
    // Whole pixels let the glyphs that were drawn for one frame be reused in the next.
    const shift = Math.round((eyeLine - height / 2 - (focus - height / 2) * zoom) * close);
    setStyle(poster, { translate: `0 ${shift}px`, scale: 1 + (zoom - 1) * close });
    for (const [index, row] of rows.entries()) {
      setStyle(row, { opacity: 1 - (moves[index + 1] ?? 0) * DIMMING * close });
    }
  };
}
