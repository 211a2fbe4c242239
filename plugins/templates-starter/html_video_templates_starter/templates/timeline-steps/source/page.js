import { add, d3, place, reveal, setStyle } from "/@starter/kit.js";
import { ACROSS, NODE_SIZE } from "./layout.js";

/**
 * @import { Box } from "/@starter/layout.js"
 * @import { Point, Spot } from "./layout.js"
 */

/**
 * @typedef {object} Step
 * @property {HTMLElement} card
 * @property {string} mark What its node says.
 * @property {boolean} ahead Whether it is still to come.
 * @property {number} start When the rail reaches it, in the natural seconds of the movement.
 */

/**
 * Eased progress through `length` seconds that begin `delay` after the moment `start`.
 * @typedef {(start: number, delay: number, length: number, ease?: (share: number) => number) => number} Cue
 */

const RAIL_WEIGHT = 6;
const TRAVEL_SECONDS = 0.7;

/** @type {(from: Point, to: Point) => Box} */
const railBetween = (from, to) =>
  ACROSS
    ? { left: from.x, top: from.y - RAIL_WEIGHT / 2, width: to.x - from.x, height: RAIL_WEIGHT }
    : { left: from.x - RAIL_WEIGHT / 2, top: from.y, width: RAIL_WEIGHT, height: to.y - from.y };

/**
 * One screenful of steps on their rail.
 * @param {HTMLElement} layer
 * @param {Step[]} steps
 * @param {Spot[]} spots
 * @param {{box: Box, fromRight: boolean, next?: Step}} context `next` opens the following page.
 */
export function addPage(layer, steps, spots, { box, fromRight, next }) {
  const element = place(add(layer, ACROSS ? "page across" : "page down"), { left: 0, top: 0 });
  /** @type {(part: HTMLElement, at: Box) => HTMLElement} */
  const put = (part, at) =>
    place(part, { ...at, left: fromRight ? htmlVideo.width - at.left - at.width : at.left });

  const last = spots[spots.length - 1].node;
  const edge = ACROSS ? { ...last, x: box.left + box.width } : { ...last, y: box.top + box.height };
  const rails = spots.flatMap(({ node }, index) => {
    const target = steps[index + 1] ?? next;
    if (!target) return [];
    const track = put(add(element, "rail"), railBetween(node, spots[index + 1]?.node ?? edge));
    return { target, fill: add(track, target.ahead ? "rail-fill ahead" : "rail-fill") };
  });
  const parts = steps.map((step, index) => {
    const { node, card, stem } = spots[index];
    const line = stem && put(add(element, "stem"), stem);
    const size = step.mark ? NODE_SIZE : NODE_SIZE * 0.56;
    const socket = put(add(element, "socket"), {
      left: node.x - size / 2,
      top: node.y - size / 2,
      width: size,
      height: size,
    });
    const dot = add(socket, `node display figure ${step.ahead ? "ahead" : ""}`, step.mark);
    setStyle(dot, { "font-size": `${NODE_SIZE * 0.46}px` });
    element.append(put(step.card, card));
    return { step, line, dot };
  });

  return {
    element,
    /** @param {Cue} cue */
    draw(cue) {
      for (const { target, fill } of rails) {
        // A rail that leaves the page is run before the page turns.
        const lead = target === next ? TRAVEL_SECONDS * 2 : TRAVEL_SECONDS;
        const filled = cue(target.start, -lead, TRAVEL_SECONDS, d3.easeCubicInOut);
        setStyle(fill, { "--filled": `${filled * 100}%` });
      }
      for (const { step, line, dot } of parts) {
        setStyle(dot, { scale: cue(step.start, -0.1, 0.45, d3.easeBackOut).toFixed(4) });
        if (line) setStyle(line, { opacity: cue(step.start, 0, 0.5) });
        for (const [index, text] of Array.from(step.card.children).entries()) {
          reveal(/** @type {HTMLElement} */ (text), cue(step.start, index * 0.1, 0.6), 18);
        }
      }
    },
  };
}
