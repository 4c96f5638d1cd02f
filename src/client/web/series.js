// A timeline's rows as stacked bars.
import { groupBy, question, selection } from "./api.js";
import { amount, rate } from "./format.js";

/**
 * @typedef {import("./state.js").Range} Range
 * @typedef {{name: string | undefined, values: Map<number, number>, sum: number}} Group by time; the rest has no name
 * @typedef {{range: Range, step: number, groups: Group[], format: (value: number) => string, isBytes: boolean}} Series
 */

const MAX_BARS = 100;
const MAX_GROUPS = 8;

/** In seconds. From an hour on, rollups answer. */
export const STEPS = [1, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10800, 21600, 43200, 86400, 172800, 604800, 2592000];

/** @param {Range} range */
const stepOf = ({ since, until }) => 1000 * (STEPS.find((step) => step >= 15 && step * 1000 * MAX_BARS >= until - since) ?? 31536000);

/**
 * @param {string} selector
 * @param {Range} range
 * @param {import("./api.js").Parameters} more
 * @param {string | null} label
 */
export const timelineQuestion = (selector, range, more, label = null) =>
  question("timeline", { ...selection(selector, range), step: `${stepOf(range) / 1000} s`, ...more, ...groupBy(label) });

/**
 * Rates, where all rows have one. Otherwise values: a gauge's mean, or a step's total.
 * @template {import("./api.js").Amount} Row
 * @param {Row[]} rows
 * @param {import("./api.js").Measure} measure
 */
export function figuresOf(rows, measure) {
  const areRates = rows.every((row) => row.rate !== null);

  return {
    /** @param {Row} row */
    figure: (row) => (areRates ? Number(row.rate) : row.value),
    /** @param {number} value */
    format: (value) => (areRates ? rate : amount)(value, measure),
  };
}

/**
 * @param {import("./api.js").Rows["timeline"][]} rows
 * @param {Range} range
 * @param {import("./api.js").Measure} measure
 * @param {string | null} label
 * @returns {Series}
 */
export function seriesOf(rows, range, measure, label = null) {
  const { figure, format } = figuresOf(rows, measure);
  /** @param {{labels: Record<string, string>}} row */
  const nameOf = (row) => (label !== null && Object.hasOwn(row.labels, label) ? row.labels[label] : "");
  /** @type {Map<string, number>} */
  const sums = new Map();

  for (const row of rows) sums.set(nameOf(row), (sums.get(nameOf(row)) ?? 0) + figure(row));
  const largest = [...sums].sort((a, b) => b[1] - a[1]).slice(0, sums.size > MAX_GROUPS ? MAX_GROUPS - 1 : MAX_GROUPS);
  const names = largest.map(([name]) => name).sort();
  /** @type {Group[]} */
  const groups = [...names, undefined].map((name) => ({ name, values: new Map(), sum: 0 }));

  for (const row of rows) {
    const group = groups[names.includes(nameOf(row)) ? names.indexOf(nameOf(row)) : names.length];
    const time = Date.parse(row.time);

    group.values.set(time, (group.values.get(time) ?? 0) + figure(row));
    group.sum += figure(row);
  }
  return { range, step: stepOf(range), groups: groups.filter(({ values }) => values.size > 0), format, isBytes: measure.base_unit === "bytes" };
}
