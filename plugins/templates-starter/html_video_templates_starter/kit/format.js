import { d3 } from "./d3.js";
import { clamp } from "./timing.js";

/**
 * The variables of number.schema.json.
 * @typedef {{prefix?: string, suffix?: string, decimals?: number, compact?: boolean}} NumberStyle
 */

/** More significant digits than this are the remainder of a calculation, such as 1 / 3. */
const MAX_TYPED_DIGITS = 12;
const MAX_DECIMALS = 20;

export const MINUS = "\u2212";
/** Stands where a row has no value. */
export const NO_VALUE = "\u2013";

export const locale = readLocale(String(htmlVideo.vars.locale));

/** @param {string} tag */
function readLocale(tag) {
  try {
    return new Intl.Locale(tag.replaceAll("_", "-")).toString();
  } catch {
    throw new Error(`locale: "${tag}" is not a language tag. Use one like en-US, de or zh-CN.`);
  }
}

/** @param {number} value */
function decimalsIn(value) {
  if (Number.isInteger(value)) return 0;
  // 0.1 + 0.2 has one decimal, whatever binary arithmetic leaves behind.
  const [mantissa, exponent] = Number(value.toPrecision(15)).toExponential().split("e");
  const digits = mantissa.replace(/\D/g, "").length;
  const decimals = digits - 1 - Number(exponent);
  const rounded = Math.max(2, 2 - Number(exponent));
  return clamp(decimals, 0, digits > MAX_TYPED_DIGITS ? rounded : MAX_DECIMALS);
}

/**
 * @param {Intl.NumberFormatOptions} options
 * @param {NumberStyle} style
 * @returns {(value: number) => string}
 */
function affixedFormat(options, { prefix = "", suffix = "" }) {
  const format = new Intl.NumberFormat(locale, { ...options, signDisplay: "negative" });
  return (value) => {
    const parts = format.formatToParts(value);
    const texts = parts.map((part) => (part.type === "minusSign" ? MINUS : part.value));
    // The sign leads the prefix: -$5.
    texts.splice(parts.findIndex((part) => part.type === "minusSign") + 1, 0, prefix);
    return texts.join("") + suffix;
  };
}

/**
 * A format that writes every one of `values` exactly, unless the style asks for rounding. The
 * number of decimals is fixed, so that a counting number keeps its width.
 * @param {number[]} values
 * @param {NumberStyle} style
 */
export function numberFormat(values, style) {
  /** @type {(notation: "standard" | "compact", decimals: number) => (value: number) => string} */
  const fixedFormat = (notation, decimals) =>
    affixedFormat(
      { notation, minimumFractionDigits: decimals, maximumFractionDigits: decimals },
      style,
    );
  const exact = fixedFormat("standard", style.decimals ?? d3.max(values, decimalsIn) ?? 0);
  if (!style.compact) return exact;

  const short = fixedFormat("compact", style.decimals ?? 1);
  // Each locale has its own threshold, below which 500 must not become 500.0.
  const probe = new Intl.NumberFormat(locale, { notation: "compact" });
  return (/** @type {number} */ value) =>
    probe.formatToParts(value).some((part) => part.type === "compact")
      ? short(value)
      : exact(value);
}

/**
 * A short format for the round numbers on an axis that reaches `extreme`.
 * @param {number} extreme
 * @param {NumberStyle} style
 */
export function tickFormat(extreme, { prefix, suffix = "", compact }) {
  const notation = compact || Math.abs(extreme) >= 10_000 ? "compact" : "standard";
  // A symbol reads well on every tick; a word is clutter.
  const unit = suffix.trim().length <= 2 ? suffix : "";
  return affixedFormat({ notation, maximumSignificantDigits: 15 }, { prefix, suffix: unit });
}

/**
 * A format with just enough detail to tell these UTC dates apart.
 * @param {Date[]} dates
 * @param {{yearless?: boolean, atLeast?: "month" | "day"}} [options] `yearless` drops a year that
 *   all the days share. `atLeast` is a unit to show even where the dates do not need it.
 * @returns {(date: Date) => string}
 */
export function dateFormat(dates, { yearless = false, atLeast } = {}) {
  /** @param {import("d3").TimeInterval} unit */
  const finerThan = (unit) => dates.some((date) => +unit.floor(date) !== +date);
  /** @param {import("d3").TimeInterval} unit */
  const spansSeveral = (unit) => new Set(dates.map((date) => +unit.floor(date))).size > 1;
  /** @type {Intl.DateTimeFormatOptions} */
  const options = { timeZone: "UTC", calendar: "gregory" };
  const timed = finerThan(d3.utcDay);
  if (timed) Object.assign(options, { hour: "numeric", minute: "2-digit" });
  if (finerThan(d3.utcMinute)) options.second = "2-digit";
  if (!timed || spansSeveral(d3.utcDay)) {
    if (atLeast || finerThan(d3.utcYear)) options.month = "short";
    if (atLeast === "day" || finerThan(d3.utcMonth)) options.day = "numeric";
    if (!(yearless && options.day) || spansSeveral(d3.utcYear)) options.year = "numeric";
  }
  return new Intl.DateTimeFormat(locale, options).format;
}
