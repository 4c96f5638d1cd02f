// Asking the server. sql/explorer.sql has the statement behind each name.
import { timestamp } from "./state.js";

/**
 * @typedef {{service_name: string | null, type: string, series: number, sources: number, last_seen: string}} Service
 * @typedef {{sample_type: string, unit: string, base_unit: string, base_factor: number, is_gauge: boolean,
 *   is_default: boolean}} Measure
 * @typedef {{labels: Record<string, string>, value: number, rate: number | null}} Amount
 * @typedef {{level: number, label: string, value: number, self: number, valueRight?: number, selfRight?: number}} FlameRow
 * @typedef {{total: number, cost: number, cost_unit: string, profiles: number}} Cost
 *
 * @typedef {object} Rows
 * @property {Service} services
 * @property {{milliseconds: number}} newest
 * @property {Measure} sample-types
 * @property {{name: string}} label-names
 * @property {{name: string}} label-values
 * @property {Amount & {profiles: number}} totals
 * @property {Amount & {time: string}} timeline
 * @property {FlameRow} flamegraph
 * @property {FlameRow} flamegraph-diff
 * @property {{name: string, flat: number, flat_pct: number, cum: number, cum_pct: number}} top
 * @property {{file: string | null, line: number | null, flat: number, cum: number}} lines
 * @property {{caller: string, callee: string, value: number}} edges
 * @property {Cost} cost
 * @property {{name: string, base_flat: number, other_flat: number, base_cum: number, other_cum: number}} top-diff
 * @property {{name: string | null, base_cost: number, other_cost: number, unit: string, change_pct: number | "Infinity"}} slowdowns
 *
 * @typedef {Record<string, string>} Parameters
 * @typedef {{sql: string, warnings: string[], rows: unknown[]}} Answer
 */

/**
 * @template {keyof Rows} Name
 * @typedef {{name: Name, url: string}} Question
 */

const MAX_REMEMBERED = 40;

/** @type {Map<string, Answer>} so that the back button is quick */
const remembered = new Map();

/** Changes when the user asks for fresh figures. */
export let generation = 0;

export function forgetAnswers() {
  remembered.clear();
  generation++;
}

/**
 * @param {string} selector
 * @param {import("./state.js").Range} range
 * @param {string} prefix
 * @returns {Parameters}
 */
export const selection = (selector, { since, until }, prefix = "") => ({
  [`${prefix}selector`]: selector,
  [`${prefix}since`]: timestamp(since),
  [`${prefix}until`]: timestamp(until),
});

/** @param {string | null} label as a PostgreSQL array */
export const groupBy = (label) => ({ group_by: label ? `{"${label.replace(/["\\]/g, "\\$&")}"}` : "{}" });

/**
 * @template {keyof Rows} Name
 * @param {Name} name
 * @param {Parameters} parameters
 * @returns {Question<Name>}
 */
export const question = (name, parameters = {}) => ({ name, url: `api/${name}?${new URLSearchParams(parameters)}` });

/**
 * @param {string} url
 * @param {AbortSignal} [signal]
 */
async function request(url, signal) {
  // The page's own address may have credentials in it, which fetch refuses.
  const response = await fetch(new URL(url, location.origin + location.pathname), { signal }).catch(() => {
    throw new Error("The server cannot be reached.");
  });

  if (response.ok) return response;
  const fault = await response.json().catch(() => ({ message: `The server answered ${response.status}.` }));
  throw new Error(fault.message);
}

/**
 * @param {{url: string}} question
 * @param {AbortSignal} [signal]
 * @returns {Promise<Answer>}
 */
export async function ask({ url }, signal) {
  const askedIn = generation;
  const answer = remembered.get(url) ?? (await (await request(url, signal)).json());

  remembered.delete(url);
  if (askedIn === generation) remembered.set(url, answer);
  if (remembered.size > MAX_REMEMBERED) remembered.delete([...remembered.keys()][0]);
  return answer;
}

/**
 * @param {string} format
 * @param {Parameters} parameters
 */
export async function fetchFile(format, parameters) {
  return (await request(`api/download/${format}?${new URLSearchParams(parameters)}`)).blob();
}
