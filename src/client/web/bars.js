// A series as stacked bars, which a timeline and a sparkline both draw.
import { html, svg } from "./dom.js";

/**
 * @typedef {import("./series.js").Series} Series
 * @typedef {import("./series.js").Group} Group
 */

/**
 * @param {Group} group
 * @param {number} index
 */
const colourOf = (group, index) => (group.name === undefined ? "rest" : `group-${index}`);

/** @param {Group} group */
export const nameOf = ({ name }) => (name === undefined ? "all others" : name || "(none)");

/**
 * @param {Group} group
 * @param {number} index
 */
export const swatch = (group, index) => html("i", { className: `swatch ${colourOf(group, index)}` });

/** @param {Series} series */
export function highestOf({ groups }) {
  const times = new Set(groups.flatMap(({ values }) => [...values.keys()]));
  return Math.max(0, ...[...times].map((time) => groups.reduce((sum, { values }) => sum + Math.max(0, values.get(time) ?? 0), 0)));
}

/**
 * @param {Series} series
 * @param {number} width
 * @param {number} height
 * @param {number} top the value that reaches the full height
 */
export function barsOf({ range, step, groups, unsettled = Infinity }, width, height, top) {
  const scale = width / (range.until - range.since);
  /** @type {Map<number, number>} */
  const stacked = new Map();

  return groups.flatMap((group, index) => {
    const boxes = [...group.values].map(([time, value]) => {
      const left = Math.max(0, (time - range.since) * scale);
      const right = Math.min(width, (time + step - range.since) * scale) - Math.min(1, (step * scale) / 5);
      const below = stacked.get(time) ?? 0;
      const above = below + (Math.max(0, value) / top) * height;

      stacked.set(time, above);
      return { isSettled: time + step <= unsettled, d: `M${left} ${height - below}V${height - above}H${Math.max(left, right)}V${height - below}z` };
    });
    return [true, false].map((kind) => svg("path", {
      class: colourOf(group, index) + (kind ? "" : " unsettled"), d: boxes.filter(({ isSettled }) => isSettled === kind).map(({ d }) => d).join(""),
    }));
  });
}

/**
 * @param {Series} series
 * @param {number} top the value that reaches the full height
 */
export function sparkline(series, top = highestOf(series)) {
  const { since, until } = series.range;

  return svg("svg", { class: "sparkline", viewBox: "0 0 400 24", preserveAspectRatio: "none", "aria-hidden": "true" },
    ...barsOf(series, 400, 24, top || 1), ...(series.deploys ?? []).map(({ time }) => (400 * (Date.parse(time) - since)) / (until - since))
      .map((x) => svg("line", { class: "deploy", x1: x, x2: x, y2: 24 })));
}
