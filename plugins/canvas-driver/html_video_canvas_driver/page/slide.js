// The theme, heading and footer of the engines' own templates, to match the starter pack.

import "html-video:d3"; // The theme reads it as a global.
import { applyTheme, legible, theme } from "/@starter/theme.js";

/** @typedef {{x: number, y: number, width: number, height: number}} Box From its top left corner. */
/** @typedef {{size: number, weight?: number, fill?: string, isDisplay?: boolean}} Style */

const LEADING = 1.25;
const { vars, duration } = htmlVideo;
const ruler = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);

/** A scene yields this before it measures any text. */
export const themed = applyTheme();
export const colors = { ...theme, accentText: legible(theme.accent) };

/** What to multiply times by, to last as long as was asked. @param {number} naturalSeconds */
export const paceFor = (naturalSeconds) => (duration ?? naturalSeconds) / naturalSeconds;

/** @param {string} text @param {number} width */
function wrap(text, width) {
  const lines = [""];
  const ideograph = /(?=[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])/u;
  const words = text.replace(/\s+/g, " ").split(/(?<= )/);
  for (const word of words.flatMap((each) => each.split(ideograph))) {
    const last = lines[lines.length - 1];
    if (last && ruler.measureText((last + word).trim()).width > width) lines.push(word);
    else lines[lines.length - 1] += word;
  }
  return lines.map((line) => line.trim());
}

/**
 * The props of a Txt that is wrapped, and shrunk if need be, to fit; and the height that it takes.
 * @param {string} text @param {number} width @param {number} room @param {Style} style
 */
export function fitText(text, width, room, { size, weight = 400, fill = theme.ink, isDisplay }) {
  const { style } = document.documentElement;
  const fontFamily = style.getPropertyValue(isDisplay ? "--display-font" : "--text-font");
  const fontWeight = isDisplay ? theme.displayWeight : weight;
  for (let fontSize = size; ; fontSize--) {
    ruler.font = `${fontWeight} ${fontSize}px ${fontFamily}`;
    const lines = wrap(text, width);
    const lineHeight = Math.round(fontSize * LEADING);
    const height = text ? lines.length * lineHeight : 0;
    const fits = height <= room && lines.every((line) => ruler.measureText(line).width <= width);
    if (fits || fontSize <= 1) {
      const font = { fontFamily, fontWeight, fontSize, lineHeight };
      return { height, props: { ...font, text: lines.join("\n"), textWrap: "pre", fill } };
    }
  }
}

/** The one size at which every text fits. @param {string[]} texts @param {number} width @param {number} room @param {Style} style */
export function fitAlike(texts, width, room, style) {
  const size = Math.min(...texts.map((text) => fitText(text, width, room, style).props.fontSize));
  return texts.map((text) => fitText(text, width, room, { ...style, size }));
}

/**
 * Adds the background, heading and footer.
 * @param {any} view @param {any} two Upstream's 2d package.
 * @returns {{heading: any, area: Box}} The heading, still unseen, and the room that is left.
 */
export function addSlide(view, { Img, Node, Rect, Txt }) {
  const { width: fullWidth, height: fullHeight } = view.size();
  const margin = fullWidth > fullHeight ? 120 : 80;
  const inset = fullHeight > fullWidth ? 150 : 84;
  const [x, width] = [margin - fullWidth / 2, fullWidth - 2 * margin];
  const [top, foot] = [inset - fullHeight / 2, fullHeight / 2 - inset];
  const title = fitText(vars.title, width, 164, { size: 64, isDisplay: true });
  const subtitle = fitText(vars.subtitle ?? "", width, 84, { size: 32, fill: theme.muted });
  const source = fitText(vars.source ?? "", width - 260, 60, { size: 23, fill: theme.muted });
  const heading = new Node({ opacity: 0 });
  heading.add([
    new Txt({ ...title.props, offset: [-1, -1], x, y: top }),
    new Txt({ ...subtitle.props, offset: [-1, -1], x, y: top + title.height + 10 }),
    new Txt({ ...source.props, offset: [-1, 0], x, y: foot }),
  ]);
  if (vars.logo)
    heading.add(new Img({ src: vars.logo, height: 48, offset: [1, 0], x: x + width, y: foot }));
  view.add([new Rect({ size: view.size().add(4), fill: theme.background }), heading]);
  const y = top + title.height + subtitle.height + 56;
  return { heading, area: { x, y, width, height: foot - 56 - y } };
}
