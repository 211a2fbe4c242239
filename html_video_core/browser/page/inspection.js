// Describes the text that the page shows, for `check`.

import { liveRoots } from "./dom.js";

/** @typedef {[number, number, number, number]} Box Left, top, right and bottom. */

const MOST_TEXTS = 1500;
// Times New Roman is what the browser reports for a page that names no font.
const NOT_A_PARTICULAR_FONT =
  /^(serif|sans-serif|monospace|cursive|fantasy|math|emoji|system-ui|ui-.*|-apple-system|blinkmacsystemfont|times new roman)$/i;

/** @type {WeakMap<Element, string>} */
const elementKeys = new WeakMap();
let lastElementKey = 0;
/** @type {OffscreenCanvasRenderingContext2D | undefined} */
let sharedRuler;

function ruler() {
  sharedRuler ??= /** @type {OffscreenCanvasRenderingContext2D} */ (
    OffscreenCanvas.prototype.getContext.call(new OffscreenCanvas(1, 1), "2d", {
      willReadFrequently: true,
    })
  );
  return sharedRuler;
}

/** @param {Element} element @returns {Element | null} */
const parentAcrossRoots = (element) =>
  element.parentElement ?? /** @type {ShadowRoot | null} */ (element.parentNode)?.host ?? null;

/** @param {Element} element @returns {string} */
function selectorOf(element) {
  if (element.id) return `#${CSS.escape(element.id)}`;
  const parent = element.parentElement;
  if (!parent || element === document.body) return element.localName;
  const name =
    element.localName + (element.classList[0] ? `.${CSS.escape(element.classList[0])}` : "");
  const siblings = [...parent.children];
  const isAlone = siblings.filter((sibling) => sibling.matches(name)).length === 1;
  return `${selectorOf(parent)} > ${name}${isAlone ? "" : `:nth-child(${siblings.indexOf(element) + 1})`}`;
}

/** In sRGB, whatever space it is written in. @param {string} colour */
function rgbaOf(colour) {
  const pen = ruler();
  pen.clearRect(0, 0, 1, 1);
  pen.fillStyle = "transparent";
  pen.fillStyle = colour;
  pen.fillRect(0, 0, 1, 1);
  return [...pen.getImageData(0, 0, 1, 1).data];
}

/** The first font named, if text set in it is just as wide as in each fallback. @param {string} families */
function absentFont(families) {
  const first = families.match(/^"[^"]*"|^[^,]*/)?.[0] ?? "";
  const name = first.replaceAll('"', "");
  const isDeclared = [...document.fonts].some(
    (face) => face.family.replaceAll('"', "") === name && face.status !== "error",
  );
  if (isDeclared || NOT_A_PARTICULAR_FONT.test(name)) return null;
  const pen = ruler();
  const widthIn = (/** @type {string} */ font) => {
    pen.font = `40px ${font}`;
    return pen.measureText("Hamburgefonstiv 1 中🚀").width;
  };
  return ["monospace", "serif"].every(
    (fallback) => widthIn(`${first}, ${fallback}`) === widthIn(fallback),
  )
    ? name
    : null;
}

/** What the element's ancestors do to it. A box that fills the frame is the frame. @param {Element} element */
function surroundings(element) {
  const inherited = {
    opacity: 1,
    isUpright: true,
    clip: /** @type {Box | null} */ (null),
    isDecoration: false,
  };
  let escapes = "";
  for (let /** @type {Element | null} */ node = element; node; node = parentAcrossRoots(node)) {
    const style = getComputedStyle(node);
    inherited.opacity *= Number(style.opacity);
    inherited.isDecoration ||= node.ariaHidden === "true";
    inherited.isUpright &&=
      Math.abs(new DOMMatrix(style.transform).b) < 0.02 && !/^-?[1-9]/.test(style.rotate);
    const holds =
      !escapes ||
      style.transform !== "none" ||
      (escapes === "absolute" && style.position !== "static");
    if (holds) escapes = ["absolute", "fixed"].includes(style.position) ? style.position : "";
    if (
      !holds ||
      style.overflow === "visible" ||
      style.display === "inline" ||
      node === document.documentElement
    )
      continue;
    const { left, top, right, bottom } = node.getBoundingClientRect();
    if (
      node === document.body ||
      (left <= 1 && top <= 1 && right >= innerWidth - 1 && bottom >= innerHeight - 1)
    )
      continue;
    const [l, t, r, b] = inherited.clip ?? [-1e6, -1e6, 1e6, 1e6];
    const [across, down] = [style.overflowX !== "visible", style.overflowY !== "visible"];
    inherited.clip = [
      across ? Math.max(l, left) : l,
      down ? Math.max(t, top) : t,
      across ? Math.min(r, right) : r,
      down ? Math.min(b, bottom) : b,
    ];
  }
  return inherited;
}

