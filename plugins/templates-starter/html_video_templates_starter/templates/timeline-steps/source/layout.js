import { byAspect, d3, place, setStyle, sizesFrom } from "/@starter/kit.js";

/**
 * @import { Box } from "/@starter/layout.js"
 * @typedef {{x: number, y: number}} Point
 */

/**
 * Where one step goes.
 * @typedef {object} Spot
 * @property {Point} node
 * @property {Box} card
 * @property {Box} [stem] The line from the node to its card.
 */

/**
 * Places the cards of one page, or returns nothing if they do not fit. `heightsAt` measures them.
 * @typedef {(box: Box, count: number, heightsAt: (width: number) => number[], textSize: number) => Spot[] | undefined} Arrangement
 */

export const ACROSS = byAspect({ landscape: true, portrait: false, square: false });
export const NODE_SIZE = byAspect({ landscape: 84, portrait: 84, square: 64 });
const MAX_PER_PAGE = byAspect({ landscape: 8, portrait: 7, square: 6 });
const MAX_TEXT_SIZE = byAspect({ landscape: 36, portrait: 42, square: 32 });
/** More pages are better than text smaller than this. */
const COMFORTABLE_SIZE = byAspect({ landscape: 24, portrait: 26, square: 22 });
const MAX_IN_LINE = 4;
const RADIUS = NODE_SIZE / 2;
const GAP = 32;

/**
 * A rail across the page with every card under it.
 * @type {Arrangement}
 */
function inLine(box, count, heightsAt) {
  const pitch = (box.width + GAP * 1.5) / count;
  const width = Math.min(pitch - GAP * 1.5, 1200);
  const heights = heightsAt(width);
  const spare = box.height - NODE_SIZE - GAP - Math.max(...heights);
  if (spare < 0) return undefined;
  const top = box.top + spare * 0.45;
  return heights.map((height, index) => {
    const left = box.left + pitch * index;
    return {
      node: { x: left + RADIUS, y: top + RADIUS },
      card: { left, top: top + NODE_SIZE + GAP, width, height },
    };
  });
}

/**
 * Cards above and below the rail by turns, which gives each nearly twice the width.
 * @type {Arrangement}
 */
function zigzag(box, count, heightsAt) {
  const indent = GAP * 0.8;
  const pitch = (box.width - RADIUS) / (count + 0.6);
  const width = pitch * 1.6 - indent;
  const heights = heightsAt(width);
  const height = Math.max(...heights);
  const spare = box.height / 2 - RADIUS - GAP / 2 - height;
  if (spare < 0) return undefined;
  const y = box.top + box.height / 2;
  const reach = RADIUS + GAP / 2 + Math.min(spare, GAP * 1.2);
  return d3.range(count).map((index) => {
    const x = box.left + RADIUS + pitch * index;
    const above = index % 2 === 0;
    const top = above ? y - reach - height : y + reach;
    return {
      node: { x, y },
      card: { left: x + indent, top, width, height },
      stem: { left: x - 1, top: above ? top : y, width: 2, height: reach + height },
    };
  });
}

/**
 * A rail down the page with the cards beside it.
 * @type {Arrangement}
 */
function downwards(box, count, heightsAt, textSize) {
  const indent = NODE_SIZE + GAP;
  const width = box.width - indent;
  const heights = heightsAt(width);
  // A card's first line is level with its node.
  const drop = Math.max(0, RADIUS - textSize * 0.72);
  const slots = heights.map((height) => Math.max(height + drop, NODE_SIZE));
  const spare = box.height - d3.sum(slots);
  const gap = Math.min(spare / count, GAP * 2.4);
  if (gap < textSize * 0.75) return undefined;
  const start = box.top + (spare - gap * (count - 1)) * 0.4;
  return heights.map((height, index) => {
    const top = start + d3.sum(slots.slice(0, index)) + gap * index;
    return {
      node: { x: box.left + RADIUS, y: top + RADIUS },
      card: { left: box.left + indent, top: top + drop, width, height },
    };
  });
}

/**
 * @param {Box} box
 * @param {HTMLElement[]} cards
 * @param {number} textSize
 */
function arrange(box, cards, textSize) {
  const across = cards.length > MAX_IN_LINE ? zigzag : inLine;
  /** @param {number} width */
  const heightsAt = (width) =>
    cards
      .map((card) => place(card, { width }))
      .map((card) => (card.scrollWidth > card.clientWidth ? Infinity : card.offsetHeight));
  return (ACROSS ? across : downwards)(box, cards.length, heightsAt, textSize);
}

/**
 * Deals the cards into as few pages as will hold them, and sets the text size of their layer.
 * @param {HTMLElement} layer
 * @param {HTMLElement[]} cards
 * @param {Box} box
 * @returns {Spot[][]} The spots on each page.
 */
export function layOutPages(layer, cards, box) {
  const sizes = sizesFrom(MAX_TEXT_SIZE);
  for (let count = Math.ceil(cards.length / MAX_PER_PAGE); count <= cards.length; count++) {
    const pageOf = (/** @type {number} */ index) => Math.floor((index * count) / cards.length);
    const groups = d3.groups(cards, (_, index) => pageOf(index));
    for (const size of sizes.filter((one) => one >= COMFORTABLE_SIZE || count === cards.length)) {
      setStyle(layer, { "font-size": `${size}px` });
      const pages = groups.map(([, own]) => arrange(box, own, size));
      if (pages.every((page) => page !== undefined)) return pages;
    }
  }
  throw new Error("data: a step does not fit this frame at a readable size. Shorten its text.");
}
