// Asking the server. sql/explorer.sql has the statement behind each name.
import { timestamp } from "./state.js";

/**
 * @typedef {{service_name: string | null, type: string, last_seen: string}} Service
 * @typedef {{role: string, store: string, has_store: boolean, may_read: boolean,
 *   may_write: boolean, has_policy: boolean, has_login: boolean, trace_url: string | null}} Session
 * @typedef {{time: string, service_name: string, previous: string, version: string}} Deploy
 * @typedef {{name: string | null, cost: number, running_cost: number, unit: string, times: string[], means: number[],
 *   unsettled: string | null}} Usage
 * @typedef {{labels: Record<string, string>, name: string | null, called_from: string | null, base_cost: number,
 *   other_cost: number, unit: string, change_pct: number | "Infinity"}} Change
 * @typedef {{name: string, flat: number, flat_pct: number, cum: number, cum_pct: number}} TopRow
 * @typedef {{name: string, base_flat: number, other_flat: number, base_cum: number, other_cum: number}} TopDiffRow
 * @typedef {{caller: string, callee: string, value: number}} Edge
 * @typedef {{sample_type: string, unit: string, base_unit: string, base_factor: number, is_gauge: boolean,
 *   is_default: boolean}} Measure
 * @typedef {{level: number, label: string, value: number, self: number, valueRight?: number, selfRight?: number}} FlameRow
 * @typedef {{total: number, cost: number, cost_unit: string, profiles: number}} Cost
 *
 * @typedef {object} Rows
 * @property {Session} session
 * @property {Service} services
 * @property {Deploy} deploys
 * @property {{until: string | null}} last-profile
 * @property {Measure} sample-types
 * @property {{name: string}} label-names
 * @property {{name: string}} label-values
 * @property {Usage} usage
 * @property {Usage} package-usage
 * @property {{service_name: string | null, name: string, flat: number, cum: number, unit: string}} function-usage
 * @property {Change} findings
 * @property {{time: string, labels: Record<string, string>, value: number, rate: number | null}} timeline
 * @property {{since: string | null}} unsettled
 * @property {FlameRow} flamegraph
 * @property {FlameRow} own-flamegraph
 * @property {FlameRow} flamegraph-diff
 * @property {FlameRow} own-flamegraph-diff
 * @property {TopRow} top
 * @property {TopDiffRow} top-diff
 * @property {{file: string | null, line: number | null, flat: number, cum: number}} lines
 * @property {{path: string, first: number, lines: string[] | null, doubt: string | null, url: string | null}} source
 * @property {Edge} edges
 * @property {Edge} own-edges
 * @property {Cost} cost
 * @property {Change} changes
 * @property {{label: string, value: string | null, base: number, other: number, unit: string, of_change: number,
 *   of_base: number, score: number}} label-changes
 * @property {{span_id: string, trace_id: string | null, span_name: string | null, service_name: string | null,
 *   value: number, since: string, until: string}} spans
 * @property {{type: string, sample_type: string, unit: string, is_default: boolean}} file-sample-types
 * @property {FlameRow} file-flamegraph
 * @property {TopRow} file-top
 * @property {FlameRow} file-flamegraph-diff
 * @property {TopDiffRow} file-top-diff
 *
 * @typedef {Record<string, string>} Parameters
 * @typedef {{sql: string, warnings: string[], rows: unknown[]}} Answer
 */

/**
 * One that "is muted" may well match nothing, so its warnings are not shown.
 * @template {keyof Rows} Name
 * @typedef {{name: Name, url: string, body?: Blob, isMuted?: boolean}} Question
 */

const MAX_REMEMBERED = 60;

/** The server or its database is away, so every question fails alike. */
export class Outage extends Error {}

/**
 * So that the back button is quick, and panels share a question that is under way.
 * @type {Map<string, {answer: Promise<Answer>, abort: AbortController, waiting: number}>}
 */
const remembered = new Map();

/** Changes whenever fresh figures are wanted. */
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

/** @param {string[]} labels as a PostgreSQL array */
export const groupBy = (...labels) => ({ group_by: `{${labels.map((label) => `"${label.replace(/["\\]/g, "\\$&")}"`)}}` });

/**
 * @template {keyof Rows} Name
 * @param {Name} name
 * @param {Parameters} parameters
 * @param {{body?: Blob, isMuted?: boolean}} more
 * @returns {Question<Name>}
 */
export const question = (name, parameters = {}, more = {}) => ({ name, url: `api/${name}?${new URLSearchParams(parameters)}`, ...more });

/**
 * @param {string} url
 * @param {RequestInit} how
 */
async function request(url, how = {}) {
  // The page's own address may have credentials in it, which fetch refuses.
  const response = await fetch(new URL(url, location.origin + location.pathname), how).catch(() => {
    throw new Outage("The server cannot be reached.");
  });

  if (response.ok) return response;
  const fault = await response.json().catch(() => ({ message: `The server answered ${response.status}.` }));
  // A database whose extension is missing or too old is unavailable too, but it answers, and the message says what to do.
  const isAway = fault.code === "unavailable" && !fault.message.includes("pprof extension");

  throw isAway ? new Outage("The database is not answering.", { cause: fault.message }) : new Error(fault.message);
}

/** @param {{url: string, body?: Blob}} question */
function start({ url, body }) {
  const abort = new AbortController();
  const answer = request(url, { signal: abort.signal, body, method: body ? "POST" : "GET" }).then((response) => response.json());

  return { answer, abort, waiting: 0 };
}

/**
 * The query ends in the database once nobody waits for it.
 * @param {{url: string, body?: Blob}} question
 * @param {AbortSignal} [signal]
 * @returns {Promise<Answer>}
 */
export function ask(question, signal) {
  const { url } = question;
  const asked = remembered.get(url) ?? start(question);
  const forget = () => remembered.get(url) === asked && remembered.delete(url);
  const leave = () => --asked.waiting === 0 && (forget(), asked.abort.abort());

  remembered.delete(url);
  remembered.set(url, asked);
  if (remembered.size > MAX_REMEMBERED) remembered.delete([...remembered.keys()][0]);
  asked.waiting++;
  signal?.addEventListener("abort", leave);
  asked.answer.then(() => signal?.removeEventListener("abort", leave), forget);
  return asked.answer;
}

/**
 * @param {string} format
 * @param {Parameters} parameters
 */
export async function fetchFile(format, parameters) {
  return (await request(`api/download/${format}?${new URLSearchParams(parameters)}`)).blob();
}
