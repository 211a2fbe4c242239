import { locale } from "/@starter/format.js";
import { d3, labelTexts, numberFormat, seriesColors, theme } from "/@starter/kit.js";

/**
 * @typedef {object} Slice
 * @property {string} text
 * @property {number} value
 * @property {number} start The share of the ring that comes before it.
 * @property {number} share
 * @property {string} color
 * @property {string[]} figures Its value and, unless that is a percentage, its share.
 * @typedef {import("./main.js").Vars} Vars
 */

/** How far rounding can take percentages from 100. */
const PERCENT_TOLERANCE = 2;

/**
 * Whole percentages if they add up to 100 and hide no slice, else tenths.
 * @param {number[]} shares
 */
function shareFormat(shares) {
  const whole =
    d3.sum(shares, (share) => Math.round(share * 100)) === 100 &&
    shares.every((share) => share === 0 || share >= 0.01);
  const { format } = new Intl.NumberFormat(locale, {
    style: "percent",
    minimumFractionDigits: whole ? 0 : 1,
  });
  return (/** @type {number} */ share) => {
    if (share > 0 && share < 0.001) return `<${format(0.001)}`;
    return share > 0.999 && share < 1 ? `>${format(0.999)}` : format(share);
  };
}

/**
 * Splits the rows into those with a slice of their own and the smallest, which share one.
 * @param {Vars} vars
 */
function splitRows({ data, sort, max_slices, other_label, highlight }) {
  const rows = data.map(({ label, value }) => ({ label: String(label), value }));
  const repeated = d3.groups(rows, (row) => row.label).find(([, own]) => own.length > 1);
  if (repeated) throw new Error(`data: "${repeated[0]}" has two rows. Add them up into one.`);

  const named = rows.filter((row) => row.label !== other_label);
  const ranked = d3.sort(named, (row) => -row.value);
  const kept = d3
    .sort(ranked, (row) => row.label !== String(highlight))
    .slice(0, rows.length > max_slices ? max_slices - 1 : max_slices);
  return {
    own: (sort ? ranked : named).filter((row) => kept.includes(row)),
    rest: rows.filter((row) => !kept.includes(row)),
  };
}

/**
 * The slices in order, their total, and the one that the centre of the ring is about, if any.
 * @param {Vars} vars
 */
export function readSlices(vars) {
  const values = vars.data.map((row) => row.value);
  const total = d3.fsum(values);
  if (total === 0) throw new Error("data: every value is 0, so there is no whole to divide.");
  const format = numberFormat(values, vars);
  const inPercent = vars.suffix?.trim() === "%";
  if (inPercent && Math.abs(total - 100) > PERCENT_TOLERANCE) {
    throw new Error(
      `data: the percentages add up to ${format(total)}, so they are not one whole. Add a row for the rest, or use data-bar-chart.`,
    );
  }

  const { own, rest } = splitRows(vars);
  const other = { label: vars.other_label, value: d3.fsum(rest, (row) => row.value) };
  const rows = rest.length > 0 ? [...own, other] : own;
  const labels = rows.map((row) => row.label);
  const highlighted = labels.indexOf(String(vars.highlight));
  if (vars.highlight !== undefined && highlighted < 0) {
    throw new Error(`highlight: "${vars.highlight}" is not in the data. Use one of its labels.`);
  }
  // Greys could not be matched to the key, so a highlight takes the accent and the rest keep a hue.
  const colorOf = seriesColors(d3.sort(labels, (label) => label !== labels[highlighted]));
  const texts = labelTexts(labels);
  const formatShare = shareFormat(rows.map((row) => row.value / total));

  /** @type {Slice[]} */
  const slices = rows.map((row, index) => ({
    text: texts[index],
    value: row.value,
    start: d3.fsum(rows.slice(0, index), ({ value }) => value) / total,
    share: row.value / total,
    color: row === other && index !== highlighted ? theme.neutral : colorOf(row.label),
    figures: [format(row.value), ...(inPercent ? [] : [formatShare(row.value / total)])],
  }));
  // A total of 100% would say nothing.
  const largest = inPercent ? d3.greatest(slices, (slice) => slice.value) : undefined;
  return { slices, total, featured: highlighted < 0 ? largest : slices[highlighted] };
}
