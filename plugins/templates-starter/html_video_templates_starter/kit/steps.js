import { d3 } from "./d3.js";
import { dateFormat } from "./format.js";

/**
 * One distinct label of a table's time column.
 * @typedef {object} Step
 * @property {string} label As the table spells it.
 * @property {string} text As the viewer reads it.
 * @property {number} position Milliseconds for a date, the number itself, or else an index.
 */

/** @typedef {{kind: "date" | "number" | "category", steps: Step[]}} Steps */

const ISO_DATE =
  /^(\d{4}-\d\d(?:-\d\d)?)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:\d\d)?)?$/;

/** @param {string} isoDate */
const isMonth = (isoDate) => isoDate.length === "2024-03".length;

/**
 * A time with no zone is read as UTC, which is also how it is shown.
 * @param {string} label
 */
function parseDate(label) {
  const [, day = "", time = "00:00", zone = "Z"] = ISO_DATE.exec(label) ?? [];
  const date = new Date(`${day}T${time}${zone}`);
  // Date rolls 30 February over into March, and "2023-24" is a season.
  return day && new Date(day).toJSON()?.startsWith(day) && date.toJSON() ? date : undefined;
}

/**
 * Labels as the viewer reads them: ISO dates in the locale's words, and the rest as written.
 * @param {(string | number)[]} labels
 * @param {{yearless?: boolean}} [options]
 */
export function labelTexts(labels, options) {
  const entries = labels.map((label) => ({ text: String(label), date: parseDate(String(label)) }));
  const dated = entries.flatMap(({ text, date }) => (date ? { text, date } : []));
  // A month among days must not turn into the first of that month.
  const formats = d3.rollup(
    dated,
    (own) => {
      const dates = own.map(({ date }) => date);
      if (isMonth(own[0].text)) return dateFormat(dates, { ...options, atLeast: "month" });
      // Spreadsheets write a month as its first day, but one such date is no sign of that.
      return dateFormat(dates, { ...options, atLeast: own.length === 1 ? "day" : undefined });
    },
    ({ text }) => isMonth(text),
  );
  return entries.map(({ text, date }) => (date && formats.get(isMonth(text))?.(date)) ?? text);
}

/**
 * One order that agrees with each series' own, even where a series skips labels.
 * @param {string[][]} sequences
 */
function mergeOrders(sequences) {
  const waiting = sequences.map((labels) => new Set(labels));
  const merged = [];
  while (true) {
    const heads = waiting.map((labels) => labels.values().next().value);
    const candidates = heads.filter((head) => head !== undefined);
    if (candidates.length === 0) return merged;
    const next =
      candidates.find((head) => waiting.every((set, i) => heads[i] === head || !set.has(head))) ??
      candidates[0];
    merged.push(next);
    for (const labels of waiting) labels.delete(next);
  }
}

/**
 * Orders time labels. ISO dates and numbers are sorted and keep their true distances; any other
 * labels are evenly spaced in the order given.
 * @param {(string | number)[][]} sequences The labels of each series.
 * @returns {Steps}
 */
export function readSteps(sequences) {
  const labels = mergeOrders(sequences.map((sequence) => sequence.map(String)));
  const dates = labels.map(parseDate);
  const texts = labelTexts(labels);
  /** @type {(position: (index: number) => number) => Step[]} */
  const stepsBy = (position) =>
    d3.sort(
      labels.map((label, index) => ({ label, text: texts[index], position: position(index) })),
      (step) => step.position,
    );

  if (dates.every((date) => date !== undefined)) {
    return { kind: "date", steps: stepsBy((index) => +dates[index]) };
  }
  // Text with a dot may be a version, where 3.10 follows 3.9.
  if (sequences.flat().every((label) => typeof label === "number" || /^-?\d+$/.test(label))) {
    return { kind: "number", steps: stepsBy((index) => Number(labels[index])) };
  }
  return { kind: "category", steps: stepsBy((index) => index) };
}
