// Web Audio runs offline, in step with the clock, and what it makes becomes a sound of the video.

import { openFootage } from "./footage.js";
import { playerOf } from "./media.js";
import { realFetch, replaceMethod, report, scope } from "./natives.js";
import { participants, placement } from "./timeline.js";
import { clock } from "./timers.js";
import { track } from "./work.js";

const RATE = 48_000;
const QUANTUM = 128;
// An offline context has a fixed length, and holds all of it in memory.
const LONGEST_SECONDS = 600;

/** A float WAV file. @param {AudioBuffer} buffer @param {number} length */
function waveFile(buffer, length) {
  const samples = new Float32Array(length * 2);
  for (const channel of [0, 1]) {
    const data = buffer.getChannelData(channel);
    for (let index = 0; index < length; index++) samples[index * 2 + channel] = data[index];
  }
  const numbers = (/** @type {number[]} */ ...values) => new Uint32Array(values);
  const floatStereo = 3 + (2 << 16);
  const blockAndBits = 8 + (32 << 16);
  const format = numbers(16, floatStereo, RATE, RATE * 8, blockAndBits);
  return new Blob([
    "RIFF",
    numbers(36 + samples.byteLength),
    "WAVEfmt ",
    format,
    "data",
    numbers(samples.byteLength),
    samples,
  ]);
}

export function controlWebAudio() {
  const { suspend, resume } = OfflineAudioContext.prototype;
  /** @type {Set<ClockedAudioContext>} Those that have started a sound. Many never do. */
  const contexts = new Set();

  class ClockedAudioContext extends OfflineAudioContext {
    baseLatency = 0;
    outputLatency = 0;
    #began = clock.now;
    #reached = 0;
    #state = "running";
    /** @type {[number, number][]} When it was audible from, and how loud. */
    #gains = [[clock.now, 1]];
    /** @type {Promise<AudioBuffer> | undefined} */
    #rendering;

    constructor() {
      super(
        2,
        Math.ceil(
          Math.min((scope.htmlVideo?.duration ?? LONGEST_SECONDS) + 1, LONGEST_SECONDS) * RATE,
        ),
        RATE,
      );
    }

    get currentTime() {
      return (clock.now - this.#began) / 1000;
    }
    get state() {
      return /** @type {AudioContextState} */ (this.#state);
    }
    resume = () => this.#enter("running");
    suspend = () => this.#enter("suspended");
    close = () => this.#enter("closed");

    /** @param {HTMLMediaElement} element */
    createMediaElementSource(element) {
      const player = playerOf(element);
      const node = Object.assign(this.createGain(), { mediaElement: element });
      /** @type {Map<string, Promise<AudioBuffer>>} */
      const decoded = new Map();
      /** @type {AudioBufferSourceNode | undefined} */
      let voice;
      player.output(null, false);
      player.output = (
        /** @type {import("./player.js").Sound | null} */ sound,
        /** @type {boolean} */ continues,
      ) => {
        node.gain.value = sound?.gain ?? 0;
        if (continues) return;
        voice?.disconnect();
        if (!sound) return;
        contexts.add(this);
        const { url } = player;
        if (!decoded.has(url))
          decoded.set(
            url,
            realFetch(url).then(async (/** @type {Response} */ file) =>
              this.decodeAudioData(await file.arrayBuffer()),
            ),
          );
        const source = new AudioBufferSourceNode(this, { playbackRate: sound.rate });
        voice = source;
        source.connect(node);
        this.#preparing = track(Promise.resolve(decoded.get(url)), `the sound ${url}`).then(
          (buffer) => {
            source.buffer = buffer ?? null;
            source.start(0, sound.start);
          },
        );
      };
      player.restartSound();
      return node;
    }
    /** @type {Promise<unknown> | undefined} */
    #preparing;

    /** @param {string} state */
    async #enter(state) {
      if (state === this.#state) return;
      this.#state = state;
      this.#gains.push([clock.now, Number(state === "running")]);
      this.dispatchEvent(new Event("statechange"));
    }

    async catchUp() {
      const target = Math.floor((this.currentTime * RATE) / QUANTUM) * QUANTUM;
      if (target <= this.#reached || this.#state === "closed") return;
      if (target >= this.length)
        throw new RangeError(`Web Audio can be recorded for ${LONGEST_SECONDS} s at most.`);
      await this.#preparing;
      this.#reached = target;
      // The browser rounds up to a quantum.
      const stopped = suspend.call(this, (target - 1) / RATE);
      this.#run();
      await stopped;
    }

    #run() {
      if (this.#rendering) resume.call(this);
      this.#rendering ??= this.startRendering();
      return this.#rendering;
    }

    async deliver() {
      const length = Math.min(this.length, this.#reached + RATE);
      const footage = await openFootage(waveFile(await this.#run(), length), "audio");
      const player = `web-audio-${footage?.id}`;
      for (const [index, [time, gain]] of this.#gains.entries()) {
        const sound = { id: footage?.id, start: 0, rate: 1, keepPitch: true, gain };
        report({
          kind: "sound",
          player,
          at: (placement.origin + time) / 1000,
          sound,
          continues: index > 0,
        });
      }
    }
  }

  for (const owner of [AudioScheduledSourceNode.prototype, AudioBufferSourceNode.prototype]) {
    replaceMethod(owner, "start", (original, self, [when = 0, ...rest]) => {
      const { context } = self;
      if (context instanceof ClockedAudioContext) contexts.add(context);
      return original.call(self, Math.max(when, context.currentTime), ...rest);
    });
  }
  scope.AudioContext = ClockedAudioContext;
  scope.webkitAudioContext = ClockedAudioContext;
  replaceMethod(scope.speechSynthesis, "speak", () =>
    report({
      kind: "warning",
      code: "speech-not-recorded",
      message: "speechSynthesis is silent in a video. Play a recording instead.",
    }),
  );
  participants.push({
    move: () => contexts.size && Promise.all([...contexts].map((context) => context.catchUp())),
    async finish() {
      for (const context of contexts) await context.deliver();
      contexts.clear();
    },
  });
}
