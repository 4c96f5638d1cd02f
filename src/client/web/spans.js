// The costliest spans of a range, each with its flame graph and its trace.
import { question, selection } from "./api.js";
import { html } from "./dom.js";
import { Filters } from "./filters.js";
import { Functions } from "./functions.js";
import { amount, clock, day } from "./format.js";
import { Panel } from "./panel.js";
import { isQuiet } from "./refresh.js";
import { get, getAll, go, labelMatcher, link, selectorOf } from "./state.js";
import { Table, gauge } from "./table.js";

/** @typedef {import("./api.js").Rows["spans"]} Span */

/**
 * Undefined if the span lacks an id that the template needs.
 * @param {string | null} template
 * @param {Span} span
 */
function traceUrl(template, { trace_id, span_id }) {
  if (template === null || (trace_id === null && template.includes("{trace_id}"))) return undefined;
  return template.replaceAll("{trace_id}", encodeURIComponent(trace_id ?? "")).replaceAll("{span_id}", encodeURIComponent(span_id));
}

/** @returns {import("./parts.js").View} */
export function spans() {
  const filters = new Filters("where");
  const panel = new Panel("Costliest spans");
  const table = new Table("spans", "Cost", 8);
  const heading = html("h2");
  const functions = new Functions();
  const chosen = html("div", {}, html("div", { className: "title" }, heading), functions.element);

  /** @type {string | undefined} */
  let id;

  panel.body.append(table.element);

  /** @param {import("./parts.js").Context} context */
  function show(context) {
    const { session, type, service, measure, measured, range } = context;
    const selector = filters.show(context, range);

    panel.load([question("spans", { ...selection(selector, range), ...measured }, { isMuted: true })], (rows) => {
      // A refresh keeps the one that is being read.
      id = get("span") ?? (isQuiet && id !== undefined ? id : rows[0]?.span_id);
      const listed = rows.find((row) => row.span_id === id);

      panel.note.textContent = rows.length > 0 && session.trace_url === null ? "pgpprof serve --trace-url TEMPLATE links each to its trace." : "";
      table.show([
        { title: "Span", className: "service", key: (row) => row.span_id,
          cell: (row) => Object.assign(link({ span: row.span_id, zoom: null }, html("code", {}, row.span_id)), { ariaCurrent: row.span_id === id ? "true" : null }) },
        { title: "Name", className: "text", key: (row) => row.span_name ?? "",
          cell: (row) => [service === null && row.service_name, row.span_name].filter(Boolean).join(" · ") },
        { title: "Minute", className: "minor", key: (row) => Date.parse(row.since), cell: ({ since }) => `${day(Date.parse(since))}, ${clock(Date.parse(since))}` },
        { title: "Trace", className: "minor", key: (row) => row.trace_id ?? "", cell: (row) => {
          const href = traceUrl(session.trace_url, row);
          return href === undefined ? html("code", {}, row.trace_id) : html("a", { href, target: "_blank", rel: "noreferrer" }, html("code", {}, row.trace_id ?? "trace"), " ↗");
        } },
        { title: "Cost", key: (row) => row.value, cell: (row) => gauge(amount(row.value, measure), "", row.value / rows[0].value) },
      ], rows, "No sample in this range has a span_id. An agent's tracing integration adds it.");

      chosen.hidden = id === undefined;
      if (id === undefined) return;
      heading.textContent = `Span ${id}`;
      functions.showSelection(context, selectorOf(type, service, [...getAll("where"), labelMatcher("span_id", "=", id)]),
        listed && !measure.is_gauge ? { since: Math.max(range.since, Date.parse(listed.since)), until: Math.min(range.until, Date.parse(listed.until)) } : range);
    });
  }

  // A zoom, or a link to a function, is of this span.
  for (const type of ["pointerover", "focusin"]) chosen.addEventListener(type, () => get("span") === null && go({ span: id }, { replace: true }));
  chosen.hidden = true;
  return { element: html("div", { className: "spans" }, filters.element, panel.element, chosen), show };
}
