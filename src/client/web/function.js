// One function: its cost over time, its lines, and its callers and callees.
import { question, selection } from "./api.js";
import { html } from "./dom.js";
import { Filters } from "./filters.js";
import { FlameGraph } from "./flame.js";
import { amount, percent } from "./format.js";
import { History } from "./history.js";
import { Panel } from "./panel.js";
import { amountColumn, lastResult, plainLook } from "./parts.js";
import { functionLink, get, getAll, link, selectorOf } from "./state.js";
import { Table } from "./table.js";
import { sandwich, treeOfRows } from "./tree.js";

/** @param {import("./api.js").Rows["lines"]} row */
function placeOf({ file, line }) {
  const text = (file ?? "(no file)") + (line ? `:${line}` : "");
  const cut = text.lastIndexOf("/") + 1;

  return html("span", { className: "name", title: text }, html("b", {}, text.slice(cut)), " ", html("small", {}, text.slice(0, cut)));
}

/** @returns {import("./parts.js").View} */
export function oneFunction() {
  const heading = html("h2");
  const filters = new Filters("where");
  const history = new History("Cost over time", filters);
  const graphPanel = new Panel("Call paths");
  const graphs = { callers: new FlameGraph("callers", true), callees: new FlameGraph("callees") };
  const linesPanel = new Panel("Lines");
  const lines = new Table("lines", "Total");
  const callsPanel = new Panel("Callers and callees");
  const calls = { callers: new Table("callers", "Cost"), callees: new Table("callees", "Cost") };
  /** @type {ReturnType<typeof lastResult<ReturnType<typeof sandwich>>>} */
  const keptTrees = lastResult();

  graphPanel.body.append(html("h3", {}, "Callers"), graphs.callers.element, html("h3", {}, "Callees"), graphs.callees.element);
  linesPanel.body.append(lines.element);
  callsPanel.body.append(calls.callers.element, calls.callees.element);

  /** @param {import("./parts.js").Context} context */
  function show(context) {
    const { service, type, measure, measured, range } = context;
    const name = (heading.textContent = get("function") ?? "");
    const selector = selectorOf(type, service, getAll("where"));
    const parameters = { ...selection(selector, range), ...measured };
    const top = question("top", parameters);
    /** @param {import("./api.js").Rows["top"][]} rows */
    const own = (rows) => rows.find((row) => row.name === name) ?? { flat: 0, flat_pct: 0, cum: 0, cum_pct: 0 };

    filters.show(selectorOf(type, service, []), range);
    history.show(context, selector, { function: name });
    graphPanel.load([question("flamegraph", parameters), top], (rows, functions) => {
      const trees = keptTrees([rows, name], () => sandwich(treeOfRows(rows), name));
      const { flat, flat_pct, cum, cum_pct } = own(functions);
      const undrawn = 1 - trees.callees[0].value / cum;

      graphPanel.note.textContent = `total ${amount(cum, measure)} (${percent(cum_pct / 100)}) · self ${amount(flat, measure)} (${percent(flat_pct / 100)})`
        + (undrawn > 0.005 ? ` · ${percent(undrawn)} of it is in frames too small to draw` : "");
      graphs.callers.show(trees.callers, plainLook(measure, rows[0].value, false));
      graphs.callees.show(trees.callees, plainLook(measure, rows[0].value));
    });
    linesPanel.load([question("lines", { ...parameters, function: name }), top], (rows, functions) => {
      const { cum } = own(functions);

      lines.show([
        { title: "Line", className: "text", key: (row) => `${row.file} ${String(row.line).padStart(12)}`, cell: placeOf },
        amountColumn("Self", (row) => row.flat, measure, (row) => row.flat / cum),
        amountColumn("Total", (row) => row.cum, measure, (row) => row.cum / cum),
      ], rows, "No samples.");
    });
    callsPanel.load([question("edges", { ...parameters, function: name }), top], (rows, functions) => {
      const { cum } = own(functions);
      /** @type {import("./table.js").Column<import("./api.js").Rows["edges"]>} */
      const cost = amountColumn("Cost", (row) => row.value, measure, (row) => row.value / cum);

      calls.callers.show([{ title: "Called by", className: "text", key: (row) => row.caller, cell: (row) => functionLink(row.caller) }, cost],
        rows.filter(({ callee }) => callee === name), cum === 0 ? "No samples." : "Nothing calls it.");
      calls.callees.show([{ title: "Calls", className: "text", key: (row) => row.callee, cell: (row) => functionLink(row.callee) }, cost],
        rows.filter(({ caller }) => caller === name), cum === 0 ? "" : "It calls nothing.");
    });
  }

  const element = html("div", { className: "function" },
    html("div", { className: "title" }, link({ view: "explore", function: null, callers: null, callees: null, sort: null }, "← All functions"), heading),
    filters.element, history.panel.element,
    html("div", { className: "beside" }, graphPanel.element, html("div", {}, linesPanel.element, callsPanel.element)));
  return { element, panels: [history.panel, graphPanel, linesPanel, callsPanel], show };
}
