import {
  add,
  byAspect,
  d3,
  dateFormat,
  fitTogether,
  inset,
  place,
  progress,
  READABLE_SIZE,
  reveal,
  setStyle,
  tickFormat,
  widestText,
} from "/@starter/kit.js";

/**
 * @import { Box } from "/@starter/layout.js"
 * @import { Steps } from "/@starter/steps.js"
 * @typedef {import("d3").ScaleLinear<number, number>} Scale
 * @typedef {{position: number, text: string}} Tick
 */

const TICK_SIZE = byAspect({ landscape: 26, portrait: 28, square: 23 });
const GAP = 20;
const MAX_STEP_TICKS = 13;
/** A longer label wraps rather than pushing its neighbours off the axis. */
const MAX_TICK_WIDTH = 230;

/** @param {Date[]} dates */
function dateTicks(dates) {
  const format = dateFormat(dates, { yearless: true });
  return dates.map((date) => ({ position: +date, text: format(date) }));
}

/**
 * Ways to label the horizontal axis, from the fullest to the sparsest.
 * @param {Steps} timeline
 * @returns {Tick[][]}
 */
function tickChoices({ kind, steps }) {
  const ends = [steps[0].position, steps[steps.length - 1].position];
  const choices = d3.range(MAX_STEP_TICKS, 1, -1).flatMap((count) => {
    if (kind === "date") {
      const dates = d3.scaleUtc(ends, [0, 1]).ticks(count);
      // d3 goes from quarters straight to years; every other tick fills such holes.
      return [dates, dates.filter((_, index) => index % 2 === 0)].map(dateTicks);
    }
    if (kind === "number") {
      return [
        d3.ticks(ends[0], ends[1], count).map((position) => ({ position, text: String(position) })),
      ];
    }
    const stride = Math.ceil(steps.length / count);
    // Counted from the end, because the last point is the one that the chart dwells on.
    return [steps.filter((_, index) => (steps.length - 1 - index) % stride === 0)];
  });
  // Ticks closer together than the data would name half-years, or hours in a daily series.
  return [steps, ...choices.filter((ticks) => ticks.length > 1 && ticks.length <= steps.length)];
}

/**
 * @param {Steps} timeline
 * @param {Scale} x
 * @param {Box} box
 */
function addStepTicks(timeline, x, box) {
  const { steps } = timeline;
  /** @param {Tick[]} ticks */
  const spacingOf = (ticks) =>
    d3.min(d3.pairs(ticks, (a, b) => x(b.position) - x(a.position))) ?? box.width;
  /** @param {Tick[]} ticks */
  const widthOf = (ticks) =>
    widestText(
      ticks.map((tick) => tick.text),
      "step-tick",
      TICK_SIZE,
    );
  const ticks =
    tickChoices(timeline).find(
      (choice) =>
        choice.length <= MAX_STEP_TICKS &&
        spacingOf(choice) >= Math.min(widthOf(choice), MAX_TICK_WIDTH) + GAP * 1.5,
    ) ?? steps.slice(-1);

  // The outer labels may use half of the margin, but not leave the frame.
  const overhang = box.left / 2;
  const edgeRoom = Math.min(
    x(ticks[0].position) - box.left,
    box.left + box.width - x(ticks[ticks.length - 1].position),
  );
  const width = Math.min(widthOf(ticks), spacingOf(ticks) - GAP, (edgeRoom + overhang) * 2);
  const labels = ticks.map(({ position, text }) =>
    place(add(document.body, "step-tick muted", text), { left: x(position) - width / 2 }),
  );
  fitTogether(labels, {
    width,
    height: TICK_SIZE * 4.6,
    max: TICK_SIZE,
    min: READABLE_SIZE,
    whole: true,
  });
  const height = Math.max(...labels.map((label) => label.offsetHeight));
  for (const label of labels) place(label, { top: box.top + box.height - height });
  return { labels, height };
}

/**
 * Draws both axes in a box and returns their scales.
 * @param {Box} box
 * @param {Steps & {values: number[]}} table
 * @param {{right: number, top: number}} room Kept free for the labels at the lines' tips.
 * @param {import("./main.js").Vars} vars
 */
export function addAxes(box, table, room, vars) {
  const { steps, values } = table;
  const [low = 0, high = 0] = d3.extent(vars.zero_baseline ? [0, ...values] : values);
  const spread = low === high ? Math.abs(high) * 0.1 || 1 : 0;
  const y = d3.scaleLinear([low && low - spread, high + spread], [0, 1]).nice(5);
  const wholeOnly = values.every(Number.isInteger);
  const levels = y.ticks(5).filter((level) => !wholeOnly || Number.isInteger(level));
  const format = tickFormat(Math.max(-low, high), vars);
  const labelWidth = widestText(levels.map(format), "figure", TICK_SIZE);

  const plot = inset(box, { ...room, left: labelWidth + GAP });
  const x = d3.scaleLinear(
    [steps[0].position, steps[steps.length - 1].position],
    [plot.left + GAP / 2, plot.left + plot.width],
  );
  const stepTicks = addStepTicks(table, x, box);
  y.range([plot.top + plot.height - stepTicks.height - GAP * 1.4, plot.top]);

  const gridlines = levels.map((level) => {
    const label = add(document.body, "value-tick figure muted", format(level));
    setStyle(place(label, { left: box.left, top: y(level), width: labelWidth }), {
      "font-size": `${TICK_SIZE}px`,
    });
    const line = add(document.body, level === 0 ? "gridline zero" : "gridline");
    return { label, line: place(line, { left: plot.left, top: y(level) }) };
  });

  /** @param {number} seconds */
  function draw(seconds) {
    for (const [index, { label, line }] of gridlines.entries()) {
      const shown = progress(seconds, 0.2 + (index / gridlines.length) * 0.35, 0.8);
      setStyle(label, { opacity: shown });
      setStyle(line, { width: `${plot.width * shown}px` });
    }
    for (const [index, label] of stepTicks.labels.entries()) {
      reveal(label, progress(seconds, 0.3 + (index / stepTicks.labels.length) * 0.5, 0.6), 12);
    }
  }
  return { x, y, draw };
}
