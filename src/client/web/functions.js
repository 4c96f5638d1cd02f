// One profile as a flame graph, beside the table of its functions.
import { matcher } from "../../format/svg/frames.js";
import { question, selection } from "./api.js";
import { html } from "./dom.js";
import { FlameGraph } from "./flame.js";
import { amount, counted } from "./format.js";
import { Panel } from "./panel.js";
import { SearchBox, amountColumn, downloadButtons, fileName, granularity, isOwn, lastResult, nameColumn, plainLook } from "./parts.js";
import { get } from "./state.js";
import { Table } from "./table.js";
import { treeOfRows } from "./tree.js";

const FORMATS = [["pprof", "pprof", ".pb.gz"], ["SVG", "svg", ".svg"], ["speedscope", "speedscope", ".speedscope.json"]];

export class Functions {
  #search = new SearchBox();
  #tablePanel = new Panel("Functions");
  #table = new Table("functions", "Self");
  /** @type {ReturnType<typeof lastResult<import("./tree.js").Frame[]>>} */
  #keptTree = lastResult();
  /** @type {(format: string, ending: string) => void} */
  #download = () => {};

  /** @param {boolean} isOfStore and not of a file */
  constructor(isOfStore = true) {
    this.isOfStore = isOfStore;
    this.graph = new FlameGraph("zoom", { isOfStore });
    this.graphPanel = new Panel("Flame graph", this.#search.element, isOfStore && downloadButtons(FORMATS, (...what) => this.#download(...what)));
    this.graphPanel.body.append(this.graph.element);
    this.#tablePanel.body.append(this.#table.element);
    this.element = html("div", { className: "beside" }, this.graphPanel.element, this.#tablePanel.element);
  }

  /**
   * @param {import("./parts.js").Context} context
   * @param {string} selector
   * @param {import("./state.js").Range} range
   */
  showSelection(context, selector, range) {
    const parameters = { ...selection(selector, range), ...context.measured };

    this.#download = (format, ending) => this.graphPanel.download(format, fileName(context, ending), { ...parameters, ...granularity() });
    this.show(context.measure, question(isOwn() ? "own-flamegraph" : "flamegraph", parameters), question("top", { ...parameters, ...granularity() }));
  }

  /**
   * @param {import("./api.js").Measure} measure
   * @param {import("./api.js").Question<"flamegraph" | "own-flamegraph" | "file-flamegraph">} graphQuestion
   * @param {import("./api.js").Question<"top" | "file-top">} topQuestion
   */
  show(measure, graphQuestion, topQuestion) {
    this.#search.show();
    this.graphPanel.load([graphQuestion], (rows) => {
      const frames = this.#keptTree([rows], () => treeOfRows(rows));

      this.graphPanel.note.textContent = `${amount(frames[0].value, measure)} ${measure.is_gauge ? "on average" : "in all"}`;
      this.graph.show(frames, plainLook(measure, frames[0].value));
    });
    this.#tablePanel.load([topQuestion], (rows) => {
      const isMatch = matcher(get("search") ?? "");
      const found = rows.filter(({ name }) => isMatch(name));

      this.#tablePanel.note.textContent = (found.length < rows.length ? `${found.length.toLocaleString("en")} of ` : "") + counted(rows.length, "function");
      this.#table.show([
        nameColumn("Function", (row) => row.name, this.isOfStore),
        amountColumn("Self", (row) => row.flat, measure, (row) => row.flat_pct / 100),
        amountColumn("Total", (row) => row.cum, measure, (row) => row.cum_pct / 100),
      ], found, rows.length > 0 ? "No function matches the search." : "No samples.");
    });
  }
}
