// Two ranges or two selectors: what changed by more than noise, and the two trees as one.
import { ask, question } from "./api.js";
import { Difference, SCALES, scaling } from "./difference.js";
import { html } from "./dom.js";
import { cost, growth, percent, signed } from "./format.js";
import { Panel } from "./panel.js";
import { downloadButtons, fileName, granularity, isOwn } from "./parts.js";
import { isQuiet } from "./refresh.js";
import { Sides, bothSelections } from "./sides.js";
import { functionLink, get } from "./state.js";
import { Table, gauge } from "./table.js";

/** @typedef {import("./api.js").Change} Change */

/** pprof_changes needs so many on each side. */
const LEAST_PROFILES = 3;

/** @param {Change} row whether it is the whole, or the user's own function */
export const isOwnChange = ({ name, called_from }) => name === null || name === called_from;

/**
 * @param {Table} table
 * @param {Change[]} rows
 * @param {import("./api.js").Measure} measure
 * @param {string} ifEmpty
 */
function showChanges(table, rows, measure, ifEmpty) {
  table.show([
    { title: "Function", className: "text", key: (row) => row.name ?? "", cell: (row) => (row.name === null ? html("b", {}, "The whole") : functionLink(row.name)) },
    { title: "Called from", className: "text minor", key: (row) => row.called_from ?? "", cell: (row) => !isOwnChange(row) && row.called_from && functionLink(row.called_from) },
    { title: "Baseline", className: "minor", key: (row) => row.base_cost, cell: (row) => cost(row.base_cost, row.unit, measure) },
    { title: "Comparison", className: "minor", key: (row) => row.other_cost, cell: (row) => cost(row.other_cost, row.unit, measure) },
    { title: "Growth", key: (row) => row.other_cost / row.base_cost, cell: (row) => growth(row.base_cost, row.other_cost) },
    { title: "Adds to the whole", key: (row) => Math.abs(Number(row.change_pct)), cell: ({ change_pct }) => (change_pct === "Infinity" ? "—"
      : gauge(signed(change_pct / 100, percent), "", change_pct / 100, change_pct > 0 ? "worse" : "better")) },
  ], rows, ifEmpty);
}

/** @returns {import("./parts.js").View} */
export function compare() {
  const sides = new Sides();
  const changesPanel = new Panel("Changes");
  const changesTable = new Table("findings", "Adds to the whole", 5);
  const difference = new Difference(true, downloadButtons([["SVG"]], () => download()));
  let download = () => {};
  /** @type {import("./difference.js").Changed} */
  let changed;
  let judged = "";

  changesPanel.body.append(changesTable.element);

  /**
   * @param {import("./parts.js").Context} context
   * @param {import("./sides.js").Chosen[]} chosen
   */
  function showSides(context, chosen) {
    const { measure, measured } = context;
    const parameters = { ...bothSelections(chosen), ...measured };
    const [baseCost, otherCost] = chosen.map(({ costQuestion }) => costQuestion);
    const changesQuestion = question("changes", parameters);
    // The test is of costs, so it says nothing of totals.
    const judgement = () => (get("scale") === "total" ? undefined : changed);

    function showDifference() {
      difference.graphPanel.load([question(isOwn() ? "own-flamegraph-diff" : "flamegraph-diff", parameters), baseCost, otherCost],
        (rows, [base], [other]) => difference.showGraph(rows, scaling([base, other], measure), judgement()));
      difference.tablePanel.load([question("top-diff", { ...parameters, ...granularity() }), baseCost, otherCost],
        (rows, [base], [other]) => difference.showTable(rows, scaling([base, other], measure), judgement()));
    }

    download = () => difference.graphPanel.download("diff-svg", fileName(context, "-diff.svg"), async () => {
      const costs = await Promise.all([baseCost, otherCost].map(async (asked) => /** @type {import("./api.js").Cost} */ ((await ask(asked)).rows[0])));
      const { scales: [base, other] } = scaling(costs, measure);

      return { ...parameters, ...granularity(), base_scale: String(base && other ? base / other : 1) };
    });
    if (judged !== changesQuestion.url && !isQuiet) changed = new Set();
    judged = changesQuestion.url;
    difference.showControls(SCALES);
    let isDrawn = false;
    changesPanel.load([changesQuestion, baseCost, otherCost], (rows, [base], [other]) => {
      const canTell = Math.min(base?.profiles ?? 0, other?.profiles ?? 0) >= LEAST_PROFILES && base.cost_unit === other.cost_unit;

      changed = canTell ? new Set(rows.map(({ name }) => name ?? "")) : undefined;
      changesPanel.note.textContent = "Drag on a timeline, or add a filter, to choose each side.";
      showChanges(changesTable, isOwn() ? rows.filter(isOwnChange) : rows, measure,
        canTell ? "Nothing changed by more than chance explains." : "A change can be told from chance only with three profiles on each side, measured alike.");
      showDifference();
      isDrawn = true;
    });
    if (!isDrawn) showDifference();
  }

  return {
    element: html("div", { className: "compare" }, sides.element, changesPanel.element, difference.element),
    show: (context) => sides.show(context, {}, (chosen) => showSides(context, chosen)),
  };
}
