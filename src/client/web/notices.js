// What stands in the place of a view that has nothing to show.
import { button, html } from "./dom.js";
import { ago, span } from "./format.js";
import { NO_SIDES, go, goToRange } from "./state.js";

export function welcome() {
  const url = (location.origin + location.pathname).replace(/\/$/, "");
  const ways = [
    ["Try it with one stack", `curl '${url}/ingest?name=hello' --data-binary 'main;work 100'`],
    ["Point a Pyroscope agent here: Go, Java, Python, Node, Ruby, Rust or .NET", `PYROSCOPE_SERVER_ADDRESS=${url}`],
    ["Scrape a Go service", "pgpprof scrape --label service_name=api http://localhost:6060"],
    ["Load files: pprof, JFR, perf script and more", "pgpprof load --label service_name=api profiles/"],
  ];

  return html("div", { className: "notice" }, html("h2", {}, "No profiles yet"), html("p", {}, "Send a first one, and then refresh."),
    ...ways.flatMap(([title, command]) => [html("h3", {}, title), html("pre", { tabIndex: 0 }, command)]));
}

/**
 * @param {string} selector
 * @param {import("./state.js").Range} range
 * @param {number} newest the time of the store's newest profile, or 0
 */
export function nothingInRange(selector, range, newest) {
  const until = Math.ceil((newest + 1) / 60e3) * 60e3;

  return html("div", { className: "notice" }, html("h2", {}, "No profiles in this range"),
    html("p", {}, "Nothing matches ", html("code", {}, selector), ` in ${span(range)}.`),
    newest > 0 && (newest < range.since || newest >= range.until) &&
      button(`Go to the store's newest profile, from ${ago(newest)}`, () => goToRange({ since: until - 3600e3, until }), { className: "primary" }));
}

/** @param {string} fault */
export const badRange = (fault) => html("div", { className: "notice", role: "alert" }, html("h2", {}, "This range cannot be shown"), html("p", {}, fault),
  button("Show the last hour", () => go({ since: null, until: null, ...NO_SIDES }), { className: "primary" }));
