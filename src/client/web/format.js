// Figures and times as people read them.

/** @typedef {import("./api.js").Measure} Measure */

/** @type {Record<string, [string, number][]>} each unit, and how many of it make the next */
const LADDERS = {
  nanoseconds: [["ns", 1000], ["µs", 1000], ["ms", 1000], ["s", 60], ["min", 60], ["h", Infinity]],
  bytes: [["B", 1024], ["kB", 1024], ["MB", 1024], ["GB", 1024], ["TB", Infinity]],
};
const COUNTS = /** @type {[string, number][]} */ ([["", 1000], ["k", 1000], ["M", 1000], ["G", 1000], ["T", Infinity]]);

/** @param {number} number */
const digits = (number) => String(Math.abs(number) >= 100 ? Math.round(number) : Number(number.toPrecision(3))).replace("-", "−");

/**
 * @param {number} value
 * @param {string} unit
 */
function inUnit(value, unit) {
  const ladder = Object.hasOwn(LADDERS, unit) ? LADDERS[unit] : COUNTS;
  let rung = 0;

  if (value === 0) return "0";
  for (; Math.round(Math.abs(value)) >= ladder[rung][1]; rung++) value /= ladder[rung][1];
  if (ladder !== COUNTS) return `${digits(value)} ${ladder[rung][0]}`;
  return digits(value) + ladder[rung][0] + (unit === "count" ? "" : ` ${unit}`);
}

/** @param {Measure} measure a count has its sample type for a noun */
const unitOf = ({ base_unit, sample_type }) => (base_unit === "count" || base_unit === ""
  ? sample_type.replace(/^(alloc|inuse)_/, "").replace(/^goroutine$/, "goroutines") : base_unit);

/**
 * @param {number} value in the measure's own unit
 * @param {Measure} measure
 */
export const amount = (value, measure) => inUnit(value * measure.base_factor, unitOf(measure));

/**
 * @param {number} value each second, where a time is in seconds
 * @param {Measure} measure
 */
export function rate(value, measure) {
  if (measure.base_unit !== "nanoseconds") return `${amount(value, measure)}/s`;
  if (measure.sample_type === "cpu") return `${digits(value)} ${value === 1 ? "core" : "cores"}`;
  return `${inUnit(value * 1e9, "nanoseconds")}/s`;
}

/**
 * @param {number} value as pprof_query_cost and pprof_slowdowns give it, with a time in seconds
 * @param {string} unit theirs
 * @param {Measure} measure
 */
export function cost(value, unit, measure) {
  if (unit === "cores" || unit.endsWith("/s")) return rate(value, measure);
  return measure.base_unit === "nanoseconds" ? inUnit(value * 1e9, "nanoseconds") : amount(value, measure);
}

/**
 * The same for a type whose measure is not at hand.
 * @param {number} value
 * @param {string} unit
 */
export function costIn(value, unit) {
  const [what, per] = unit.split("/");

  if (unit === "cores") return `${digits(value)} cores`;
  return (what === "seconds" ? inUnit(value * 1e9, "nanoseconds") : inUnit(value, what)) + (per === "s" ? "/s" : "");
}

/** @param {number} share of 1 */
export function percent(share) {
  if (Math.abs(share) < 0.00005) return "0.0%";
  return `${(100 * share).toFixed(Math.abs(share) < 0.01 ? 2 : Math.abs(share) < 10 ? 1 : 0).replace("-", "−")}%`;
}

/**
 * What is written as nothing has no sign.
 * @param {number} number
 * @param {(number: number) => string} format
 */
export const signed = (number, format) => (number > 0 && /[1-9]/.test(format(number)) ? "+" : "") + format(number);

/**
 * Equal costs that were scaled by different factors may differ in their last bits.
 * @param {number} before
 * @param {number} after
 */
export const change = (before, after) => (Math.abs(after - before) <= 8 * Number.EPSILON * Math.abs(before) ? 0 : after - before);

/**
 * @param {number} before
 * @param {number} after
 */
export function growth(before, after) {
  if (before === 0) return after === 0 ? "" : "new";
  return after === 0 ? "gone" : signed(change(before, after) / before, percent);
}

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} time */
export const day = (time) => new Date(time).toLocaleDateString(undefined,
  { year: new Date(time).getFullYear() === new Date().getFullYear() ? undefined : "numeric", month: "short", day: "numeric" });

/** @param {number} time */
export const clock = (time) => new Date(time).toTimeString().slice(0, time % 60e3 === 0 ? 5 : 8);

/** @param {import("./state.js").Range} range */
export const span = ({ since, until }) =>
  `${day(since)}, ${clock(since)} – ${day(since) === day(until) ? "" : `${day(until)}, `}${clock(until)}`;

/** @param {number} time */
export function ago(time) {
  const minutes = Math.round((Date.now() - time) / 60e3);

  if (minutes < 90) return minutes < 1 ? "just now" : `${minutes} min ago`;
  return minutes < 2880 ? `${Math.round(minutes / 60)} h ago` : `${Math.round(minutes / 1440)} days ago`;
}
