// Gives each <video> and <audio> a player, and has the element speak for it. The browser loads no
// media itself: the page's content security policy forbids it.

import { isListeningFor, onElementAdded } from "./dom.js";
import {
  realListen,
  replaceAccessor,
  replaceConstructor,
  replaceMethod,
  scope,
} from "./natives.js";
import { Player } from "./player.js";
import { participants } from "./timeline.js";
import { substitutePictures, VideoPlayer } from "./video.js";
import { settle } from "./work.js";

const BROWSER_EVENTS = [
  "abort",
  "emptied",
  "error",
  "loadstart",
  "stalled",
  "suspend",
  "play",
  "pause",
];

/** @type {Map<HTMLMediaElement, Player>} */
const players = new Map();
let lastVideoCallbackId = 0;

/** The browser's own account of the load that it was refused. @param {Event} event */
function silenceBrowser(event) {
  const target = /** @type {any} */ (event.target);
  const element = target instanceof HTMLSourceElement ? target.parentNode : target;
  if (event.isTrusted && element instanceof HTMLMediaElement && !element.srcObject)
    event.stopImmediatePropagation();
}

/** @param {HTMLMediaElement} element @returns {any} */
export function playerOf(element) {
  let player = players.get(element);
  if (!player) {
    player = element instanceof HTMLVideoElement ? new VideoPlayer(element) : new Player(element);
    players.set(element, player);
    for (const type of BROWSER_EVENTS) realListen.call(element, type, silenceBrowser, true);
    const watched = { childList: true, subtree: true, attributeFilter: ["src"] };
    new MutationObserver(() => playerOf(element)).observe(element, watched);
  }
  return player.sync();
}

/** @param {number} end */
const timeRanges = (end) => ({ length: end ? 1 : 0, start: () => 0, end: () => end });

function replaceMediaInterface() {
  const prototype = HTMLMediaElement.prototype;
  /** @type {Record<string, (player: Player) => unknown>} */
  const readings = {
    currentSrc: (player) => player.url,
    currentTime: (player) => player.position,
    duration: (player) => player.footage?.duration ?? Number.NaN,
    paused: (player) => player.paused,
    ended: (player) => player.ended,
    seeking: (player) => player.seeking,
    readyState: (player) => (player.footage ? prototype.HAVE_ENOUGH_DATA : prototype.HAVE_NOTHING),
    networkState: (player) =>
      player.footage ? prototype.NETWORK_IDLE : player.url ? prototype.NETWORK_LOADING : 0,
    error: (player) => (player.hasFailed ? { code: 4, message: "The media did not load." } : null),
    buffered: (player) => timeRanges(player.footage?.duration ?? 0),
    seekable: (player) => timeRanges(player.footage?.duration ?? 0),
    videoWidth: (player) => player.footage?.width ?? 0,
    videoHeight: (player) => player.footage?.height ?? 0,
  };
  for (const [name, read] of Object.entries(readings)) {
    replaceAccessor(name.startsWith("video") ? HTMLVideoElement.prototype : prototype, name, {
      get: (self, original) => (self.srcObject ? original() : read(playerOf(self))),
    });
  }
  replaceAccessor(prototype, "currentTime", {
    set: (self, seconds) => playerOf(self).seek(Number(seconds)),
  });
  replaceAccessor(prototype, "src", {
    set(self, url, original) {
      const player = playerOf(self);
      original(url);
      player.load();
    },
  });
  for (const name of ["load", "play", "pause"]) {
    replaceMethod(prototype, name, (original, self) =>
      self.srcObject ? original.call(self) : playerOf(self)[name](),
    );
  }
  replaceMethod(prototype, "canPlayType", (_original, _self, [type]) =>
    /^(audio|video)\/(?!.*mpegurl)/i.test(type) ? "probably" : "",
  );
  replaceMethod(
    HTMLVideoElement.prototype,
    "requestVideoFrameCallback",
    (_original, self, [callback]) => {
      playerOf(self).frameCallbacks.set(++lastVideoCallbackId, callback);
      return lastVideoCallbackId;
    },
  );
  replaceMethod(HTMLVideoElement.prototype, "cancelVideoFrameCallback", (_original, self, [id]) => {
    playerOf(self).frameCallbacks.delete(id);
  });
}

/** @param {any} element */
function adopt(element) {
  if (element instanceof HTMLMediaElement) playerOf(element);
  return element;
}

export function controlMedia() {
  replaceMediaInterface();
  substitutePictures(playerOf);
  onElementAdded("audio, video", adopt);
  replaceConstructor("Audio", (construct, args) => adopt(construct(...args)));
  for (const name of ["createElement", "createElementNS"]) {
    replaceMethod(Document.prototype, name, (original, self, args) =>
      adopt(original.apply(self, args)),
    );
  }
  for (const type of BROWSER_EVENTS) realListen.call(scope, type, silenceBrowser, true);

  const videos = () => [...players.values()].filter((player) => player instanceof VideoPlayer);
  const finiteEnds = () =>
    [...players.values()]
      .filter(({ element }) => !element.loop)
      .map((player) => player.endsAt)
      .filter(Number.isFinite);
  /** @param {boolean} isCaptured */
  const showPictures = (isCaptured) =>
    Promise.all(
      videos().map((video) =>
        video.showPicture(
          isCaptured && video.element.checkVisibility({ visibilityProperty: true }),
        ),
      ),
    );

  participants.push({
    nextStop() {
      let stop = Number.POSITIVE_INFINITY;
      for (const player of players.values()) {
        player.sample();
        stop = Math.min(stop, player.endsAt);
      }
      return stop;
    },
    move(elapsed) {
      for (const player of players.values()) player.move(elapsed);
    },
    async beforeCallbacks({ isFrame, isCaptured }) {
      if (!isFrame || !players.size) return;
      await showPictures(isCaptured);
      for (const video of videos()) video.runFrameCallbacks();
      await settle();
    },
    async present({ isCaptured }) {
      await showPictures(isCaptured);
      for (const player of players.values()) player.sample();
    },
    lastEnd: () => Math.max(0, ...finiteEnds()),
    isAwaited: () =>
      [...players.values()].some(
        ({ isPlaying, element }) =>
          isPlaying && !element.loop && (element.onended || isListeningFor(element, /^ended$/)),
      ),
  });
}
