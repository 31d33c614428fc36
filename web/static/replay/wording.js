// The player's figures as words.
import { formatCount } from "./canvas.js";

/**
 * "overflows 1, points 10"
 * @param {import("./film.js").Counts} counts
 */
export function describeCounts(counts) {
  return Object.entries(counts)
    .map(([name, count]) => `${name} ${formatCount(count)}`)
    .join(", ");
}

/**
 * Two digits, since a turn's time is kept to within 5%.
 * @param {number} microseconds
 */
export function describeDuration(microseconds) {
  const rounded = Number(microseconds.toPrecision(2));
  if (rounded < 1) return "under 1 µs";
  if (rounded < 1e3) return `${rounded} µs`;
  return rounded < 1e6 ? `${rounded / 1e3} ms` : `${formatCount(rounded / 1e6)} s`;
}

/** @param {string} word */
export function capitalise(word) {
  return word.charAt(0).toUpperCase() + word.slice(1);
}
