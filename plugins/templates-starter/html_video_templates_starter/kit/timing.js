import { d3 } from "./d3.js";
import { setStyle } from "./dom.js";

/**
 * @typedef {object} Moment
 * @property {number} intro Seconds since the start; they run faster in a very short video.
 * @property {number} action How much of the main movement has passed, from 0 to 1, not eased.
 * @property {number} hold Seconds since the main movement ended, at the same pace as `intro`.
 */

/** The most of a video that the intro and the hold may take before they are sped up. */
const MAX_FRAMING_SHARE = 0.6;

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/**
 * Splits the video into an intro, the main movement and a closing hold, given their natural
 * lengths in seconds. A requested duration resizes the movement; past `maxAction`, the hold grows.
 * @param {{intro: number, action: number, hold: number, maxAction?: number}} lengths
 * @returns {(seconds: number) => Moment}
 */
export function schedule({ intro, action, hold, maxAction = Infinity }) {
  const duration = htmlVideo.duration ?? Math.ceil((intro + action + hold) * 2) / 2;
  if (htmlVideo.duration === null) htmlVideo.setDuration(duration);
  const pace = Math.min(1, (duration * MAX_FRAMING_SHARE) / (intro + hold));
  const start = intro * pace;
  const length = Math.min(duration - (intro + hold) * pace, maxAction);
  return (seconds) => ({
    intro: seconds / pace,
    action: progress(seconds, start, length, d3.easeLinear),
    hold: (seconds - start - length) / pace,
  });
}

/**
 * Eased progress from 0 to 1 through the `length` seconds after `start`.
 * @param {number} seconds
 * @param {number} start
 * @param {number} length
 * @param {(share: number) => number} [ease]
 */
export function progress(seconds, start, length, ease = d3.easeCubicOut) {
  return ease(clamp((seconds - start) / length, 0, 1));
}

/**
 * Softens the start and stop of a sweep through data, without rushing its middle.
 * @param {number} share
 */
export function glide(share) {
  return (share + d3.easeSinInOut(share)) / 2;
}

/**
 * Eases a number that counts, or a bar that grows: a soft start and a long landing.
 * @param {number} share
 */
export function settle(share) {
  return d3.easeCubicOut(glide(share));
}

/**
 * The progress of one of `count` movements that start in turn and together fill `action`.
 * @param {number} action From 0 to 1.
 * @param {number} index
 * @param {number} count
 */
export function staggered(action, index, count) {
  const lastStart = Math.min(0.5, (count - 1) * 0.1);
  const start = (lastStart * index) / Math.max(1, count - 1);
  return action === 1 ? 1 : clamp((action - start) / (1 - lastStart), 0, 1);
}

/**
 * Fades an element in as it rises into place.
 * @param {HTMLElement | SVGElement} element
 * @param {number} shown From 0 to 1.
 * @param {number} [rise] In pixels.
 */
export function reveal(element, shown, rise = 24) {
  setStyle(element, { opacity: shown, translate: `0 ${(1 - shown) * rise}px` });
}

/**
 * The frames within `span` seconds around a time, with bell-shaped weights that add up to 1.
 * Averaging a jumping value over them (a rank, say) eases it, with no memory of earlier frames.
 * @param {number} seconds
 * @param {number} span
 */
export function momentsAround(seconds, span) {
  const reach = Math.ceil((span * htmlVideo.fps) / 2);
  return d3.range(1 - reach, reach).map((offset) => ({
    seconds: seconds + offset / htmlVideo.fps,
    weight: (1 + Math.cos((Math.PI * offset) / reach)) / (2 * reach),
  }));
}
