// The page's whole state, which is the query of its address.
import { html } from "./dom.js";

/**
 * @typedef {"view" | "service" | "type" | "measure" | "where" | "since" | "until" | "group" | "search" | "zoom"
 *   | "sort" | "function" | "callers" | "callees" | "base_where" | "base_since" | "base_until" | "other_since"
 *   | "other_until" | "scale" | "own" | "compared" | "by" | "against" | "span"} Key
 * @typedef {Partial<Record<Key, string | string[] | null>>} Changes null removes a key
 * @typedef {{since: number, until: number}} Range in milliseconds
 */

const UNIT_MS = { s: 1e3, m: 60e3, h: 3600e3, d: 86400e3, w: 604800e3 };

/** Date.parse alone takes nearly anything: "1" is the year 2001. */
const ISO_TIME = /^\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[-+]\d\d:?\d\d)?)?$/;

/** @param {Key} key */
export const get = (key) => new URLSearchParams(location.search).get(key);

/** @param {Key} key */
export const getAll = (key) => new URLSearchParams(location.search).getAll(key);

/** @param {Changes} changes */
function addressWith(changes) {
  const query = new URLSearchParams(location.search);

  for (const [key, value] of Object.entries(changes)) {
    query.delete(key);
    for (const item of [value ?? []].flat()) query.append(key, item);
  }
  return `${query}` === "" ? location.pathname : `?${query}`;
}

/** @param {string} address */
function sorted(address) {
  const query = new URL(address || location.pathname, location.href).searchParams;

  query.sort();
  return `${query}`;
}

/**
 * @param {Changes} changes
 * @param {{replace?: boolean}} how replacing is for what the back button should pass over, such as typing
 */
export function go(changes, { replace = false } = {}) {
  const isNewView = "view" in changes && changes.view !== get("view");
  const isSame = sorted(addressWith(changes)) === sorted(location.search);

  history[replace || isSame ? "replaceState" : "pushState"](null, "", addressWith(changes));
  if (isNewView) scrollTo(0, 0);
  dispatchEvent(new PopStateEvent("popstate"));
}

/**
 * A real link, so that it can be opened in a new tab. Its address is renewed as it is used.
 * @param {Changes | (() => Changes)} changes
 * @param {import("./dom.js").Child[]} children
 */
export function link(changes, ...children) {
  const current = () => (typeof changes === "function" ? changes() : changes);
  const anchor = html("a", { href: addressWith(current()) }, ...children);

  anchor.onfocus = anchor.onpointerenter = () => (anchor.href = addressWith(current()));
  anchor.onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(current());
  };
  return anchor;
}

/** What belongs to one picture, and would only hide another. */
export const NO_FOCUS = { zoom: null, search: null, callers: null, callees: null, sort: null, span: null };

/** Whether there are two sides: a function that is opened from a comparison is compared too. */
export const isComparing = () => get("view") === "compare" || (get("view") === "function" && get("compared") !== null);

/** A function that is opened from a span is of that span. */
function spanFilter() {
  const span = get("view") === "spans" ? get("span") : null;

  return span === null ? {} : { where: [...getAll("where"), labelMatcher("span_id", "=", span)] };
}

/**
 * @param {string} name
 * @param {Changes} more
 */
export const functionLink = (name, more = {}) => Object.assign(
  link(() => ({ view: "function", function: name, compared: isComparing() ? "1" : null, ...spanFilter(), ...NO_FOCUS, ...more }), html("bdi", {}, name)),
  { title: name, className: "name" });

/**
 * @param {string | null} text an age such as "15m", or a timestamp
 * @param {number} now
 * @returns {number | undefined}
 */
export function parseTime(text, now) {
  const age = /^(\d{1,9})([smhdw])$/.exec(text ?? "");
  // In an address, the "+" of an offset reads as a space.
  const iso = ISO_TIME.exec(text?.replace(/(?<=:[\d.]+) /, "+") ?? "");
  const time = age ? now - Number(age[1]) * UNIT_MS[/** @type {"m"} */ (age[2])] : Date.parse(iso?.[0] ?? "");

  return Number.isNaN(new Date(time).getTime()) ? undefined : time;
}

/** @param {number} time */
export const timestamp = (time) => new Date(time).toISOString().replace(".000", "");

/** Forgets the two sides' own ranges too, which lie within it. */
export const NO_SIDES = { base_since: null, base_until: null, other_since: null, other_until: null };

/**
 * What is wrong with the address's times, if anything.
 * @param {Range} range
 */
export function timeFault({ since, until }) {
  const keys = /** @type {Key[]} */ (["since", "until", ...Object.keys(NO_SIDES)]);
  const bad = keys.find((key) => get(key) !== null && parseTime(get(key), until) === undefined);

  if (bad) return `${bad}=${get(bad)} is neither a time in ISO 8601 nor an age such as 15m.`;
  return since < until ? undefined : `Its start, ${timestamp(since)}, is not before its end, ${timestamp(until)}.`;
}

/** @param {Range} range */
export const goToRange = ({ since, until }) => go({ since: timestamp(since), until: timestamp(until), ...NO_SIDES });

/**
 * @param {string} name
 * @param {string} operator
 * @param {string} value
 */
export const labelMatcher = (name, operator, value) =>
  (/^[A-Za-z_]\w*$/.test(name) ? name : JSON.stringify(name)) + operator + JSON.stringify(value);

/**
 * @param {string | null} type null for all
 * @param {string | null} service null for all
 * @param {string[]} matchers
 */
export function selectorOf(type, service, matchers) {
  const all = [...(service === null ? [] : [labelMatcher("service_name", "=", service)]), ...matchers];

  if (type === null) return `{${all.join(", ")}}`;
  if (/^[A-Za-z_]\w*$/.test(type)) return all.length > 0 ? `${type}{${all.join(", ")}}` : type;
  return `{${[labelMatcher("__name__", "=", type), ...all].join(", ")}}`;
}

/**
 * Adds a matcher to the filters, of both sides if there are two.
 * @param {string} matcher
 * @param {Changes} more
 */
export function addFilter(matcher, more = {}) {
  const keys = /** @type {Key[]} */ (isComparing() ? ["where", "base_where"] : ["where"]);

  go({ ...Object.fromEntries(keys.map((key) => [key, [...new Set([...getAll(key), matcher])]])), ...more });
}
