import {
  d3,
  labelTexts,
  NO_VALUE,
  numberFormat,
  readSeries,
  seriesColors,
  theme,
} from "/@starter/kit.js";

/**
 * @typedef {object} Bar
 * @property {number} group The index of its label.
 * @property {number} slot The index of its series.
 * @property {number | null} value
 * @property {string} color
 * @property {boolean} receding Whether something else is highlighted.
 * @typedef {ReturnType<typeof readChart>} Chart
 */

const MAX_SERIES = 6;
const SORT_SIGNS = { none: 0, ascending: 1, descending: -1 };

/**
 * Turns the table into labelled groups of coloured bars.
 * @param {import("./main.js").Vars} vars
 */
export function readChart(vars) {
  const { steps, series, values } = readSeries(
    vars.data.map(({ label, series, value }) => ({ time: label, name: series ?? "", value })),
  );
  if (series.length > MAX_SERIES) {
    throw new Error(
      `data: ${series.length} series cannot be told apart; a bar chart takes ${MAX_SERIES}. Keep fewer, or swap label and series.`,
    );
  }
  const order = d3.sort(
    d3.range(steps.length),
    (step) => SORT_SIGNS[vars.sort] * d3.sum(series, (one) => one.values[step]),
  );
  const labels = order.map((step) => steps[step].label);
  const names = series.map((one) => one.name);
  const highlight = String(vars.highlight ?? "");
  // A lone series has no other to stand out from, so there the highlight picks a label.
  const byLabel = series.length === 1 && highlight !== "";
  const colorOf = seriesColors(byLabel ? labels : names, highlight);
  if (highlight && series.length > 2) {
    throw new Error(
      "highlight: it would turn two series the same grey. Remove it, or keep two series.",
    );
  }

  /** @type {Bar[]} */
  const bars = order.flatMap((step, group) =>
    series.map((one, slot) => {
      const color = colorOf(byLabel ? labels[group] : one.name);
      const value = one.values[step] ?? null;
      return { group, slot, value, color, receding: color === theme.neutral };
    }),
  );
  const format = numberFormat(values, vars);
  const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
  return {
    bars,
    format,
    labels: labelTexts(labels, { yearless: true }),
    slots: series.length,
    key: series.length > 1 ? names.map((text) => ({ text, color: colorOf(text) })) : [],
    valueTexts: [NO_VALUE, ...values.map(format)],
    domain: low === high ? [0, 1] : [low, high],
    /** Which sides of the baseline need room for values. */
    sides: { negative: low < 0, positive: bars.some((bar) => (bar.value ?? 0) >= 0) },
  };
}
