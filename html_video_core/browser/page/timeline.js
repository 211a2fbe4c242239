// Moves a page or worker through time, stopping wherever something is due.

import { clock, nextTimerDue, runDueTimers, runFrameCallbacks } from "./timers.js";
import { settle } from "./work.js";

/**
 * Something that keeps time with the page: its animations, its media, its frames and workers.
 * @typedef {object} Participant
 * @property {() => number} [nextStop] The next time at which the page must hear from it.
 * @property {(elapsed: number) => unknown} [move] Catch up with the clock, which has just moved.
 * @property {(tick: Tick) => unknown} [beforeCallbacks] Animation frame callbacks are about to run.
 * @property {(tick: Tick) => unknown} [afterCallbacks]
 * @property {(tick: Tick) => unknown} [present] Make ready for the picture to be taken.
 * @property {() => void} [rest] Nothing more will change before it is.
 * @property {() => unknown} [finish] The last frame has been taken.
 * @property {() => boolean} [needsEveryTick] Even those between frames with no callback to run.
 * @property {() => boolean} [isAwaited] The page is waiting for it to end, and may then do more.
 * @property {() => number | Promise<number>} [lastEnd] When the last of its finite motion ends.
 */

/**
 * @typedef {object} Tick
 * @property {boolean} isFrame It falls on a frame of the video, and not between two.
 * @property {boolean} isCaptured That frame is wanted, and not just replayed on the way to one.
 */

// Thousands of staggered endings would each cost a pass over every animation.
const MAX_EXACT_STOPS = 16;

/** @type {Participant[]} */
export const participants = [];

/** Where this page's own time zero lies on the video's timeline, in milliseconds. */
export const placement = { origin: 0 };

/** @param {number} target */
export async function runTo(target) {
  await runDueTimers();
  for (let stops = 0; clock.now < target; stops++) {
    // Asked even when the answer is not used: asking starts what the page has just set up.
    const asked = participants.map((participant) => participant.nextStop?.() ?? target);
    const stop = Math.min(target, nextTimerDue(), ...(stops < MAX_EXACT_STOPS ? asked : []));
    const elapsed = stop - clock.now;
    clock.now = stop;
    for (const participant of participants) await participant.move?.(elapsed);
    await settle();
    await runDueTimers();
  }
}

/** One refresh of the page's imagined display. @param {Tick} tick */
export async function runTick(tick) {
  for (const participant of participants) await participant.beforeCallbacks?.(tick);
  await runFrameCallbacks();
  for (const participant of participants) await participant.afterCallbacks?.(tick);
  await runDueTimers();
}

/** @param {Tick} tick */
export async function present(tick) {
  await settle();
  for (const participant of participants) await participant.present?.(tick);
  if (tick.isCaptured) for (const participant of participants) participant.rest?.();
}

export async function finish() {
  for (const participant of participants) await participant.finish?.();
}

export async function lastEnd() {
  return Math.max(0, ...(await Promise.all(participants.map((each) => each.lastEnd?.() ?? 0))));
}
