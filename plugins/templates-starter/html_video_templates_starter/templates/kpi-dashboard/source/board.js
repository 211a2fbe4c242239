import { byAspect, d3, place, setStyle, sizesFrom } from "/@starter/kit.js";

/** @import { Card } from "./card.js" */

/** The number of columns for one card, two cards and so on. */
const COLUMNS = byAspect({
  landscape: [1, 2, 3, 2, 3, 3, 4, 4, 3],
  portrait: [1, 1, 1, 1, 2, 2, 2, 2, 2],
  square: [1, 1, 2, 2, 2, 2, 2, 2, 3],
});
const GAP = byAspect({ landscape: 28, portrait: 24, square: 20 });
const MAX_CARD_HEIGHT = 500;
const MAX_VALUE_SIZE = 220;
/** A value is at least this many times the size of its label. */
const MIN_EMPHASIS = 1.3;

/** @param {Card} card */
function fits({ element, row, footer }) {
  const padding = Number.parseFloat(getComputedStyle(element).paddingBottom);
  const margin = element.getBoundingClientRect().bottom - footer.getBoundingClientRect().bottom;
  return row.scrollWidth <= row.clientWidth && margin >= padding;
}

/**
 * Sets the cards out in a grid, with one size for all labels and one for all values. The first card
 * takes any cell that would be left empty.
 * @param {HTMLElement} board
 * @param {Card[]} cards
 * @param {import("/@starter/layout.js").Box} box
 */
export function layOutBoard(board, cards, box) {
  const columns = COLUMNS[cards.length - 1];
  const rows = Math.ceil(cards.length / columns);
  const height = Math.min(box.height, rows * MAX_CARD_HEIGHT);
  place(board, { ...box, top: box.top + (box.height - height) / 2, height });
  setStyle(board, { "--columns": columns, "--rows": rows, gap: `${GAP}px` });
  const hasLead = rows * columns > cards.length;
  cards[0].element.classList.toggle("lead", hasLead);

  const { offsetWidth, offsetHeight } = cards[cards.length - 1].element;
  /** @type {(textSize: number, valueSize: number) => boolean} */
  function allFit(textSize, valueSize) {
    setStyle(board, { "font-size": `${textSize}px`, "--value-size": `${valueSize}px` });
    return cards.every(fits);
  }
  const textSizes = sizesFrom(Math.min(40, offsetWidth / 13, offsetHeight / 9.5));
  const textSize =
    textSizes.find((size) => allFit(size, size * 2.2)) ??
    textSizes.slice(-1).find((size) => allFit(size, size * MIN_EMPHASIS));
  if (!textSize) {
    throw new Error(
      `data: ${cards.length} cards and their text do not fit this frame at a readable size. Keep fewer rows, shorten the labels, or set compact.`,
    );
  }
  const smallest = textSize * MIN_EMPHASIS;
  const largest = Math.min(MAX_VALUE_SIZE, offsetHeight * 0.38);
  [...d3.range(largest, smallest, -3), smallest].find((size) => allFit(textSize, size));
}
