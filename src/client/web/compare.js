// Two ranges or two selectors: what got slower, and the two trees as one.
import { matcher } from "../../format/svg/frames.js";
import { question } from "./api.js";
import { changeColour, changeLegend } from "./colours.js";
import { fill, html, labelled, setOptions } from "./dom.js";
import { FlameGraph } from "./flame.js";
import { amount, change, cost, growth, percent, signed } from "./format.js";
import { Panel } from "./panel.js";
import { SearchBox, downloadButtons, lastResult } from "./parts.js";
import { Side } from "./sides.js";
import { functionLink, get, go } from "./state.js";
import { Table, gauge } from "./table.js";
import { treeOfRows } from "./tree.js";

const SCALES = [["cost", "cost for one replica"], ["total", "totals"], ["share", "shares"]];

/**
 * What makes the two sides' values comparable, and how to write the result.
 * @param {(import("./api.js").Cost | undefined)[]} sides
 * @param {import("./api.js").Measure} measure
 * @returns {{scales: number[], format: (value: number) => string, lack?: string}}
 */
function scaling([base, other], measure) {
  // A side that was not measured did not cost 0.
  if (!base || !other) return { scales: [0, 0], format: String, lack: `The ${base ? "comparison" : "baseline"} has no profiles.` };
  const sides = [base, other];

  if (get("scale") === "total") return { scales: [1, 1], format: (value) => amount(value, measure) };
  if (get("scale") === "share") return { scales: sides.map(({ total }) => total && 1 / total), format: percent };
  // Only one side says how long it was profiled.
  if (base.cost_unit !== other.cost_unit) return { scales: sides.map(({ profiles }) => 1 / profiles), format: (value) => `${amount(value, measure)}/profile` };
  return { scales: sides.map((side) => side.total && side.cost / side.total), format: (value) => cost(value, base.cost_unit, measure) };
}

/**
 * @param {Table} table
 * @param {import("./api.js").Rows["slowdowns"][]} rows
 * @param {import("./api.js").Measure} measure
 */
function showSlowdowns(table, rows, measure) {
  table.show([
    { title: "Function", className: "text", key: (row) => row.name ?? "", cell: (row) => (row.name === null ? html("b", {}, "The whole") : functionLink(row.name)) },
    { title: "Baseline", className: "minor", key: (row) => row.base_cost, cell: (row) => cost(row.base_cost, row.unit, measure) },
    { title: "Comparison", className: "minor", key: (row) => row.other_cost, cell: (row) => cost(row.other_cost, row.unit, measure) },
    { title: "Growth", key: (row) => row.other_cost / row.base_cost, cell: (row) => growth(row.base_cost, row.other_cost) },
    { title: "Adds to the whole", key: (row) => Number(row.change_pct),
      cell: ({ change_pct }) => (change_pct === "Infinity" ? "—" : gauge(signed(change_pct / 100, percent), "", change_pct / 100, "worse")) },
  ], rows, "Nothing grew by more than chance explains.");
}

/**
 * @param {Table} table
 * @param {import("./api.js").Rows["top-diff"][]} rows
 * @param {ReturnType<typeof scaling>} scaling
 * @param {number} baseTotal
 */
function showChanges(table, rows, { scales: [baseScale, otherScale], format, lack }, baseTotal) {
  const isMatch = matcher(get("search") ?? "");
  /**
   * @param {string} title
   * @param {"flat" | "cum"} kind
   * @returns {import("./table.js").Column<import("./api.js").Rows["top-diff"]>}
   */
  const column = (title, kind) => {
    /** @param {import("./api.js").Rows["top-diff"]} row */
    const key = (row) => change(row[`base_${kind}`] * baseScale, row[`other_${kind}`] * otherScale);
    const largest = rows.reduce((most, row) => Math.max(most, Math.abs(key(row))), 0);

    return { title, key, cell: (row) => {
      const [before, after] = [row[`base_${kind}`] * baseScale, row[`other_${kind}`] * otherScale];
      const figure = baseTotal > 0 ? signed(key(row) / (baseTotal * baseScale), percent) : signed(key(row), format);

      return Object.assign(gauge(figure, growth(before, after), key(row) / largest, key(row) > 0 ? "wide worse" : "wide better"),
        { title: `${format(before)} → ${format(after)}` });
    } };
  };

  table.show([{ title: "Function", className: "text", key: (row) => row.name, cell: (row) => functionLink(row.name) },
    column("Self", "flat"), column("Total", "cum")], rows.filter(({ name }) => !lack && isMatch(name)), lack ?? "No function matches.");
}

/** @returns {import("./parts.js").View} */
export function compare() {
  const sides = [new Side("base", "Baseline"), new Side("other", "Comparison")];
  const slowPanel = new Panel("Slowdowns");
  const slowTable = new Table("slowdowns", "Adds to the whole", 5);
  const search = new SearchBox();
  const scale = html("select", { onchange: () => go({ scale: scale.value }) });
  const downloads = html("span");
  const graphPanel = new Panel("Difference", labelled("Compare", scale), search.element, downloads);
  const graph = new FlameGraph("zoom");
  const tablePanel = new Panel("Change by function");
  const table = new Table("changes", "Self");
  /** @type {ReturnType<typeof lastResult<import("./tree.js").Frame[]>>} */
  const keptTree = lastResult();
  let download = () => {};

  tablePanel.note.textContent = "of the whole, and of itself";
  slowPanel.body.append(slowTable.element);
  graphPanel.body.append(changeLegend(), graph.element);
  tablePanel.body.append(table.element);
  fill(downloads, downloadButtons([["SVG"]], () => download()));

  /** @param {import("./parts.js").Context} context */
  function show(context) {
    const { measure, measured } = context;
    const [base, other] = sides.map((side) => side.show(context));
    const parameters = { ...base.parameters, ...other.parameters, ...measured };

    search.show();
    setOptions(scale, SCALES, get("scale") ?? "cost");
    slowPanel.load([question("slowdowns", parameters)], (rows) => {
      slowPanel.note.textContent = "Drag on a timeline, or add a filter, to choose each side.";
      showSlowdowns(slowTable, rows, measure);
    });
    graphPanel.load([question("flamegraph-diff", parameters), base.costQuestion, other.costQuestion], (rows, [before], [after]) => {
      const { scales, format, lack } = scaling([before, after], measure);
      const frames = keptTree([rows, ...scales], () => treeOfRows(rows, scales));

      download = () => graphPanel.download("diff-svg", `${context.service || "all"}-${context.type}-diff.svg`,
        { ...parameters, base_scale: String(scales[0] && scales[1] ? scales[0] / scales[1] : 1) });
      graphPanel.note.textContent = lack ?? `${format(frames[0].base)} → ${format(frames[0].other)} ${growth(frames[0].base, frames[0].other)}`;
      graph.show(frames, {
        colour: changeColour,
        figure: (frame) => growth(frame.base, frame.other),
        details: (frame) => [["baseline", format(frame.base)], ["comparison", format(frame.other)],
          ["change", signed(change(frame.base, frame.other), format), growth(frame.base, frame.other)]],
      });
    });
    tablePanel.load([question("top-diff", parameters), base.costQuestion, other.costQuestion],
      (rows, [before], [after]) => showChanges(table, rows, scaling([before, after], measure), before?.total ?? 0));
  }

  const element = html("div", { className: "compare" }, html("div", { className: "sides" }, ...sides.map(({ panel }) => panel.element)),
    slowPanel.element, html("div", { className: "beside" }, graphPanel.element, tablePanel.element));
  return { element, panels: [...sides.map(({ panel }) => panel), slowPanel, graphPanel, tablePanel], show };
}
