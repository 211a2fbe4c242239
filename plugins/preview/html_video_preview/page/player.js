// Keeps the canvas showing the playhead's frame of the current revision.
// A quick JPEG comes first. Once the playhead rests, the renderer's lossless frame replaces it.

import { get, getBlob, isStale } from "./api.js";
import { Playback } from "./playback.js";
import { Screen } from "./screen.js";

/** @typedef {import("./playback.js").Facts} Facts */

const REST_MILLISECONDS = 150;
const TYPING_PAUSE_MILLISECONDS = 500;
// Many videos open on nothing, so the first picture is from further in.
const OPENING = { share: 0.8, latestSeconds: 5 };

/** Sends `change` whenever its public fields have changed. */
export class Player extends EventTarget {
  /** @type {Facts | null} Of the last revision that opened. */
  facts = null;
  frame = 0;
  isPlaying = false;
  isWaiting = false;
  loops = false;
  /** @type {unknown} */
  problem = null;

  #screen;
  #sound;
  #revision = 0;
  #factsRevision = 0;
  #isPrimed = false;
  #hasMoved = false;
  #shown = "";
  #secondsOwed = 0;
  #restTimer = 0;
  #turn = 0;
  /** @type {Promise<void> | null} */
  #showing = null;
  /** @type {Playback | null} */
  #playback = null;

  /** @param {HTMLCanvasElement} canvas @param {HTMLAudioElement} sound */
  constructor(canvas, sound) {
    super();
    this.#screen = new Screen(canvas);
    this.#sound = sound;
  }

  get seconds() {
    return this.facts ? this.frame / this.facts.fps : 0;
  }

  /** Forget the last source. */
  reset() {
    this.#halt();
    Object.assign(this, { facts: null, frame: 0, isPlaying: false, problem: null });
    this.#hasMoved = this.#isPrimed = false;
    this.#screen.clear();
    this.#changed();
  }

  /** @param {number} revision */
  load(revision) {
    this.#revision = revision;
    if (this.isPlaying) this.#run();
    else this.#show();
  }

  /** Resolves when a picture of the current revision shows, or has failed. */
  whenShown() {
    return this.#showing;
  }

  /** @param {number} frame */
  seek(frame) {
    if (!this.facts) return;
    this.frame = Math.max(0, Math.min(this.facts.frames - 1, Math.round(frame)));
    this.#hasMoved = true;
    this.#secondsOwed = 0;
    this.pause();
  }

  /** A time past the end, such as a new scene's, is reached once the next revision opens. @param {number} seconds */
  seekTime(seconds) {
    this.seek(seconds * (this.facts?.fps ?? 0));
    if (seconds > this.seconds + 1 / (this.facts?.fps ?? 1)) this.#secondsOwed = seconds;
  }

  play() {
    if (!this.facts) return;
    if (!this.#hasMoved || this.frame >= this.facts.frames - 1) this.frame = 0;
    this.#hasMoved = this.isPlaying = true;
    this.#run();
  }

  pause() {
    this.#halt();
    this.isPlaying = false;
    this.#changed();
    this.#show();
  }

  get #reel() {
    return `reel/${this.#revision}`;
  }

