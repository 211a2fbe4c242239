import { scheduleChapters } from "/@starter/chapters.js";
import { clamp, d3, glide, progress } from "/@starter/kit.js";
import { readingTime } from "/@starter/typeset.js";

/** @typedef {import("./listing.js").LineRange & {caption: string}} Step */

const LONGEST_SECONDS = 600;
const OPENING_SECONDS = 1.8;
const MOVE_SECONDS = 0.7;
const SECONDS_PER_SCROLLED_LINE = 0.4;

/**
 * @param {{from: number, to?: number | null, caption?: string | number | null}[]} rows
 * @param {number} lineCount
 * @returns {Step[]}
 */
export function readSteps(rows, lineCount) {
  return rows.map((row, index) => {
    const [from, to] = [row.from, row.to ?? row.from];
    if (to < from) {
      throw new Error(`steps[${index}]: to (${to}) is before from (${from}). Swap them.`);
    }
    if (to > lineCount) {
      throw new Error(`steps[${index}]: there is no line ${to}. Use lines 1 to ${lineCount}.`);
    }
    return { from, to, caption: String(row.caption ?? "") };
  });
}

/**
 * Opens on the top of the code, then visits each step. With no steps, it reads to the end.
 * @param {Step[]} steps
 * @param {number} lineCount
 * @param {ReturnType<typeof import("./listing.js").addListing>} listing
 */
export function planTour(steps, lineCount, listing) {
  const whole = { from: 1, to: lineCount, caption: "" };
  const visits = (steps.length ? steps : [whole]).map((step) => {
    const scrolls = listing.scrollsFor(step);
    const linesScrolled = (scrolls[1] - scrolls[0]) / listing.lineHeight;
    const looking = clamp((step.to - step.from + 1) * 0.25, 1, 4);
    const still = MOVE_SECONDS + 0.5 + Math.max(looking, readingTime(step.caption));
    const length = still + linesScrolled * SECONDS_PER_SCROLLED_LINE;
    return { ...step, scrolls, length, stillShare: still / length, marks: steps.length > 0 };
  });
  const opening = {
    ...whole,
    scrolls: [0, 0],
    length: OPENING_SECONDS,
    stillShare: 0,
    marks: false,
  };
  const stops = [opening, ...visits];
  const clock = scheduleChapters(
    stops.map((stop) => stop.length),
    LONGEST_SECONDS,
  );

  return (/** @type {number} */ seconds) => {
    const { intro, index, elapsed, lengths } = clock(seconds);
    const [previous, stop] = [stops[Math.max(0, index - 1)], stops[index]];
    const moved = progress(elapsed, 0, MOVE_SECONDS, d3.easeCubicInOut);
    const { stillShare } = stop;
    // A range that is taller than the window rests at its start and at its end.
    const swept =
      stillShare < 1
        ? progress(elapsed / lengths[index], stillShare / 2, 1 - stillShare, glide)
        : 0;
    const target = d3.interpolateNumber(stop.scrolls[0], stop.scrolls[1])(swept);
    /** @param {(stop: typeof opening) => number | boolean} measure */
    const blend = (measure) =>
      d3.interpolateNumber(Number(measure(previous)), Number(measure(stop)))(moved);
    return {
      intro,
      step: index - 1,
      elapsed,
      scroll: d3.interpolateNumber(previous.scrolls[1], target)(moved),
      emphasisOf: (/** @type {number} */ line) => ({
        lit: blend(({ from, to }) => from <= line && line <= to),
        marked: blend(({ from, to, marks }) => marks && from <= line && line <= to),
      }),
    };
  };
}
