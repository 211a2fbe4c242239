import {
  addLegend,
  addPanel,
  clamp,
  d3,
  defineTemplate,
  glide,
  momentsAround,
  numberFormat,
  progress,
  readSeries,
  reveal,
  schedule,
  seriesColors,
  theme,
} from "/@starter/kit.js";
import { addAxes } from "./axes.js";
import { addLines, runsOf, tipAt } from "./lines.js";
import { addTipLabels, layOutTipLabels } from "./tip-labels.js";

/**
 * @import { NumberStyle } from "/@starter/format.js"
 * @import { PanelVars } from "/@starter/panel.js"
 */

/**
 * @typedef {object} LineVars
 * @property {{label: string | number, value?: number | null, series?: string | number}[]} data
 * @property {boolean} zero_baseline
 * @property {string} [highlight]
 * @typedef {LineVars & PanelVars & NumberStyle} Vars
 */

const LABEL_SWAP_SECONDS = 0.3;

/** @param {import("/@starter/series.js").Series} series */
const lastStepOf = (series) => series.values.findLastIndex(Number.isFinite);

/**
 * Keeps right-to-left text from reordering its neighbours.
 * @param {string} text
 */
const isolate = (text) => `\u2068${text}\u2069`;

defineTemplate(async (/** @type {Vars} */ vars) => {
  const table = readSeries(
    vars.data.map(({ label, series = "", value }) => ({ time: label, name: series, value })),
  );
  const { steps, values } = table;
  const series = d3.sort(table.series, (one) => one.name !== vars.highlight);
  if (series.length > theme.palette.length) {
    throw new Error(
      `data: ${series.length} series cannot be told apart; a line chart takes ${theme.palette.length}. Keep fewer, or use data-bar-chart-race.`,
    );
  }
  const colorOf = seriesColors(
    series.map((one) => one.name),
    vars.highlight,
  );
  const finalStep = Math.max(...series.map(lastStepOf));
  const entries = series.map((one) => ({
    color: colorOf(one.name),
    // A line that stops early says when, or its last value would pass for a current one.
    text:
      lastStepOf(one) < finalStep
        ? `${isolate(one.name)} (${isolate(steps[lastStepOf(one)].text)})`
        : one.name,
  }));
  const format = numberFormat(values, vars);

  const panel = await addPanel(vars);
  const tipLayout = layOutTipLabels(
    panel.box,
    entries.map((entry) => entry.text),
    values.map(format),
  );
  const needsLegend = !tipLayout.named && entries.some((entry) => entry.text);
  const legend = needsLegend ? addLegend(panel.box, entries) : undefined;
  const room = { right: tipLayout.width, top: Math.max(16, tipLayout.height / 2 - 12) };
  const axes = addAxes((legend ?? panel).box, table, room, vars);

  const xs = steps.map((step) => axes.x(step.position));
  const traces = series.map((one) => ({
    color: colorOf(one.name),
    runs: runsOf(one.values, xs, axes.y),
  }));
  const shaded = series.length === 1 && vars.zero_baseline;
  const drawLines = addLines(traces, shaded ? axes.y(0) : undefined);
  const drawLabels = addTipLabels(entries, tipLayout, axes.y.range(), format);

  const action = steps.length === 1 ? 0.5 : clamp(2 + Math.sqrt(steps.length) * 0.6, 3, 10);
  const momentAt = schedule({ intro: 1, action, hold: 2.5 + (series.length - 1) * 0.25 });
  const sweep = d3.interpolateNumber(
    Math.min(...traces.map((trace) => trace.runs[0][0].x)),
    xs[finalStep],
  );
  /** @param {number} seconds */
  function stateAt(seconds) {
    const cursor = sweep(glide(momentAt(seconds).action));
    return { cursor, tips: traces.map((trace) => tipAt(trace, cursor)) };
  }

  return (seconds) => {
    const { intro } = momentAt(seconds);
    const { cursor, tips } = stateAt(seconds);
    const moments = momentsAround(seconds, LABEL_SWAP_SECONDS).map((moment) => ({
      ...moment,
      ...stateAt(moment.seconds),
    }));
    const shown = progress(intro, 0.6, 0.4);
    panel.draw(intro);
    axes.draw(intro);
    if (legend) reveal(legend.element, progress(intro, 0.3, 0.7), 12);
    drawLines(cursor, tips, shown);
    drawLabels(tips, moments, cursor, shown);
  };
});
