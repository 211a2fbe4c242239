import { add, clamp, place, setStyle } from "/@starter/kit.js";
import { addWindow, TITLE_BAR_HEIGHT } from "/@starter/window.js";

/**
 * @import { Box } from "/@starter/layout.js"
 * @import { Media } from "/@starter/media.js"
 */

/** @typedef {keyof typeof DEVICES} DeviceName */

/**
 * `shapes` bounds the screen's width over its height, and `usual` is the shape for a page that
 * scrolls. `around` is the body's extra width and height in screen widths, and `bar` is in pixels.
 */
const DEVICES = {
  browser: { shapes: [1.2, 2.4], usual: 1.6, around: [0, 0], bar: TITLE_BAR_HEIGHT },
  laptop: { shapes: [1.3, 1.85], usual: 1.6, around: [0.18, 0.072], bar: 0 },
  phone: { shapes: [0.44, 0.6], usual: 0.462, around: [0.08, 0.08], bar: 0 },
};

/**
 * A phone for an upright picture, unless it is as long and wide as a whole desktop page.
 * @param {Media} media
 * @returns {DeviceName}
 */
export function deviceFor({ width, height, duration }) {
  const shape = width / height;
  const isPhoneShaped = shape > 0.4 && shape < 0.6;
  return isPhoneShaped || (shape < 0.8 && (width < 1280 || duration > 0)) ? "phone" : "browser";
}

/**
 * The largest that a device can be in a box, with a screen as near the media's shape as it allows.
 * @param {DeviceName} name
 * @param {Media} media
 * @param {{width: number, height: number}} room
 */
export function measureDevice(name, media, room) {
  const { shapes, usual, around, bar } = DEVICES[name];
  const own = media.width / media.height;
  const shape = own < shapes[0] ? usual : clamp(own, shapes[0], shapes[1]);
  const screenWidth = Math.floor(
    Math.min(room.width / (1 + around[0]), (room.height - bar) / (1 / shape + around[1])),
  );
  const screen = { width: screenWidth, height: Math.round(screenWidth / shape) };
  return {
    screen,
    width: Math.round(screen.width * (1 + around[0])),
    height: Math.round(screen.height + screen.width * around[1] + bar),
  };
}

/**
 * @param {DeviceName} name
 * @param {Box} box
 * @param {{width: number, height: number}} screenSize
 * @param {string} [address]
 */
export function addDevice(name, box, screenSize, address) {
  if (name === "browser") {
    const { element, content } = addWindow(document.body, box, address);
    return { element, screen: content };
  }
  const element = place(add(document.body, `device ${name}`), box);
  setStyle(element, { "--unit": `${screenSize.width / 100}px` });
  const screen = add(add(element, "bezel"), "screen");
  setStyle(screen, { width: `${screenSize.width}px`, height: `${screenSize.height}px` });
  return { element, screen };
}
