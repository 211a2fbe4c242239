import { place, setStyle } from "/@starter/kit.js";

/**
 * Shows the media on a screen. A screenshot that is too long scrolls; the rest is shown whole.
 * @param {HTMLElement} screen
 * @param {{width: number, height: number}} size
 * @param {import("/@starter/media.js").Media} media
 */
export function showOnScreen(screen, size, media) {
  const fullHeight = (size.width * media.height) / media.width;
  const overflow = media.duration ? 0 : Math.max(0, Math.round(fullHeight - size.height));
  screen.append(media.element);
  media.element.className = "media";
  place(media.element, { width: size.width, height: size.height + overflow });
  return {
    screensToScroll: overflow / size.height,
    /** @param {number} share */
    scrollTo(share) {
      setStyle(media.element, { translate: `0 ${-Math.round(share * overflow)}px` });
    },
  };
}
