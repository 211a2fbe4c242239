import { d3 } from "./d3.js";
import { add, setStyle } from "./dom.js";
import { clamp } from "./timing.js";

/**
 * Seconds here run faster in a shortened video, and never slower in a lengthened one.
 * @typedef {object} ChapterMoment
 * @property {number} intro Seconds since the start of the video.
 * @property {number} index Of the current chapter.
 * @property {number} elapsed Seconds since it began.
 * @property {number[]} lengths Of every chapter, in seconds.
 */

/**
 * Plays chapters one after another. A requested duration resizes them all in proportion.
 * @param {number[]} naturalLengths In seconds.
 * @param {number} longest The most that they may add up to.
 * @returns {(seconds: number) => ChapterMoment}
 */
export function scheduleChapters(naturalLengths, longest) {
  const total = d3.sum(naturalLengths);
  const duration = htmlVideo.duration ?? Math.min(Math.ceil(total * 2) / 2, longest);
  htmlVideo.setDuration(duration);
  const pace = Math.min(1, duration / total);
  const lengths = naturalLengths.map((length) => length * Math.max(1, duration / total));
  const starts = d3.cumsum([0, ...lengths.slice(0, -1)]);
  return (seconds) => {
    const intro = seconds / pace;
    const index = d3.bisectRight(starts, intro) - 1;
    return { intro, index, elapsed: intro - starts[index], lengths };
  };
}

/**
 * A row of dashes, one for each chapter, that fill as the chapters are reached.
 * @param {HTMLElement} parent
 * @param {number} count
 */
export function addChapterMarks(parent, count) {
  const element = add(parent, "");
  setStyle(element, { display: "flex", gap: `${count > 12 ? 4 : 10}px`, height: "6px" });
  const marks = d3.range(count).map(() => {
    const mark = add(element, "");
    setStyle(mark, { flex: 1, "max-width": "64px", "border-radius": "3px" });
    return mark;
  });
  return {
    element,
    /** @param {number} reached How many are filled; a fraction fills part of one. */
    draw(reached) {
      for (const [index, mark] of marks.entries()) {
        const filled = clamp(reached - index, 0, 1) * 100;
        setStyle(mark, {
          background: `linear-gradient(to right, var(--accent) ${filled}%, var(--rule) 0)`,
        });
      }
    },
  };
}
