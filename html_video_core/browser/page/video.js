// A <video> shows its footage as its poster: an ordinary image, painted with the rest of the page.

import { loadPicture, mediaAddress, pictureIndexAt, requestPicture } from "./footage.js";
import { replaceConstructor, replaceMethod, scope } from "./natives.js";
import { Player } from "./player.js";
import { clock } from "./timers.js";

const realSendRequest = XMLHttpRequest.prototype.send;

export class VideoPlayer extends Player {
  /** @type {Map<number, VideoFrameRequestCallback>} */
  frameCallbacks = new Map();

  /** @type {HTMLImageElement | HTMLCanvasElement | null} */
  #picture = null;
  #pictureKey = "";
  /** @type {HTMLImageElement | null} Held so that it loads while this frame is drawn. */
  upcoming = null;
  #dueIndex = 0;
  #announcedKey = "";
  #isDrawnFrom = false;
  #presented = 0;

  get #dueKey() {
    return `${this.footage?.id}/${this.#dueIndex}`;
  }

  /** @param {boolean} isSeen A replayed frame needs no picture, unless a script draws from it. */
  async showPicture(isSeen = true) {
    const { footage } = this;
    if (!footage?.times.length) return;
    const step = pictureIndexAt(footage, this.position) - this.#dueIndex;
    this.#dueIndex += step;
    const key = this.#dueKey;
    const isLoaded = key === this.#pictureKey && this.#picture instanceof HTMLImageElement;
    if (!isLoaded && (isSeen || this.#isDrawnFrom)) {
      const picture = await loadPicture(footage, this.#dueIndex, this.url);
      if (key !== this.#dueKey) return;
      [this.#picture, this.#pictureKey] = [picture, key];
      // At an uneven step a guess could overshoot, and the decoder would have to go back.
      if (step === 1 && this.#dueIndex + 1 < footage.times.length) {
        this.upcoming = requestPicture(footage, this.#dueIndex + 1);
      }
    }
    const poster = this.element.getAttribute("poster");
    const keepsOwnPoster = !this.hasStarted && poster && !poster.includes("/@html-video/media/");
    if (
      this.#picture instanceof HTMLImageElement &&
      !keepsOwnPoster &&
      poster !== this.#picture.src
    ) {
      this.element.setAttribute("poster", this.#picture.src);
    }
  }

  runFrameCallbacks() {
    const { footage } = this;
    if (!footage?.times.length || this.#announcedKey === this.#dueKey) return;
    this.#announcedKey = this.#dueKey;
    const details = {
      width: footage.width,
      height: footage.height,
      mediaTime: footage.times[this.#dueIndex],
      presentationTime: clock.now,
      expectedDisplayTime: clock.now,
      presentedFrames: ++this.#presented,
    };
    for (const [id, callback] of [...this.frameCallbacks]) {
      if (this.frameCallbacks.delete(id)) callback(clock.now, details);
    }
  }

  /** What stands in for the element when a script draws from it. */
  pictureToDraw() {
    this.#isDrawnFrom = true;
    if (this.footage?.times.length && this.#pictureKey !== this.#dueKey) {
      [this.#picture, this.#pictureKey] = [this.#fetchPictureNow(this.footage), this.#dueKey];
    }
    return this.#picture ?? this.element;
  }

  /**
   * The first drawing can come in a replayed frame, and cannot wait.
   * @param {import("./footage.js").Footage} footage
   */
  #fetchPictureNow({ id, width, height }) {
    const request = new XMLHttpRequest();
    request.open("GET", mediaAddress("picture", { id, index: this.#dueIndex, raw: 1 }), false);
    request.overrideMimeType("text/plain; charset=x-user-defined");
    realSendRequest.call(request);
    const pixels = new ImageData(width, height);
    const text = request.responseText;
    for (let index = 0; index < text.length; index++)
      pixels.data[index] = text.charCodeAt(index) & 0xff;
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    canvas.getContext("2d")?.putImageData(pixels, 0, 0);
    return canvas;
  }
}

/** @param {(element: HTMLVideoElement) => VideoPlayer} playerOf */
export function substitutePictures(playerOf) {
  /** @param {unknown} value */
  const substitute = (value) =>
    value instanceof HTMLVideoElement && !value.srcObject ? playerOf(value).pictureToDraw() : value;
  const uploads = ["texImage2D", "texSubImage2D", "texImage3D", "texSubImage3D"];
  /** @type {[any, string[]][]} */
  const readers = [
    [CanvasRenderingContext2D.prototype, ["drawImage", "createPattern"]],
    [OffscreenCanvasRenderingContext2D.prototype, ["drawImage", "createPattern"]],
    [WebGLRenderingContext.prototype, uploads],
    [WebGL2RenderingContext.prototype, uploads],
    [scope, ["createImageBitmap"]],
  ];
  for (const [owner, names] of readers) {
    for (const name of names) {
      replaceMethod(owner, name, (original, self, args) =>
        original.apply(self, args.map(substitute)),
      );
    }
  }
  replaceConstructor("VideoFrame", (construct, [source, options]) =>
    construct(
      substitute(source),
      source instanceof HTMLVideoElement
        ? { timestamp: source.currentTime * 1e6, ...options }
        : options,
    ),
  );
}
