// One selection: its timeline, its flame graph and its functions.
import { matcher } from "../../format/svg/frames.js";
import { question, selection } from "./api.js";
import { fill, html } from "./dom.js";
import { Filters } from "./filters.js";
import { FlameGraph } from "./flame.js";
import { amount, counted } from "./format.js";
import { History } from "./history.js";
import { Panel } from "./panel.js";
import { SearchBox, amountColumn, downloadButtons, lastResult, plainLook } from "./parts.js";
import { functionLink, get, getAll, selectorOf } from "./state.js";
import { Table } from "./table.js";
import { treeOfRows } from "./tree.js";

const FORMATS = [["pprof", "pprof", "pb.gz"], ["SVG", "svg", "svg"], ["speedscope", "speedscope", "speedscope.json"]];

/** @returns {import("./parts.js").View} */
export function explore() {
  const filters = new Filters("where");
  const history = new History("Timeline", filters);
  const search = new SearchBox();
  const downloads = html("span");
  const graphPanel = new Panel("Flame graph", search.element, downloads);
  const graph = new FlameGraph("zoom");
  const tablePanel = new Panel("Functions");
  const table = new Table("functions", "Self");
  /** @type {ReturnType<typeof lastResult<import("./tree.js").Frame[]>>} */
  const keptTree = lastResult();
  /** @type {(format: string, ending: string) => void} */
  let download = () => {};

  graphPanel.body.append(graph.element);
  tablePanel.body.append(table.element);
  fill(downloads, downloadButtons(FORMATS, (format, ending) => download(format, ending)));

  /** @param {import("./parts.js").Context} context */
  function show(context) {
    const { service, type, measure, measured, range } = context;
    const selector = selectorOf(type, service, getAll("where"));
    const parameters = { ...selection(selector, range), ...measured };

    download = (format, ending) => graphPanel.download(format, `${service || "all"}-${type}.${ending}`, parameters);
    filters.show(selectorOf(type, service, []), range);
    history.show(context, selector);
    search.show();
    graphPanel.load([question("flamegraph", parameters)], (rows) => {
      graphPanel.note.textContent = `${amount(rows[0].value, measure)} ${measure.is_gauge ? "on average" : "in all"}`;
      graph.show(keptTree([rows], () => treeOfRows(rows)), plainLook(measure, rows[0].value));
    });
    tablePanel.load([question("top", parameters)], (rows) => {
      const isMatch = matcher(get("search") ?? "");
      const found = rows.filter(({ name }) => isMatch(name));

      tablePanel.note.textContent = found.length < rows.length ? `${found.length} of ${rows.length}` : counted(rows.length, "function");
      table.show([
        { title: "Function", className: "text", key: (row) => row.name, cell: (row) => functionLink(row.name) },
        amountColumn("Self", (row) => row.flat, measure, (row) => row.flat_pct / 100),
        amountColumn("Total", (row) => row.cum, measure, (row) => row.cum_pct / 100),
      ], found, rows.length > 0 ? "No function matches the search." : "No samples.");
    });
  }

  const element = html("div", {}, filters.element, history.panel.element,
    html("div", { className: "beside" }, graphPanel.element, tablePanel.element));
  return { element, panels: [history.panel, graphPanel, tablePanel], show };
}
