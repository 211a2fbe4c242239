import { d3 } from "./d3.js";
import { readSteps } from "./steps.js";

/**
 * @typedef {object} Series
 * @property {string} name
 * @property {(number | null | undefined)[]} values One for each step: null where the row has no
 *   value, undefined where there is no row.
 */

/**
 * Turns a long table into series over shared, ordered steps.
 * @param {{time: string | number, name: string | number, value?: number | null}[]} rows
 * @returns {import("./steps.js").Steps & {series: Series[], values: number[]}}
 */
export function readSeries(rows) {
  const values = rows.flatMap((row) => row.value ?? []);
  if (values.length === 0)
    throw new Error("data: no row has a value, so there is nothing to draw.");

  const groups = d3.groups(rows, (row) => String(row.name));
  const { kind, steps } = readSteps(groups.map(([, own]) => own.map((row) => row.time)));
  const indexOfLabel = new Map(steps.map((step, index) => [step.label, index]));

  const series = groups.map(([name, own]) => {
    /** @type {Series["values"]} */
    const cells = steps.map(() => undefined);
    for (const row of own) {
      const index = Number(indexOfLabel.get(String(row.time)));
      if (cells[index] !== undefined) {
        const subject = name ? `"${name}" at "${row.time}"` : `"${row.time}"`;
        throw new Error(`data[${rows.indexOf(row)}]: ${subject} has two rows. Keep one of them.`);
      }
      cells[index] = row.value ?? null;
    }
    return { name, values: cells };
  });
  return { kind, steps, values, series: series.filter((one) => one.values.some(Number.isFinite)) };
}
