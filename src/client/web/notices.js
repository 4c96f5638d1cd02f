// What stands in the place of a view that has nothing to show.
import { button, html } from "./dom.js";
import { ago, span } from "./format.js";
import { NO_SIDES, go, goToRange } from "./state.js";

/** @typedef {import("./api.js").Session} Session */

/** @param {string} text for SQL */
const literal = (text) => `'${text.replaceAll("'", "''")}'`;

/** @param {string} text for a shell */
const word = (text) => (/^[\w.-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);

/**
 * @param {string} title
 * @param {import("./dom.js").Child[]} children
 */
const notice = (title, ...children) => html("div", { className: "notice" }, html("h2", {}, title), ...children);

/** @param {string} text */
const command = (text) => html("pre", { tabIndex: 0 }, text);

/**
 * @param {Session} session
 * @param {string} access
 */
const grant = ({ role, store }, access) => command(`SELECT pprof_grant(${literal(role)}, '${access}', ${literal(store)});`);

/**
 * @param {Session} session
 * @param {boolean} needsStore
 */
export function lackOfAccess(session, needsStore) {
  const { role, store } = session;
  const who = `You are logged in as the role ${role}. `;

  if (!needsStore || session.may_read) return undefined;
  if (session.has_store) return notice("You may not read these profiles", html("p", {}, `${who}The store's owner can let it:`), grant(session, "read"));
  return notice(`There is no store “${store}” yet`, html("p", {}, `${who}A role that may create schemas can make it:`),
    command(`SELECT pprof_create_store(${literal(store)});`));
}

/** @param {Session} session */
export function welcome(session) {
  const { role, store, has_login, has_policy, may_write } = session;
  const url = (location.origin + location.pathname).replace(/\/$/, "");
  const inStore = store === "profiles" ? "" : ` --store ${word(store)}`;
  const login = `\nPYROSCOPE_BASIC_AUTH_USER=${word(role)}\nPYROSCOPE_BASIC_AUTH_PASSWORD=...`;
  const ways = [
    ["Try it with one stack", `curl${has_login ? ` -u ${word(role)}` : ""} ${word(`${url}/ingest?name=hello`)} --data-binary 'main;work 100'`],
    ["Point a Pyroscope agent here: Go, Java, Python, Node, Ruby, Rust or .NET", `PYROSCOPE_SERVER_ADDRESS=${url}${has_login ? login : ""}`],
    ["Scrape a Go service", `pgpprof scrape${inStore} --label service_name=api http://localhost:6060`],
    ["Load files: pprof, JFR, perf script and more", `pgpprof load${inStore} --label service_name=api profiles/`],
  ];

  return notice(has_policy ? `No profiles that the role ${role} may see` : "No profiles yet",
    has_policy && html("p", {}, "A policy on the store's series says which it sees. Ask the store's owner."),
    html("p", {}, may_write ? "Send a first one, or drop a file on this page to look at it." : `The role ${role} may not add any. The store's owner can let it:`),
    !may_write && grant(session, "write"), ...ways.flatMap(([title, text]) => [html("h3", {}, title), command(text)]));
}

/**
 * @param {string} selector
 * @param {import("./state.js").Range} range
 * @param {string | null} last when its last profile ended
 * @param {string[]} types others, which have profiles in the range
 */
export function nothingInRange(selector, range, last, types) {
  const until = Math.ceil(Date.parse(last ?? "") / 60e3) * 60e3;

  return notice("No profiles in this range", html("p", {}, "Nothing matches ", html("code", {}, selector), ` in ${span(range)}.`),
    html("div", { className: "choices" },
      last !== null && button(`Go to its newest profile, from ${ago(Date.parse(last))}`, () => goToRange({ since: until - 3600e3, until }), { className: "primary" }),
      ...types.map((type) => button(`Show ${type}, which has some`, () => go({ type, measure: null })))));
}

/** @param {string} fault */
export const badRange = (fault) => Object.assign(notice("This range cannot be shown", html("p", {}, fault),
  button("Show the last hour", () => go({ since: null, until: null, ...NO_SIDES }), { className: "primary" })), { role: "alert" });
