// Two profiles as one flame graph, beside the table of their functions' changes.
import { matcher } from "../../format/svg/frames.js";
import { SAME, changeColour, changeLegend } from "./colours.js";
import { html, labelled, setOptions } from "./dom.js";
import { FlameGraph } from "./flame.js";
import { amount, change, cost, growth, percent, signed } from "./format.js";
import { Panel } from "./panel.js";
import { SearchBox, lastResult, nameColumn } from "./parts.js";
import { get, go } from "./state.js";
import { Table, gauge } from "./table.js";
import { treeOfRows } from "./tree.js";

/**
 * @typedef {import("./api.js").TopDiffRow} Row
 * @typedef {{scales: number[], format: (value: number) => string, lack?: string}} Scaling
 * @typedef {Set<string> | undefined} Changed the functions that changed by more than noise, "" for the whole; undefined if that is not known
 */

export const SCALES = [["cost", "cost for one replica"], ["total", "totals"], ["share", "shares"]];

/** As pprof_changes has it by default. */
const LEAST_CHANGE = 0.01;

/**
 * What makes the two sides' values comparable, and how to write the result.
 * @param {(import("./api.js").Cost | undefined)[]} sides
 * @param {import("./api.js").Measure} measure
 * @returns {Scaling}
 */
export function scaling([base, other], measure, scale = get("scale")) {
  // A side that was not measured did not cost 0.
  if (!base || !other) return { scales: [0, 0], format: String, lack: `The ${base ? "comparison" : "baseline"} has no profiles.` };
  const sides = [base, other];

  if (scale === "total") return { scales: [1, 1], format: (value) => amount(value, measure) };
  if (scale === "share") return { scales: sides.map(({ total }) => total && 1 / total), format: percent };
  // Only one side says how long it was profiled.
  if (base.cost_unit !== other.cost_unit) return { scales: sides.map(({ profiles }) => 1 / profiles), format: (value) => `${amount(value, measure)}/profile` };
  return { scales: sides.map((side) => side.total && side.cost / side.total), format: (value) => cost(value, base.cost_unit, measure) };
}

/**
 * Noise has no colour. A frame has one if its change is of some size, or if it lies under a function that changed.
 * @param {import("./tree.js").Frame[]} frames
 * @param {Changed} changed
 * @param {(value: number) => string} format
 * @returns {import("./flame.js").Look}
 */
export function changeLook(frames, changed, format) {
  /** @type {boolean[]} */
  const isUnder = [];
  /** @param {import("./tree.js").Frame} frame */
  const counts = ({ index, base, other }) => !changed || isUnder[index] || (changed.size > 0 && Math.abs(other - base) >= LEAST_CHANGE * frames[0].base);

  for (const { name, parent } of frames) isUnder.push(parent >= 0 && (isUnder[parent] || changed?.has(name) === true));
  return {
    colour: (frame) => (counts(frame) ? changeColour(frame) : SAME),
    figure: (frame) => (counts(frame) ? growth(frame.base, frame.other) : ""),
    details: (frame) => [["baseline", format(frame.base)], ["comparison", format(frame.other)],
      ["change", signed(change(frame.base, frame.other), format), growth(frame.base, frame.other)]],
  };
}

/** @param {{base: number, other: number}} whole */
export const changeNote = ({ base, other }, /** @type {Scaling} */ { format, lack }) => lack ?? `${format(base)} → ${format(other)} ${growth(base, other)}`;

export class Difference {
  #search = new SearchBox();
  #scale = html("select", { onchange: () => go({ scale: this.#scale.value }) });
  tablePanel = new Panel("Change by function");
  #table = new Table("changes", "Self");
  /** @type {ReturnType<typeof lastResult<import("./tree.js").Frame[]>>} */
  #keptTree = lastResult();

  /**
   * @param {boolean} isOfStore and not of two files
   * @param {import("./dom.js").Child[]} controls
   */
  constructor(isOfStore, ...controls) {
    this.isOfStore = isOfStore;
    this.graph = new FlameGraph("zoom", { isOfStore });
    this.graphPanel = new Panel("Difference", labelled("Compare", this.#scale), this.#search.element, ...controls);
    this.graphPanel.body.append(changeLegend(), this.graph.element);
    this.tablePanel.body.append(this.#table.element);
    this.element = html("div", { className: "beside" }, this.graphPanel.element, this.tablePanel.element);
  }

  /** @param {string[][]} scales the first is the usual one */
  showControls(scales) {
    const chosen = scales.find(([name]) => name === get("scale")) ?? scales[0];

    this.#search.show();
    setOptions(this.#scale, scales, chosen[0]);
    return chosen[0];
  }

  /**
   * @param {import("./api.js").FlameRow[]} rows
   * @param {Scaling} scaling
   * @param {Changed} changed
   */
  showGraph(rows, scaling, changed) {
    const frames = this.#keptTree([rows, ...scaling.scales], () => treeOfRows(rows, scaling.scales));

    this.graphPanel.note.textContent = changeNote(frames[0], scaling);
    this.graph.show(frames, changeLook(frames, changed, scaling.format));
  }

  /**
   * @param {Row[]} rows
   * @param {Scaling} scaling
   * @param {Changed} changed
   */
  showTable(rows, { scales: [baseScale, otherScale], format, lack }, changed) {
    const isMatch = matcher(get("search") ?? "");
    const whole = baseScale * rows.reduce((sum, row) => sum + row.base_flat, 0);
    /**
     * @param {string} title
     * @param {"flat" | "cum"} kind
     * @returns {import("./table.js").Column<Row>}
     */
    const column = (title, kind) => {
      /** @param {Row} row */
      const key = (row) => change(row[`base_${kind}`] * baseScale, row[`other_${kind}`] * otherScale);
      const largest = rows.reduce((most, row) => Math.max(most, Math.abs(key(row))), 0);

      return { title, key, cell: (row) => {
        const [before, after] = [row[`base_${kind}`] * baseScale, row[`other_${kind}`] * otherScale];
        const figure = whole > 0 ? signed(key(row) / whole, percent) : signed(key(row), format);
        const tone = changed?.size === 0 ? "same" : key(row) > 0 ? "worse" : "better";

        return Object.assign(gauge(figure, growth(before, after), key(row) / largest, `wide ${tone}`), { title: `${format(before)} → ${format(after)}` });
      } };
    };

    this.tablePanel.note.textContent = "of the whole, and of itself";
    this.#table.show([nameColumn("Function", (row) => row.name, this.isOfStore), column("Self", "flat"), column("Total", "cum")],
      rows.filter(({ name }) => !lack && isMatch(name)), lack ?? "No function matches.");
  }
}
