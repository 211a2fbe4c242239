// The page being rendered: `window.htmlVideo`, and the steps that the host page asks for.

import { shownTexts } from "./inspection.js";
import { layerHistory } from "./layers.js";
import { realDelay, scope } from "./natives.js";
import { findStage } from "./stage.js";
import { describeLook } from "./stillness.js";
import { finish, lastEnd, participants, placement, present, runTick, runTo } from "./timeline.js";
import {
  clock,
  fire,
  latestCallbackId,
  nextTimerDue,
  pendingTimers,
  runFrameCallbacks,
  wantsAnimationFrame,
} from "./timers.js";
import { settle, unfinishedWork } from "./work.js";

/**
 * @typedef {object} PageConfig
 * @property {Record<string, unknown>} vars
 * @property {number} width
 * @property {number} height
 * @property {[number, number]} fps Numerator and denominator.
 * @property {number | null} duration
 * @property {number} refreshRate Of the imagined display. Pages count on 60 callbacks a second.
 * @property {boolean} firesPolls
 */

const BETWEEN_FRAMES = { isFrame: false, isCaptured: false };
const REAL_GRACE = 100;
const QUIET_ENOUGH = 10_000;
const LONGEST_LOOK_AHEAD = 300_000;

/** @param {PageConfig} config */
export function openComposition(config) {
  const [framesPer, seconds] = config.fps;
  const fps = framesPer / seconds;
  /** @type {((seconds: number, frame: number) => unknown)[]} */
  const painters = [];
  /** @type {Map<Promise<unknown>, string>} */
  const holds = new Map();
  let duration = config.duration;
  let nextFrame = 0;
  let hasGivenGrace = false;

  /** @param {unknown} work @param {string} description */
  function hold(work, description) {
    /** @type {Promise<unknown>} */
    const held = Promise.resolve(work)
      .catch(reportError)
      .then(() => holds.delete(held));
    holds.set(held, description);
  }

  scope.htmlVideo = Object.freeze({
    vars: config.vars,
    width: config.width,
    height: config.height,
    fps,
    get duration() {
      return duration;
    },
    setDuration(/** @type {number} */ length) {
      if (!(Number.isFinite(length) && length > 0)) {
        throw new RangeError(
          `htmlVideo.setDuration needs a positive number of seconds, not ${length}`,
        );
      }
      duration = config.duration ?? length;
    },
    onFrame: (/** @type {(typeof painters)[0]} */ paint) => void painters.push(paint),
    waitFor: (/** @type {unknown} */ work) => hold(work, "a promise given to htmlVideo.waitFor"),
  });

  /** @param {number} milliseconds */
  const holdsEndWithin = (milliseconds) =>
    Promise.race([Promise.all(holds.keys()), realDelay(milliseconds)]);

  /** Time stands still inside a frame, so the timers that a hold waits on are run early. @param {number} after */
  async function releaseHolds(after) {
    await settle();
    while (holds.size) {
      const timer = pendingTimers().find(({ id }) => id > after);
      if (timer) await fire(timer);
      else if (!(await runFrameCallbacks(after))) await holdsEndWithin(20);
      await settle();
    }
  }

  /** @param {number} frame */
  const timeOf = (frame) => (frame * 1000 * seconds) / framesPer - placement.origin;

  /** @param {number} frame @param {boolean} isCaptured */
  async function stepTo(frame, isCaptured) {
    const before = latestCallbackId();
    const refreshes = (/** @type {number} */ count) =>
      Math.round((count * config.refreshRate) / fps);
    const ticks = frame ? Math.max(1, refreshes(frame) - refreshes(frame - 1)) : 1;
    for (let tick = 1; tick < ticks; tick++) {
      const time = timeOf(frame - 1 + tick / ticks);
      const isNeeded =
        wantsAnimationFrame() ||
        nextTimerDue() <= time ||
        participants.some((each) => each.needsEveryTick?.());
      if (!isNeeded) continue;
      await runTo(time);
      await runTick(BETWEEN_FRAMES);
    }
    await runTo(timeOf(frame));
    if (holds.size) await releaseHolds(before);
    for (const paint of painters) {
      const beforePaint = latestCallbackId();
      hold(
        (async () => paint((frame * seconds) / framesPer, frame))(),
        "an htmlVideo.onFrame callback",
      );
      await releaseHolds(beforePaint);
    }
    const tick = { isFrame: true, isCaptured };
    const beforeTick = latestCallbackId();
    await runTick(tick);
    if (holds.size) await releaseHolds(beforeTick);
    await present(tick);
  }

  return {
    /** One step towards being ready. The renderer calls it whenever the network is quiet. */
    async prepare() {
      await settle();
      await runTo(clock.now);
      await present(BETWEEN_FRAMES);
      if (!holds.size) return true;
      const isWaitingOnTime = wantsAnimationFrame() || Number.isFinite(nextTimerDue());
      if (!hasGivenGrace || !isWaitingOnTime) {
        hasGivenGrace = true;
        await holdsEndWithin(REAL_GRACE);
        return false;
      }
      // It is polling, or sleeping. Its timers run on before the video starts, as in a slow load.
      clock.now = Math.min(
        nextTimerDue(),
        wantsAnimationFrame() ? clock.now + 16 : Number.POSITIVE_INFINITY,
      );
      placement.origin = -clock.now;
      await runTo(clock.now);
      await runFrameCallbacks();
      return false;
    },

    /**
     * A timer that was polling for the page to load gets its answer now, and not a few frames in.
     * @returns {Promise<boolean>} False if one went on, and so was an animation, now a step ahead.
     */
    async firePolls() {
      if (!config.firesPolls || clock.now > 0) return true;
      const polls = pendingTimers().filter((timer) => timer.mayBePoll);
      for (const poll of polls) await fire(poll);
      return !pendingTimers().some((timer) =>
        polls.some(({ callback }) => callback === timer.callback),
      );
    },

    describe: () => ({ duration, stage: findStage() }),

    /**
     * When its last finite animation or media ends, in seconds: 0 if it has none, or they never stop.
     * To see what its timers start, time may have to run, and the page is then spent.
     */
    async measure() {
      let end = await lastEnd();
      const firstTimers = pendingTimers().filter(
        (timer) => !timer.repeats && timer.due < LONGEST_LOOK_AHEAD,
      );
      const firstTimersEnd = firstTimers.at(-1)?.due ?? 0;
      const mayDoMore = () =>
        participants.some((each) => each.isAwaited?.()) ||
        nextTimerDue() <= Math.max(firstTimersEnd, end + QUIET_ENOUGH);
      const isSpent = end > LONGEST_LOOK_AHEAD ? false : wantsAnimationFrame() || mayDoMore();
      // A few frames are enough for a page that starts its transitions from a frame callback.
      for (; isSpent && (nextFrame < 3 || mayDoMore()); nextFrame++) {
        if (clock.now > LONGEST_LOOK_AHEAD) return { seconds: 0, isSpent };
        await stepTo(nextFrame, false);
        end = Math.max(end, await lastEnd());
      }
      return { seconds: end && (end + placement.origin) / 1000, isSpent };
    },

    /** Replay up to `frame`, and say whether it must be painted. @param {number} frame @param {boolean} isCaptured */
    async advance(frame, isCaptured) {
      for (; nextFrame <= frame; nextFrame++)
        await stepTo(nextFrame, isCaptured && nextFrame === frame);
      return isCaptured || layerHistory.matters;
    },

    /** Something that this frame asked for has arrived since it was presented. @param {boolean} isCaptured */
    async refresh(isCaptured) {
      await realDelay(0);
      await settle();
      await runTo(clock.now);
      await present({ isFrame: true, isCaptured });
    },

    describeLook,
    finish,
    shownTexts,

    waitingFor: () => [...unfinishedWork(), ...holds.values()],
  };
}
