import {
  addPanel,
  clamp,
  d3,
  defineTemplate,
  glide,
  inset,
  momentsAround,
  numberFormat,
  progress,
  readSeries,
  schedule,
  seriesColors,
} from "/@starter/kit.js";
import { addClock } from "./clock.js";
import { addGrid, GRID_LABEL_ROOM } from "./grid.js";
import { addRows, layOutRows, NAMES_ABOVE } from "./rows.js";
import { domainOf, easedPlace, standingsOver } from "./standings.js";

/**
 * @import { NumberStyle } from "/@starter/format.js"
 * @import { PanelVars } from "/@starter/panel.js"
 */

/**
 * @typedef {object} RaceVars
 * @property {{time: string | number, name: string | number, value?: number | null}[]} data
 * @property {number} top
 * @property {string} [highlight]
 * @typedef {RaceVars & PanelVars & NumberStyle} Vars
 */

const SECONDS_PER_STEP = 1.1;
const OVERTAKE_SECONDS = 0.5;
const CLEARANCE = 24;

/**
 * Whether the lowest bars and their values stay clear of the clock for the whole race.
 * @param {import("./rows.js").RowLayout} layout
 * @param {import("/@starter/layout.js").Box} clock
 * @param {number[][]} leaderboards The values on show, largest first, through the race.
 */
function staysClear({ plot, pitch, valueRoom, box, nameWidth }, clock, leaderboards) {
  const firstBeside = Math.max(0, Math.floor((clock.top - plot.top) / pitch));
  return leaderboards.every((values) => {
    if (firstBeside >= values.length) return true;
    const x = d3.scaleLinear(domainOf(values), [plot.left, plot.left + plot.width]);
    const rowEnd = Math.max(box.left + nameWidth, x(Math.max(0, values[firstBeside])) + valueRoom);
    return rowEnd + CLEARANCE < clock.left;
  });
}

defineTemplate(async (/** @type {Vars} */ vars) => {
  const { steps, series, values } = readSeries(vars.data);
  const standingsAt = standingsOver(steps, series);
  const top = Math.min(vars.top, series.length);
  /** @param {import("./standings.js").Standings} standings */
  const leadingValues = ({ places }) =>
    Array.from(places.values(), (place) => place.value).slice(0, top);

  // Colours follow the final order, so that the bars in the closing frame differ.
  const names = [...new Set([...standingsAt(1).places.keys(), ...series.map((one) => one.name)])];
  const format = numberFormat(values, vars);
  const content = { top, names, valueTexts: values.map(format) };

  const panel = await addPanel(vars);
  const clock = addClock(panel.box, steps);
  // Gridlines would run through names that sit above the bars.
  const chart = inset(panel.box, { top: NAMES_ABOVE ? 0 : GRID_LABEL_ROOM });
  const fullHeight = layOutRows(chart, content);
  const samples = d3.quantize(standingsAt, steps.length * 2 + 100);
  const leaderboards = samples.map(leadingValues);
  const sharesRoom = staysClear(fullHeight, clock.box, leaderboards);
  const layout = sharesRoom
    ? fullHeight
    : layOutRows(inset(chart, { bottom: clock.box.height + CLEARANCE }), content);
  const { plot } = layout;
  const drawGrid = NAMES_ABOVE ? undefined : addGrid(plot, values, vars);
  const rows = addRows(names, layout, seriesColors(names, vars.highlight));
  const cut = names.find(
    (name, index) =>
      !rows[index].fits && samples.some(({ places }) => (places.get(name)?.rank ?? top) < top),
  );
  if (cut !== undefined) {
    throw new Error(
      `data: "${cut}" does not fit this frame at a readable size. Shorten it, or lower top.`,
    );
  }

  const action = clamp((steps.length - 1) * SECONDS_PER_STEP, steps.length > 1 ? 3 : 0.5, 40);
  const momentAt = schedule({ intro: 1.5, action, hold: 3 });
  /** @param {number} seconds */
  const shareAt = (seconds) => glide(momentAt(seconds).action);

  return (seconds) => {
    const { intro } = momentAt(seconds);
    const moments = momentsAround(seconds, OVERTAKE_SECONDS).map((moment) => {
      const standings = standingsAt(shareAt(moment.seconds));
      return { ...moment, ...standings, domain: domainOf(leadingValues(standings)) };
    });
    const places = names.map((name) => easedPlace(name, moments, top));
    const domain = domainOf(
      places.map((place) => place.reach * clamp((top - place.rank) * 2, 0, 1)),
    );
    const x = d3.scaleLinear(domain, [plot.left, plot.left + plot.width]).clamp(true);

    for (const [index, { rank, value, reach, opacity }] of places.entries()) {
      const entered = progress(intro, 0.25 + (rank / top) * 0.45, 0.75);
      rows[index].draw({
        rank,
        opacity: opacity * Math.min(1, entered * 2),
        zero: x(0),
        tip: x(reach * entered),
        text: format(value),
      });
    }
    drawGrid?.(progress(intro, 0.2, 0.8), x, moments);
    clock.draw(progress(intro, 0.5, 0.7), standingsAt(shareAt(seconds)), shareAt(seconds));
    panel.draw(intro);
  };
});
