import { d3 } from "./d3.js";

/**
 * @typedef {object} Media
 * @property {HTMLImageElement | HTMLVideoElement} element
 * @property {number} width Zero for a sound.
 * @property {number} height
 * @property {number} duration Seconds; zero for an image.
 */

/** @typedef {"auto" | "fill" | "whole"} MediaFit The variable of fit.schema.json. */

/** Under `auto`, a picture is cropped only if this much of it stays in the frame. */
const MIN_SHARE_KEPT = 0.55;

/**
 * @param {string} url
 * @returns {Promise<Media | undefined>} Undefined if the file is not an image.
 */
export function openImage(url) {
  const element = Object.assign(new Image(), { src: url, alt: "" });
  return element.decode().then(
    () => ({ element, width: element.naturalWidth, height: element.naturalHeight, duration: 0 }),
    () => undefined,
  );
}

/**
 * Opens an image, a clip or a sound. A clip or a sound plays once, from the first frame.
 * @param {string} url
 * @returns {Promise<Media>}
 */
export async function openMedia(url) {
  const image = await openImage(url);
  if (image) return image;
  const element = Object.assign(document.createElement("video"), { src: url });
  await element.play().catch(() => {
    throw new Error("media: could not be read. Use a file such as PNG, JPEG, MP4, MOV or MP3.");
  });
  const { videoWidth: width, videoHeight: height, duration } = element;
  return { element, width, height, duration };
}

/**
 * The size at which a picture covers the frame, or else lies wholly inside it.
 * @param {{width: number, height: number}} picture
 * @param {MediaFit} fit
 */
export function sizeInFrame({ width, height }, fit) {
  const scales = [htmlVideo.width / width, htmlVideo.height / height];
  const [inside, covering] = d3.sort(scales);
  const fills = fit === "auto" ? inside / covering >= MIN_SHARE_KEPT : fit === "fill";
  const scale = fills ? covering : inside;
  return { fills, width: width * scale, height: height * scale };
}
