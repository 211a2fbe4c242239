import { READABLE_SIZE } from "/@starter/kit.js";
import { planColumns } from "./columns.js";
import { planRows } from "./rows.js";

/**
 * @import { Box } from "/@starter/layout.js"
 * @import { Bar, Chart } from "./chart.js"
 */

/**
 * Where everything goes. A planner returns none if the chart does not fit its way.
 * @typedef {object} Plan
 * @property {string} className
 * @property {number} labelSize
 * @property {number} valueSize
 * @property {Box[]} labelBoxes
 * @property {Box[]} baselines
 * @property {(bar: Bar, value: number) => {box: Box, tip: {x: number, y: number}}} locate
 *   The bar when it has grown to a value, and the point that its figure hangs from.
 */

const COMFORTABLE_SIZE = 26;

/**
 * Columns if their text is comfortable to read, else whichever way keeps it readable.
 * @param {Box} box
 * @param {Chart} chart
 * @param {import("./main.js").Vars} vars
 */
export function planChart(box, chart, { orientation, sort }) {
  const [columns, turnedColumns] = [false, true].map((turned) =>
    orientation === "horizontal" ? undefined : planColumns(box, chart, turned),
  );
  const rows = orientation === "vertical" ? undefined : planRows(box, chart);
  // A ranking reads best from the top down.
  const plans = [...(sort === "none" ? [columns, rows] : [rows, columns]), turnedColumns];
  /** @param {number} size */
  const firstWith = (size) =>
    plans.find((plan) => plan && Math.min(plan.labelSize, plan.valueSize) >= size);
  const plan = firstWith(COMFORTABLE_SIZE) ?? firstWith(READABLE_SIZE);
  if (plan) return plan;
  const turn = orientation === "auto" ? "" : "set orientation to auto, ";
  throw new Error(
    `data: ${chart.bars.length} bars and their labels do not fit this frame at a readable size. Keep fewer rows, shorten the labels, ${turn}or use data-line-chart for a long series.`,
  );
}
