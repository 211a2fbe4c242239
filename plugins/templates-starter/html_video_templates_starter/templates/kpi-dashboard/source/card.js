import {
  add,
  addCount,
  legible,
  NO_VALUE,
  progress,
  reveal,
  setStyle,
  settle,
} from "/@starter/kit.js";
import { changeOf } from "./change.js";

/** @typedef {ReturnType<typeof addCard>} Card */

/** Good and bad keep their colours whatever the brand's is. The arrow says the same without them. */
const GOOD = "#2fd39a";
const BAD = "#ff7a70";

/**
 * @param {HTMLElement} card
 * @param {import("./change.js").Change} change
 * @param {boolean} lowerIsBetter
 * @param {string} [comparison]
 */
function addChange(card, { direction, text }, lowerIsBetter, comparison) {
  const element = add(card, "change");
  const pill = add(element, "pill");
  if (direction !== 0) {
    setStyle(pill, { "--tone": legible(direction < 0 === lowerIsBetter ? GOOD : BAD) });
    add(pill, direction > 0 ? "arrow" : "arrow down");
  }
  add(pill, "figure", text);
  if (comparison) add(element, "muted", comparison);
  return element;
}

/**
 * One metric: its label, its counting value and its change.
 * @param {HTMLElement} board
 * @param {import("./main.js").Metric} metric
 * @param {string} label
 * @param {import("./main.js").Vars} vars
 */
export function addCard(board, metric, label, vars) {
  const { value } = metric;
  const style = {
    ...vars,
    prefix: metric.prefix ?? vars.prefix,
    // A table's cells arrive trimmed, and a word needs its space back.
    suffix: metric.suffix?.replace(/^(?=\p{Alphabetic}{2})/u, " ") ?? vars.suffix,
  };
  const element = add(board, "card");
  add(element, "label", label);
  const row = add(element, "value");
  const count = typeof value === "number" ? addCount(row, 0, value, style) : undefined;
  if (!count) add(row, "display missing muted", NO_VALUE);
  const change = changeOf(metric, style, vars.points_label);
  const footer = change
    ? addChange(element, change, Boolean(metric.lower_is_better), vars.comparison)
    : add(element, "change");

  return {
    element,
    row,
    footer,
    /** @type {(shown: number, counted: number) => void} */
    draw(shown, counted) {
      reveal(element, shown, 36);
      reveal(row, progress(counted, 0, 0.25), 12);
      count?.draw(settle(counted));
      reveal(footer, progress(counted, 0.65, 0.35), 12);
    },
  };
}
