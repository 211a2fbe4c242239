// The playback of one <video> or <audio> element, on the video's clock.

import { openFootage, reportMissing } from "./footage.js";
import { nextTask, report, scope } from "./natives.js";
import { placement } from "./timeline.js";
import { clock } from "./timers.js";
import { track } from "./work.js";

/**
 * @typedef {object} Sound
 * @property {number} id Of its footage.
 * @property {number} start
 * @property {number} rate
 * @property {boolean} keepPitch
 * @property {number} gain
 */

const TIME_UPDATE_INTERVAL = 250;
const realmName = scope.crypto.getRandomValues(new Uint32Array(2)).join("-");
let soundCount = 0;

/** @returns {(sound: Sound | null, continues: boolean) => void} Tells the renderer of one voice. */
export function soundReporter() {
  const player = `${realmName}-${soundCount++}`;
  return (sound, continues) =>
    report({ kind: "sound", player, at: (placement.origin + clock.now) / 1000, sound, continues });
}

export class Player {
  /** @type {import("./footage.js").Footage | null} */
  footage = null;
  url = "";
  position = 0;
  paused = true;
  seeking = false;
  hasStarted = false;
  hasFailed = false;
  /** Where its sound goes. Web Audio can take it over. */
  output = soundReporter();

  #sources = "";
  #loads = 0;
  #mayAutoplay = true;
  #wasConnected = false;
  #stopAt = Number.POSITIVE_INFINITY;
  #lastTimeUpdate = 0;
  /** @type {Sound | null} */
  #sound = null;
  #hasJumped = false;
  /** @type {Promise<unknown>} */
  #loading = Promise.resolve();

  /** @param {HTMLMediaElement} element */
  constructor(element) {
    this.element = element;
  }

  get isPlaying() {
    return Boolean(this.footage) && !this.paused && this.element.playbackRate > 0;
  }

  get ended() {
    return this.footage !== null && this.position >= this.footage.duration && !this.element.loop;
  }

  /** When it reaches its end, on the page's clock. */
  get endsAt() {
    if (!this.footage || !this.isPlaying) return Number.POSITIVE_INFINITY;
    const left = Math.min(this.footage.duration, this.#stopAt) - this.position;
    return clock.now + Math.max(0.001, (left * 1000) / this.element.playbackRate);
  }

  /** Load, if its sources are not the ones that it has. */
  sync() {
    if (this.#candidates().join(" ") !== this.#sources) this.load();
    return this;
  }

  load() {
    const candidates = this.#candidates();
    if (this.#sources) {
      Object.assign(this, {
        footage: null,
        position: 0,
        paused: true,
        hasStarted: false,
        hasFailed: false,
      });
      this.#mayAutoplay = true;
      this.#emit("emptied");
    }
    this.#sources = candidates.join(" ");
    this.url = candidates[0] ?? "";
    const load = ++this.#loads;
    if (candidates.length)
      this.#loading = track(this.#open(candidates, load), `the media ${this.url.slice(0, 200)}`);
  }

  play() {
    if (this.ended) this.seek(0);
    if (this.paused) {
      this.paused = false;
      this.hasStarted = true;
      this.#emit("play", ...(this.footage ? ["playing"] : []));
    }
    return this.#loading.then(() => {
      if (this.hasFailed) throw new DOMException("The media did not load.", "NotSupportedError");
    });
  }

  pause() {
    this.#mayAutoplay = false;
    if (!this.paused) this.#emit("timeupdate", "pause");
    this.paused = true;
  }

  /** @param {number} seconds */
  seek(seconds) {
    if (!Number.isFinite(seconds)) throw new TypeError("currentTime must be a finite number.");
    const position = Math.min(Math.max(0, seconds), this.footage?.duration ?? seconds);
    this.#hasJumped ||= Math.abs(position - this.position) > 1e-4;
    this.position = position;
    this.hasStarted = true;
    if (!this.footage) return;
    this.seeking = true;
    this.#emit("seeking", "timeupdate", "seeked");
  }

  /** Tell of any change in what is heard. Called before time moves on. */
  sample() {
    const { element, footage } = this;
    if (this.#wasConnected && !element.isConnected) this.pause();
    this.#wasConnected = element.isConnected;
    const last = this.#sound;
    this.#sound =
      footage?.hasSound && this.isPlaying
        ? {
            id: footage.id,
            start: this.position,
            rate: element.playbackRate,
            keepPitch: element.preservesPitch,
            gain: element.muted ? 0 : element.volume,
          }
        : null;
    const sound = this.#sound;
    const continues = !this.#hasJumped && last?.id === sound?.id && last?.rate === sound?.rate;
    if (continues ? last?.gain !== sound?.gain : last || sound) this.output(sound, continues);
    this.#hasJumped = false;
  }

  /** After its output has changed. */
  restartSound() {
    this.#sound = null;
  }

  /** @param {number} elapsed */
  move(elapsed) {
    if (!this.footage || !this.isPlaying) return;
    const { duration } = this.footage;
    this.position += (elapsed / 1000) * this.element.playbackRate;
    if (this.position >= this.#stopAt - 1e-9) {
      this.#stopAt = Number.POSITIVE_INFINITY;
      this.pause();
    }
    if (this.position < duration - 1e-9) {
      if (clock.now - this.#lastTimeUpdate < TIME_UPDATE_INTERVAL) return;
      this.#lastTimeUpdate = clock.now;
      this.#emit("timeupdate");
    } else if (this.element.loop) {
      this.seek(Math.max(0, this.position - duration) % duration);
    } else {
      this.position = duration;
      this.pause();
      this.#emit("ended");
    }
  }

  /** Replaced for a video: resolves once the picture for its position is at hand. */
  async showPicture() {}

  #candidates() {
    const { element } = this;
    if (element.getAttribute("src")) return [element.src];
    return [...element.children].flatMap((child) =>
      child instanceof HTMLSourceElement &&
      child.getAttribute("src") &&
      matchMedia(child.media).matches
        ? [child.src]
        : [],
    );
  }

  /** @param {string[]} candidates @param {number} load */
  async #open(candidates, load) {
    const kind = this.element instanceof HTMLVideoElement ? "video" : "audio";
    let reason;
    for (const url of candidates) {
      const footage = await openFootage(url, kind);
      if (load !== this.#loads) return;
      reason ??= footage?.error;
      if (!footage || footage.error) continue;
      const [, from, to] = url.match(/#t=([\d.]*)(?:,([\d.]+))?/) ?? [];
      Object.assign(this, {
        footage,
        url,
        position: Math.min(this.position || Number(from) || 0, footage.duration),
      });
      this.#stopAt = Number(to) || Number.POSITIVE_INFINITY;
      this.#emit(
        "loadstart",
        "durationchange",
        "loadedmetadata",
        "loadeddata",
        "canplay",
        "canplaythrough",
      );
      if (!this.paused) this.#emit("playing");
      else if (this.element.autoplay && this.#mayAutoplay) this.play();
      return;
    }
    this.hasFailed = true;
    reportMissing(kind, candidates[0], reason);
    this.#emit("error");
  }

  /** @type {Promise<unknown>} */
  #events = Promise.resolve();

  /** @param {string[]} types */
  #emit(...types) {
    for (const type of types) {
      this.#events = this.#events.then(nextTask).then(async () => {
        if (type === "loadeddata" || type === "seeking") await this.showPicture();
        if (type === "seeked") this.seeking = false;
        this.element.dispatchEvent(new Event(type));
      });
    }
    track(this.#events, "a media event");
  }
}
