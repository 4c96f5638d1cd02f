// A selection by its labels: which one best explains a change, and every value of one.
import { question, selection } from "./api.js";
import { sparkline } from "./bars.js";
import { button, html, labelled, setOptions } from "./dom.js";
import { Filters, groupableLabels } from "./filters.js";
import { cost, counted, growth, percent, span } from "./format.js";
import { Panel } from "./panel.js";
import { deploysIn, seriesOfUsage, stepOf } from "./series.js";
import { bothSelections, rangesOfSides } from "./sides.js";
import { NO_FOCUS, get, getAll, go, labelMatcher, link } from "./state.js";
import { Table, gauge } from "./table.js";

/** @typedef {import("./parts.js").Context} Context */

/** A label that explains less is not offered first. */
const LEAST_SCORE = 0.2;

/** @returns {import("./parts.js").View} */
export function labels() {
  const filters = new Filters("where");
  const frame = Panel.frame();
  const causes = new Panel("Which label explains the change");
  const causeTable = new Table("labels", "Explains", 5);
  const label = html("select", { onchange: () => go({ group: label.value }) });
  const values = new Panel("Values", labelled("Label", label));
  const valueTable = new Table("values", "Cost", 30);

  causes.body.append(causeTable.element);
  values.body.append(valueTable.element);
  frame.body.append(causes.element, values.element);

  /**
   * @param {Context} context
   * @param {string} selector
   * @param {string} name
   * @param {import("./api.js").Deploy[]} deploys
   */
  function showValues({ service, measure, measured, range }, selector, name, deploys) {
    const step = stepOf(range);

    values.load([question("usage", { ...selection(selector, range), ...measured, label: name, step: `${step / 1000} s` })], (rows) => {
      const whole = rows.reduce((sum, row) => sum + row.cost, 0);
      const highest = rows.reduce((most, { means }) => Math.max(most, ...means), 0);

      values.note.textContent = `${counted(rows.length, "value")}, to one scale`;
      valueTable.show([
        { title: name, className: "service", key: (row) => row.name ?? "", cell: (row) => link(
          { view: "explore", where: [...new Set([...getAll("where"), labelMatcher(name, "=", row.name ?? "")])], group: null, ...NO_FOCUS }, row.name ?? "(none)") },
        { title: "Cost", key: (row) => row.cost, cell: (row) => gauge(cost(row.cost, row.unit, measure), percent(row.cost / whole || 0), row.cost / whole) },
        { title: "Over time", className: "text", key: (row) => row.cost,
          cell: (row) => sparkline({ ...seriesOfUsage(row, range, step), deploys: service === null ? [] : deploysIn(deploys, service, range) }, highest) },
      ], rows, "No samples.");
    });
  }

  /** @param {Context} context */
  function show(context) {
    const { service, measure, measured, range } = context;
    const selector = filters.show(context, range);

    frame.load([question("label-names", selection(selector, range)), question("deploys")], (listed, deploys) => {
      const names = groupableLabels(listed, service);
      const ranges = rangesOfSides(context, deploys, true);
      const sides = ranges.map((own) => ({ selector, range: own }));
      /** @param {string} name */
      const choose = (name) => {
        setOptions(label, names.map((other) => [other, other]), name);
        showValues(context, selector, name, deploys);
      };

      if (get("group") !== null) choose(String(get("group")));
      causes.load([question("label-changes", { ...bothSelections(sides), ...measured }, { isMuted: true })], (rows) => {
        causes.note.textContent = `from ${span(ranges[0])} to ${span(ranges[1])}`;
        causeTable.show([
          { title: "Label", className: "service", key: (row) => row.label, cell: (row) => button(row.label, () => go({ group: row.label }), { className: "plain" }) },
          { title: "Value", className: "text", key: (row) => row.value ?? "", cell: (row) => row.value ?? "(none)" },
          { title: "Its cost", className: "minor", key: (row) => row.other - row.base,
            cell: (row) => `${cost(row.base, row.unit, measure)} → ${cost(row.other, row.unit, measure)} ${growth(row.base, row.other)}` },
          { title: "Of the cost", className: "minor", key: (row) => row.of_base, cell: (row) => percent(row.of_base) },
          { title: "Of the change", className: "minor", key: (row) => row.of_change, cell: (row) => percent(row.of_change) },
          { title: "Explains", key: (row) => row.score, cell: (row) => gauge(percent(Math.max(0, row.score)), "", Math.max(0, row.score)) },
        ], rows, "The cost changed by less than 3%, or no label has several values.");
        if (get("group") === null) choose(rows[0]?.score >= LEAST_SCORE ? rows[0].label : names[0]);
      });
    });
  }

  return { element: html("div", { className: "overview" }, filters.element, frame.element), show };
}
