// One run of playing: frames are fetched ahead, and shown when the sound's clock says so.

import { get, getBlob } from "./api.js";

const SECONDS_TO_START = 0.6;
const SECONDS_AHEAD = 3;

const nextPaint = () => new Promise(requestAnimationFrame);

/** @typedef {{ width: number, height: number, fps: number, frames: number, has_glimpses: boolean }} Facts */

export class Playback {
  /** @type {Map<number, Blob>} */
  #buffer = new Map();
  /** @type {unknown} */
  #failure;
  #due = 0;
  #unfetched = 0;
  #isStopped = false;
  #reel;
  #facts;
  #sound;

  /** @param {string} reel Its address. @param {Facts} facts @param {HTMLAudioElement} sound */
  constructor(reel, facts, sound) {
    this.#reel = reel;
    this.#facts = facts;
    this.#sound = sound;
  }

  stop() {
    this.#isStopped = true;
    this.#sound.pause();
  }

  /**
   * Resolves at the end, or once stopped. Where frames come too slowly it waits, and drops none.
   * @param {number} first
   * @param {(sketch: Blob, frame: number) => Promise<void>} show
   * @param {(isWaiting: boolean) => void} setWaiting
   */
  async run(first, show, setWaiting) {
    const { fps, frames } = this.#facts;
    const hasSound = await get(`${this.#reel}/has-sound`);
    this.#due = this.#unfetched = first;
    this.#fetchAhead().catch((error) => {
      this.#failure = error;
    });
    while (!this.#isStopped && this.#due < frames) {
      setWaiting(true);
      await this.#fill();
      if (this.#isStopped) return;
      const now = await this.#startClock(this.#due / fps, hasSound);
      setWaiting(false);
      for (let shown = -1; !this.#isStopped; await nextPaint()) {
        this.#due = Math.min(this.#unfetched, Math.max(this.#due, Math.floor(now() * fps)));
        const sketch = this.#buffer.get(this.#due);
        if (!sketch) break;
        if (shown === this.#due) continue;
        shown = this.#due;
        await show(sketch, shown);
      }
      if (!this.#isStopped) this.#sound.pause();
    }
  }

  async #fill() {
    const { fps, frames } = this.#facts;
    const enough = Math.min(frames, this.#due + Math.ceil(SECONDS_TO_START * fps));
    while (this.#unfetched < enough && !this.#isStopped && !this.#failure) await nextPaint();
    if (this.#failure && !this.#buffer.has(this.#due)) throw this.#failure;
  }

  /** In order and one at a time, since the source only moves forward. */
  async #fetchAhead() {
    const { fps, frames } = this.#facts;
    while (!this.#isStopped && this.#unfetched < frames) {
      for (const frame of this.#buffer.keys()) if (frame < this.#due) this.#buffer.delete(frame);
      if (this.#unfetched > this.#due + SECONDS_AHEAD * fps) {
        await nextPaint();
      } else {
        this.#buffer.set(this.#unfetched, await getBlob(`${this.#reel}/${this.#unfetched}.jpg`));
        this.#unfetched++;
      }
    }
  }

  /** @param {number} seconds @param {boolean} hasSound @returns {Promise<() => number>} */
  async #startClock(seconds, hasSound) {
    const sound = this.#sound;
    if (hasSound) {
      const address = `${this.#reel}/sound.wav`;
      if (sound.getAttribute("src") !== address) sound.src = address;
      sound.currentTime = seconds;
      await sound.play().catch(() => {}); // With no output device, the picture still plays.
    }
    let origin = performance.now() / 1000 - seconds;
    return () => {
      if (hasSound && !sound.paused) origin = performance.now() / 1000 - sound.currentTime;
      return performance.now() / 1000 - origin;
    };
  }
}
