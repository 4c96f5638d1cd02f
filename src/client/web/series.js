// A timeline's rows as stacked bars.
import { groupBy, question, selection } from "./api.js";
import { amount, rate } from "./format.js";

/**
 * @typedef {import("./state.js").Range} Range
 * @typedef {{name: string | undefined, values: Map<number, number>}} Group by time; the rest has no name
 * @typedef {{range: Range, step: number, groups: Group[], format: (value: number) => string, isBytes: boolean,
 *   unsettled?: number, deploys?: import("./api.js").Deploy[]}} Series its steps are not settled from a time on
 */

const MAX_BARS = 100;
const MAX_GROUPS = 8;

/** In seconds. From an hour on, rollups answer. */
export const STEPS = [1, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10800, 21600, 43200, 86400, 172800, 604800, 2592000];

/** No step that ended so long ago can be unsettled. */
const SETTLED_MS = 600e3;

/** @param {Range} range */
export const stepOf = ({ since, until }, bars = MAX_BARS) => 1000 * (STEPS.find((step) => step >= 15 && step * 1000 * bars >= until - since) ?? 31536000);

/**
 * The questions for a timeline, whose answers go to timelineOf.
 * @param {import("./parts.js").Context} context
 * @param {string} selector
 * @param {Range} range
 * @param {import("./api.js").Parameters} more
 * @param {string | null} label
 */
export function timelineQuestions({ measured }, selector, range, more = {}, label = null) {
  const recent = { since: Math.min(range.until, Math.floor((Date.now() - SETTLED_MS) / SETTLED_MS) * SETTLED_MS), until: range.until };

  return /** @type {const} */ ([
    question("timeline", { ...selection(selector, range), step: `${stepOf(range) / 1000} s`, ...measured, ...more, ...groupBy(...(label ? [label] : [])) }),
    question("unsettled", { ...selection(selector, recent), ...measured }, { isMuted: true }),
    question("deploys"),
  ]);
}

/**
 * @param {import("./api.js").Deploy[]} deploys
 * @param {string | null} service null for all
 * @param {Range} range
 */
export const deploysIn = (deploys, service, { since, until }) =>
  deploys.filter((row) => (service ?? row.service_name) === row.service_name && Date.parse(row.time) >= since && Date.parse(row.time) < until);

/**
 * A gauge's mean, or else a rate; but a step's total if no profile has a duration.
 * @param {import("./api.js").Rows["timeline"][]} rows
 * @param {import("./api.js").Measure} measure
 * @param {number} step
 */
function figuresOf(rows, measure, step) {
  const areRates = rows.some((row) => row.rate !== null);
  const perSecond = (measure.base_unit === "nanoseconds" ? measure.base_factor / 1e9 : 1) / (step / 1000);

  return {
    /** @param {import("./api.js").Rows["timeline"]} row */
    figure: (row) => (areRates ? (row.rate ?? row.value * perSecond) : row.value),
    /** @param {number} value */
    format: (value) => (areRates ? rate : amount)(value, measure),
  };
}

/**
 * @param {import("./api.js").Usage} usage
 * @param {Range} range
 * @param {number} step
 * @returns {Series}
 */
export const seriesOfUsage = ({ times, means, unsettled }, range, step) => ({
  range, step, format: String, isBytes: false, unsettled: unsettled === null ? undefined : Date.parse(unsettled),
  groups: [{ name: "", values: new Map(times.map((time, index) => [Date.parse(time), means[index]])) }],
});

/**
 * @param {import("./parts.js").Context} context
 * @param {[import("./api.js").Rows["timeline"][], import("./api.js").Rows["unsettled"][], import("./api.js").Deploy[]]} answers
 * @param {Range} range
 * @param {string | null} label
 * @returns {Series}
 */
export function timelineOf({ service, measure }, [rows, [unsettled], deploys], range, label = null) {
  const { figure, format } = figuresOf(rows, measure, stepOf(range));
  /** @param {{labels: Record<string, string>}} row */
  const nameOf = (row) => (label !== null && Object.hasOwn(row.labels, label) ? row.labels[label] : "");
  /** @type {Map<string, number>} */
  const sums = new Map();

  for (const row of rows) sums.set(nameOf(row), (sums.get(nameOf(row)) ?? 0) + figure(row));
  const largest = [...sums].sort((a, b) => b[1] - a[1]).slice(0, sums.size > MAX_GROUPS ? MAX_GROUPS - 1 : MAX_GROUPS);
  const names = largest.map(([name]) => name).sort();
  /** @type {Group[]} */
  const groups = [...names, undefined].map((name) => ({ name, values: new Map() }));

  for (const row of rows) {
    const group = groups[names.includes(nameOf(row)) ? names.indexOf(nameOf(row)) : names.length];
    const time = Date.parse(row.time);

    group.values.set(time, (group.values.get(time) ?? 0) + figure(row));
  }
  return {
    range, step: stepOf(range), groups: groups.filter(({ values }) => values.size > 0), format, isBytes: measure.base_unit === "bytes",
    unsettled: unsettled.since === null ? undefined : Date.parse(unsettled.since), deploys: deploysIn(deploys, service, range),
  };
}
