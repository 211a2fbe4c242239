// Plays <video> and <audio> clips. Hyperframes does this outside the page, so its runtime only keeps
// them roughly in place, and silent.
(() => {
  /** @type {any} */
  const page = window;
  const GAIN_STEP = 0.005;
  const LOUDEST = 10 ** (12 / 20);

  /** @param {Element | null} element @param {string[]} names The first that it has. */
  const numberIn = (element, ...names) =>
    names.map((name) => Number.parseFloat(element?.getAttribute(name) ?? "")).find(Number.isFinite);
  /** @param {number} value @param {number} least @param {number} most */
  const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
  /** @param {Element} element */
  const trimOf = (element) =>
    Math.max(0, numberIn(element, "data-playback-start", "data-media-start") ?? 0);

  /** An element's own `volume` stops at 1. @param {HTMLMediaElement} element @param {number} value */
  const allowAnyVolume = (element, value) =>
    Object.defineProperty(element, "volume", { value, writable: true, configurable: true });

  /** When each sub-composition around an element is on. @param {Element} element @returns {number[][]} */
  function slotsAround(element) {
    const host = element.parentElement?.closest("[data-composition-id]");
    if (!host?.parentElement?.closest("[data-composition-id]")) return [];
    // The runtime tells only when media starts, so it is asked about a clip at the host's zero.
    const probe = host.appendChild(document.createElement("template"));
    probe.dataset.start = "0";
    const start = page.__hfResolveMediaStartSeconds(probe) + trimOf(host);
    probe.remove();
    const length = numberIn(host, "data-duration", "data-hf-authored-duration");
    return [[start, start + (length ?? Number.POSITIVE_INFINITY)], ...slotsAround(host)];
  }

  /** @param {{t: number, v: number}[]} points In order. @param {number} time */
  function alongLine(points, time) {
    const from = points.findLast(({ t }) => t <= time) ?? points[0];
    const to = points.find(({ t }) => t > time) ?? from;
    return from === to ? from.v : from.v + ((to.v - from.v) * (time - from.t)) / (to.t - from.t);
  }

  /** Times are seconds of the whole video. */
  class Clip {
    /** @param {HTMLMediaElement} element */
    constructor(element) {
      this.element = element;
      this.trim = trimOf(element);
      const rate = numberIn(element, "data-playback-rate") ?? element.defaultPlaybackRate;
      this.rate = rate > 0 ? clamp(rate, 0.1, 10) : 1;
      /** @type {number} Earlier than `start` where a sub-composition is trimmed. */
      this.origin = page.__hfResolveMediaStartSeconds(element);
      const declaredEnd = numberIn(element, "data-end");
      const length =
        numberIn(element, "data-duration") ??
        (declaredEnd ? declaredEnd - (numberIn(element, "data-start") ?? 0) : undefined) ??
        (element.duration - this.trim) / this.rate;
      const slots = [[this.origin, this.origin + length], ...slotsAround(element)];
      this.start = Math.max(0, ...slots.map(([start]) => start));
      this.end = Math.min(...slots.map(([, end]) => end));
    }

    get isAudible() {
      const { element } = this;
      const isMutedVideo =
        element instanceof HTMLVideoElement &&
        (element.defaultMuted || (element.dataset.hasAudio ?? "true") !== "true");
      const isHidden = element.closest("[data-hidden]") || this.group?.hasAttribute("data-hidden");
      return !isMutedVideo && !isHidden && this.start < this.end;
    }

    get group() {
      const group = document.getElementById(this.element.dataset.audioGroup ?? "");
      return group?.localName === "hf-audio-group" ? group : null;
    }

    /** Where it is in its file. @param {number} time */
    positionAt(time) {
      const played = (clamp(time, this.start, this.end) - this.origin) * this.rate;
      const available = this.element.duration - this.trim;
      const wraps = this.element.loop && available > 0;
      return this.trim + (wraps ? (played + 1e-9) % available : Math.min(played, available));
    }
  }

  /** A clip's sound, from an element of its own that plays on between frames. */
  class Voice {
    /** @param {Clip} clip */
    constructor(clip) {
      const { element } = clip;
      this.clip = clip;
      this.audio = allowAnyVolume(new Audio(element.currentSrc), 0);
      this.audio.playbackRate = clip.rate;
      this.groupGain = numberIn(clip.group, "data-volume") ?? 1;
      /** @type {{t: number, v: number}[]} */
      this.lane = JSON.parse(element.dataset.automation || "{}").lanes?.[0]?.points ?? [];
      this.lane.sort((a, b) => a.t - b.t);
      const fades = ["in", "out"].map((edge) =>
        Math.max(0, numberIn(element, `data-fade-${edge}`) ?? 0),
      );
      const squeeze = Math.min(1, (clip.end - clip.origin) / (fades[0] + fades[1]));
      this.fadeIn = fades[0] * squeeze;
      this.fadeOut = fades[1] * squeeze;
    }

    /** @param {() => number} now */
    schedule(now) {
      const { audio, clip } = this;
      /** @param {number} time @param {() => void} act */
      const at = (time, act) => setTimeout(act, Math.ceil((time - now()) * 1000 - 1e-6));
      const play = () => {
        audio.currentTime = clip.positionAt(now());
        if (now() < clip.end && !audio.ended) audio.play();
      };
      const followEnvelope = () => {
        const time = now();
        this.setGain(time);
        if (time >= clip.end - 1e-6) return audio.pause();
        const isLevel = !this.lane.length && time >= clip.origin + this.fadeIn;
        const next = Math.max(time + GAIN_STEP, isLevel ? clip.end - this.fadeOut : 0);
        at(Math.min(next, clip.end), followEnvelope);
      };
      if (clip.element.loop) audio.addEventListener("ended", play);
      at(clip.start, play);
      at(clip.start, followEnvelope);
    }

    /** @param {number} time */
    setGain(time) {
      const { clip, lane, fadeIn, fadeOut } = this;
      const level = lane.length ? alongLine(lane, time - clip.origin) : clip.element.volume;
      const rising = fadeIn ? clamp((time - clip.origin) / fadeIn, 0, 1) : 1;
      const falling = fadeOut ? clamp((clip.end - time) / fadeOut, 0, 1) : 1;
      this.audio.volume = clamp(level, 0, LOUDEST) * this.groupGain * rising * falling;
    }
  }

  addEventListener("hyperframes-mounted", () => {
    /** @type {NodeListOf<HTMLMediaElement>} */
    const elements = document.querySelectorAll("audio, video");
    const clips = [...elements]
      .filter(({ duration }) => duration > 0)
      .map((each) => new Clip(each));
    if (!clips.length) return;
    const action = "set-native-media-sync-disabled";
    const data = { source: "hf-parent", type: "control", action, disabled: true };
    dispatchEvent(new MessageEvent("message", { data, source: window }));
    for (const { element } of clips) {
      element.pause();
      allowAnyVolume(element, numberIn(element, "data-volume") ?? 1);
    }
    const videos = clips.filter(({ element }) => element instanceof HTMLVideoElement);
    const voices = clips.filter((clip) => clip.isAudible).map((clip) => new Voice(clip));

    htmlVideo.onFrame((time, frame) => {
      if (frame === 0) {
        const began = performance.now();
        for (const voice of voices) voice.schedule(() => (performance.now() - began) / 1000);
      }
      // A timeline may have just changed a clip's volume.
      for (const voice of voices) voice.setGain(time);
      for (const video of videos) {
        const position = video.positionAt(time);
        if (video.element.currentTime !== position) video.element.currentTime = position;
      }
    });
  });
})();
