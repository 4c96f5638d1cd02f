// The services, with their recent cost.
import { groupBy, question, selection } from "./api.js";
import { html } from "./dom.js";
import { ago, counted, percent } from "./format.js";
import { Panel } from "./panel.js";
import { figuresOf, seriesOf, timelineQuestion } from "./series.js";
import { link, selectorOf } from "./state.js";
import { Table, gauge } from "./table.js";
import { sparkline } from "./timeline.js";
import { NO_DETAILS } from "./toolbar.js";

/** @returns {import("./parts.js").View} */
export function overview() {
  const panel = new Panel("Services");
  const table = new Table("services", "Cost");

  panel.body.append(table.element);

  /** @param {import("./parts.js").Context} context */
  function show({ services, type, measure, measured, range }) {
    const selector = selectorOf(type, null, []);
    const questions = /** @type {const} */ ([
      question("totals", { ...selection(selector, range), ...measured, ...groupBy("service_name") }),
      timelineQuestion(selector, range, measured, "service_name"),
    ]);

    panel.load([...questions], (totals, steps) => {
      const { figure, format } = figuresOf(totals, measure);
      const whole = totals.reduce((sum, row) => sum + figure(row), 0);
      const names = new Set([...services.map((row) => row.service_name ?? ""), ...totals.map((row) => row.labels.service_name ?? "")]);
      const rows = [...names].map((name) => {
        const total = totals.find((row) => (row.labels.service_name ?? "") === name);
        const types = services.filter((row) => (row.service_name ?? "") === name);
        const seen = Math.max(0, ...types.map((row) => Date.parse(row.last_seen)));
        return { name, types, seen, cost: total ? figure(total) : -Infinity, profiles: total?.profiles ?? 0 };
      });
      /**
       * @param {string} service
       * @param {string} shown the type
       * @param {import("./dom.js").Child} child
       */
      const explore = (service, shown, child) =>
        link({ view: "explore", service, type: shown, sort: null, ...NO_DETAILS, ...(shown === type ? {} : { measure: null }) }, child);

      panel.note.textContent = `${counted(rows.length, "service")} · ${format(whole)} in all`;
      table.show([
        { title: "Service", className: "service", key: (row) => row.name,
          cell: ({ name, types }) => html("div", {},
            explore(name, types.length === 0 || types.some((row) => row.type === type) ? type : types[0].type, html("b", {}, name || "(no service)")),
            html("div", { className: "types" }, ...types.map((row) => explore(name, row.type, row.type)))) },
        { title: "Cost", key: (row) => row.cost,
          cell: ({ cost }) => (cost === -Infinity ? "—" : gauge(format(cost), percent(cost / whole || 0), cost / whole)) },
        { title: "Over time", className: "text", key: (row) => row.cost,
          cell: ({ name }) => sparkline(seriesOf(steps.filter((row) => (row.labels.service_name ?? "") === name), range, measure)) },
        { title: "Profiles", className: "minor", key: (row) => row.profiles, cell: (row) => row.profiles.toLocaleString("en") },
        { title: "Last seen", className: "minor", key: (row) => row.seen, cell: ({ seen }) => (seen > 0 ? ago(seen) : "") },
      ], rows, "");
    });
  }

  return { element: html("div", { className: "overview" }, panel.element), panels: [panel], show };
}
