import { locale } from "/@starter/format.js";
import { MINUS, numberFormat } from "/@starter/kit.js";

/**
 * @import { NumberStyle } from "/@starter/format.js"
 * @typedef {{direction: number, text: string}} Change `direction` is 1, -1 or 0.
 */

/** @type {(amount: number, format: (size: number) => string) => Change} */
function signed(amount, format) {
  const direction = Math.sign(amount);
  return { direction, text: [MINUS, "", "+"][direction + 1] + format(Math.abs(amount)) };
}

/** @param {Intl.NumberFormatOptions} options */
const percentFormat = (options) =>
  new Intl.NumberFormat(locale, { style: "percent", ...options }).format;

/**
 * How a metric has moved: as its row says, or else as worked out from its previous value.
 * @param {import("./main.js").Metric} metric
 * @param {NumberStyle} style
 * @param {string} pointsLabel
 * @returns {Change | undefined}
 */
export function changeOf({ value, change, previous }, style, pointsLabel) {
  if (typeof change === "number") {
    return signed(change / 100, percentFormat({ maximumSignificantDigits: 12 }));
  }
  if (typeof value !== "number" || typeof previous !== "number") return undefined;

  const inPercent = style.suffix?.trim() === "%";
  // A percentage of a percentage is misread, and one of zero or of a loss means nothing.
  if (inPercent || previous <= 0 || value < 0) {
    const suffix = inPercent ? ` ${pointsLabel}` : style.suffix;
    return signed(value - previous, numberFormat([value, previous], { ...style, suffix }));
  }
  // The significant digit keeps a tiny change from being rounded to none.
  const format = percentFormat({
    maximumFractionDigits: 1,
    maximumSignificantDigits: 1,
    roundingPriority: "morePrecision",
  });
  return signed((value - previous) / previous, format);
}
