import { clamp, d3 } from "/@starter/kit.js";

/** @import { Series } from "/@starter/series.js" */

/**
 * @typedef {object} Standings
 * @property {number} step The index of the nearest step.
 * @property {number} position Between the positions of the steps on either side.
 * @property {Map<string, {rank: number, value: number}>} places Everyone who has a value.
 */

/**
 * Who stands where at any share of the race, from 0 to 1. Values move evenly between two steps
 * that both have one; across a gap a name leaves the race, so that no value is made up for it.
 * @param {import("/@starter/steps.js").Step[]} steps
 * @param {Series[]} series
 * @returns {(share: number) => Standings}
 */
export function standingsOver(steps, series) {
  const last = steps.length - 1;
  const positions = steps.map((step) => step.position);
  const positionAt = d3.interpolateNumber(positions[0], positions[last]);
  const indexAt = d3.scaleLinear(positions, d3.range(steps.length));
  return (share) => {
    const position = positionAt(share);
    const index = last === 0 ? 0 : clamp(indexAt(position), 0, last);
    const step = Math.round(index);
    const entrants = series.flatMap(({ name, values }) => {
      const nearest = values[step];
      if (typeof nearest !== "number") return [];
      const from = values[Math.floor(index)] ?? nearest;
      const to = values[Math.ceil(index)] ?? nearest;
      return { name, value: from + (to - from) * (index % 1) };
    });
    const ranked = d3.sort(entrants, (entrant) => -entrant.value);
    return {
      step,
      position,
      places: new Map(ranked.map(({ name, value }, rank) => [name, { rank, value }])),
    };
  };
}

/**
 * Eases the jumps in a name's rank and presence by averaging its standings at nearby moments.
 * Ranks stop at `top`, the slot just below the chart.
 * @param {string} name
 * @param {{weight: number, places: Standings["places"]}[]} moments
 * @param {number} top
 */
export function easedPlace(name, moments, top) {
  const present = moments.filter(({ places }) => places.has(name));
  const rank = d3.sum(
    moments,
    ({ weight, places }) => weight * Math.min(places.get(name)?.rank ?? top, top),
  );
  const presence = d3.sum(present, ({ weight }) => weight);
  // The heaviest moment is the current one or, for a name that is leaving, the closest to it.
  const value = d3.greatest(present, ({ weight }) => weight)?.places.get(name)?.value ?? 0;
  return {
    name,
    rank,
    value,
    reach: value * presence,
    opacity: presence * clamp((top - rank) * 1.6 - 0.6, 0, 1),
  };
}

/**
 * The values that the bars span, zero included.
 * @param {number[]} values
 */
export function domainOf(values) {
  const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
  return low === high ? [0, 1] : [low, high];
}