  get #wanted() {
    return `${this.#reel}/${this.frame}`;
  }

  #halt() {
    this.#turn++;
    this.#playback?.stop();
    this.#playback = null;
    this.isWaiting = false;
    clearTimeout(this.#restTimer);
  }

  async #run() {
    this.#halt();
    const turn = this.#turn;
    const setWaiting = (/** @type {boolean} */ isWaiting) =>
      turn === this.#turn && this.#changed({ isWaiting });
    try {
      setWaiting(true);
      const facts = await this.#currentFacts();
      if (turn !== this.#turn) return;
      this.#playback = new Playback(this.#reel, facts, this.#sound);
      await this.#playback.run(
        this.frame,
        async (sketch, frame) => {
          const picture = await createImageBitmap(sketch);
          if (turn !== this.#turn) return;
          this.frame = frame;
          this.#draw(picture, this.#wanted, "sketch");
        },
        setWaiting,
      );
      if (turn !== this.#turn) return;
      this.frame = facts.frames - 1;
      if (this.loops) this.play();
      else this.pause();
    } catch (problem) {
      if (turn !== this.#turn || isStale(problem)) return;
      this.#halt();
      this.#changed({ isPlaying: false, problem });
    }
  }

  /** One request at a time: what the playhead passes meanwhile is skipped. */
  #show() {
    clearTimeout(this.#restTimer);
    this.#showing ??= this.#catchUp().finally(() => {
      this.#showing = null;
    });
  }

  async #catchUp() {
    let rest = REST_MILLISECONDS;
    while (!this.isPlaying && this.#shown !== this.#wanted) {
      this.#changed({ isWaiting: true });
      const isGlimpse = await this.#glimpse();
      if (!isGlimpse) await this.#fetch("sketch");
      rest = isGlimpse ? TYPING_PAUSE_MILLISECONDS : REST_MILLISECONDS;
    }
    if (this.isPlaying) return;
    this.#changed({ isWaiting: false });
    if (!this.problem) this.#restTimer = window.setTimeout(() => this.#sharpen(), rest);
  }

  async #sharpen() {
    await this.#fetch("exact");
    // So that the first edit finds the source open, as the later ones do.
    if (this.facts?.has_glimpses && !this.#isPrimed) this.#fetchGlimpse().catch(() => {});
    this.#isPrimed = true;
    if (!this.isPlaying && this.#shown !== this.#wanted) this.#show();
  }

  /** After an edit, the same moment without the wait for every frame before it. */
  async #glimpse() {
    const isNew = this.#factsRevision !== this.#revision;
    if (!(isNew && this.facts?.has_glimpses)) return false;
    const wanted = this.#wanted;
    try {
      const picture = await createImageBitmap(await this.#fetchGlimpse());
      if (!this.isPlaying) this.#draw(picture, wanted, "glimpse");
      return true;
    } catch {
      return false; // The frame itself will say what is wrong, if anything is.
    }
  }

  #fetchGlimpse() {
    return getBlob(`${this.#reel}/glimpse/${Math.round(this.seconds * 1000)}.jpg`);
  }

  /** @param {"sketch" | "exact"} kind */
  async #fetch(kind) {
    const revision = this.#revision;
    let wanted = this.#wanted;
    try {
      await this.#currentFacts();
      if (revision !== this.#revision) return;
      wanted = this.#wanted;
      const file = await getBlob(`${wanted}.${kind === "exact" ? "png" : "jpg"}`);
      const picture = await createImageBitmap(file);
      if (!this.isPlaying && (kind === "sketch" || wanted === this.#wanted)) {
        this.#draw(picture, wanted, kind);
      }
    } catch (problem) {
      if (kind === "sketch") this.#shown = wanted;
      if (!isStale(problem) && revision === this.#revision) this.#changed({ problem });
    }
  }

  async #currentFacts() {
    const revision = this.#revision;
    if (this.facts && this.#factsRevision === revision) return this.facts;
    /** @type {Facts} */
    const facts = await get(this.#reel);
    if (revision !== this.#revision) return facts;
    const opening = Math.min(facts.frames * OPENING.share, OPENING.latestSeconds * facts.fps);
    const frame = Math.round(
      this.facts ? (this.#secondsOwed || this.seconds) * facts.fps : opening,
    );
    this.#secondsOwed = 0;
    this.#factsRevision = revision;
    this.#changed({ facts, frame: Math.min(frame, facts.frames - 1) });
    return facts;
  }

  /** @param {ImageBitmap} picture @param {string} address @param {string} kind */
  #draw(picture, address, kind) {
    this.#screen.show(picture, { address, kind }, this.isPlaying);
    this.#shown = address;
    this.#changed({ problem: null });
  }

  /** @param {Partial<Player>} [fields] */
  #changed(fields) {
    Object.assign(this, fields);
    this.dispatchEvent(new Event("change"));
  }
}