/** Whether something opaque lies over it, as the next slide does. @param {Element} element @param {Box} box */
function isCovered(element, [left, top, right, bottom]) {
  const stack = document.elementsFromPoint((left + right) / 2, (top + bottom) / 2);
  const own = stack.findIndex((each) => each.contains(element));
  return stack.slice(0, Math.max(0, own)).some((above) => {
    const style = getComputedStyle(above);
    const isFilled =
      above.matches("img, video") ||
      style.backgroundImage !== "none" ||
      rgbaOf(style.backgroundColor)[3] > 240;
    const cover = above.getBoundingClientRect();
    const spans =
      cover.left <= left && cover.right >= right && cover.top <= top && cover.bottom >= bottom;
    return (
      isFilled &&
      spans &&
      !element.contains(above) &&
      !/rgba|transparent/.test(style.backgroundImage) &&
      surroundings(above).opacity > 0.95
    );
  });
}

/** @param {Element} element @param {Text[]} nodes */
function describeText(element, nodes) {
  const { opacity, isUpright, clip, isDecoration } = surroundings(element);
  const style = getComputedStyle(element);
  const isSvg = element instanceof SVGElement;
  const [red, green, blue, alpha] = rgbaOf(isSvg ? style.fill : style.webkitTextFillColor);
  const isStyled =
    style.textShadow !== "none" ||
    style.mixBlendMode !== "normal" ||
    (isSvg
      ? style.stroke !== "none" || style.fill.startsWith("url")
      : Number.parseFloat(style.webkitTextStrokeWidth) > 0 || style.backgroundClip === "text");
  const strength = opacity * (isStyled ? 1 : alpha / 255);
  if (isDecoration || strength < 0.05) return [];

  const text = nodes
    .map((node) => node.data)
    .join("")
    .replace(/\s+/g, " ")
    .trim();
  const pen = ruler();
  pen.font = `${style.fontStyle} ${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
  const ink = pen.measureText(style.textTransform === "uppercase" ? text.toUpperCase() : text);
  const lineHeight = ink.fontBoundingBoxAscent + ink.fontBoundingBoxDescent;
  const rects = nodes.flatMap((node) => {
    const range = new Range();
    range.setStart(node, node.data.search(/\S|$/));
    range.setEnd(node, node.data.trimEnd().length);
    return [...range.getClientRects()].filter((rect) => rect.width > 0 && rect.height > 0);
  });
  if (!rects.length || !lineHeight) return [];
  const scale = rects[0].height / lineHeight;
  /** @type {Box[]} */
  const lines = rects.map(({ left, top, right, bottom }) =>
    isUpright
      ? [
          left,
          top + (ink.fontBoundingBoxAscent - ink.actualBoundingBoxAscent) * scale,
          right,
          bottom - (ink.fontBoundingBoxDescent - ink.actualBoundingBoxDescent) * scale,
        ]
      : [left, top, right, bottom],
  );
  if (isCovered(element, lines[0])) return [];
  if (!elementKeys.has(element)) elementKeys.set(element, String(++lastElementKey));
  return [
    {
      key: elementKeys.get(element),
      selector: selectorOf(element),
      text,
      lines,
      clip,
      fontPx: Number.parseFloat(style.fontSize) * (isUpright ? scale : 1),
      opacity: strength,
      colour: isStyled ? null : [red, green, blue],
      isUpright,
      absentFont: absentFont(style.fontFamily),
    },
  ];
}

export function shownTexts() {
  /** @type {Text[]} */
  const nodes = [];
  for (const root of liveRoots()) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (walker.nextNode() && nodes.length < MOST_TEXTS) {
      const node = /** @type {Text} */ (walker.currentNode);
      if (node.data.trim() && node.parentElement?.checkVisibility({ visibilityProperty: true }))
        nodes.push(node);
    }
  }
  const byElement = Map.groupBy(nodes, (node) => /** @type {Element} */ (node.parentElement));
  return [...byElement].flatMap(([element, own]) => describeText(element, own));
}
