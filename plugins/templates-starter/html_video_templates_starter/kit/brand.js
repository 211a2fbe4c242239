import { d3 } from "./d3.js";
import { add, setStyle } from "./dom.js";
import { openImage } from "./media.js";
import { theme } from "./theme.js";

const SAMPLE_SIDE = 48;
/** Colours closer than this in Lab are hard to tell apart. */
const LOST_DISTANCE = 24;
/** The Lab lightness at which black and white text have the same contrast, 4.58:1. */
const MID_LIGHTNESS = 49.5;

/** The colour for text on a fill of the accent. */
export const onAccent = d3.lab(theme.accent).l > MID_LIGHTNESS ? "#000" : "#fff";

/**
 * The accent thinned with the background.
 * @param {number} strength From 0 to 1.
 */
export const accentTint = (strength) => d3.interpolateRgb(theme.background, theme.accent)(strength);

/**
 * Whether nearly all of a picture is the background's colour, like black artwork on the dark theme.
 * @param {CanvasImageSource} image
 */
function vanishes(image) {
  const canvas = new OffscreenCanvas(SAMPLE_SIDE, SAMPLE_SIDE);
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.drawImage(image, 0, 0, SAMPLE_SIDE, SAMPLE_SIDE);
  let pixels;
  try {
    pixels = context.getImageData(0, 0, SAMPLE_SIDE, SAMPLE_SIDE).data;
  } catch {
    return false; // A picture from another origin cannot be read back.
  }
  const ground = d3.lab(theme.background);
  const painted = d3.range(0, pixels.length, 4).filter((at) => pixels[at + 3] > 127);
  const lost = painted.filter((at) => {
    const { l, a, b } = d3.lab(d3.rgb(pixels[at], pixels[at + 1], pixels[at + 2]));
    return Math.hypot(l - ground.l, a - ground.a, b - ground.b) < LOST_DISTANCE;
  });
  // A picture with no transparency brings its own background.
  return painted.length < SAMPLE_SIDE ** 2 && lost.length > painted.length * 0.9;
}

/**
 * The logo as large as fits, in the flow of its parent, and on a plate if it would not be seen.
 * @param {Element} parent
 * @param {string} url
 * @param {{width: number, height: number}} room
 */
export async function addLogo(parent, url, room) {
  const picture = await openImage(url);
  if (!picture)
    throw new Error("logo: could not be read as an image. Use a PNG, JPEG, WebP or SVG file.");
  const image = picture.element;
  image.className = "logo";
  const ratio = picture.width / picture.height;
  const height = Math.min(room.height, room.width / ratio);
  const margin = vanishes(image) ? Math.min(height, height * ratio) * 0.16 : 0;
  const element = add(parent, "brand-logo");
  setStyle(element, {
    flex: "none",
    width: `${Math.round(height * ratio)}px`,
    height: `${Math.round(height)}px`,
    padding: `${margin}px`,
    "border-radius": `${margin}px`,
    background: margin ? theme.ink : "none",
  });
  setStyle(element.appendChild(image), { display: "block", width: "100%", height: "100%" });
  return element;
}
