// One function: its cost over time, its lines, and its callers and callees. From a comparison, on both sides.
import { question, selection } from "./api.js";
import { CostTimeline } from "./cost_timeline.js";
import { changeLook, changeNote, scaling } from "./difference.js";
import { fill, html } from "./dom.js";
import { Filters } from "./filters.js";
import { FlameGraph } from "./flame.js";
import { amount, growth, percent } from "./format.js";
import { Panel } from "./panel.js";
import { amountColumn, isOwn, lastResult, nameColumn, plainLook } from "./parts.js";
import { Sides, bothSelections } from "./sides.js";
import { Source } from "./source.js";
import { NO_FOCUS, get, getAll, isComparing, labelMatcher, link, selectorOf } from "./state.js";
import { Table, gauge } from "./table.js";
import { sandwich, treeOfRows } from "./tree.js";

/** @typedef {import("./parts.js").Context} Context */

/** A line that changed by less of the costliest one has no colour. */
const LEAST_CHANGE = 0.01;

const LINE_COSTS = /** @type {const} */ ([["Self", "flat"], ["Total", "cum"]]);

/**
 * Only the samples that have the function are asked for, so its trees have all the nodes to themselves.
 * @param {Context} context
 * @param {"where" | "base_where"} key
 * @param {string} name
 */
const selectorWith = ({ type, service }, key, name) => selectorOf(type, service, [...getAll(key), labelMatcher("__function__", "=", name)]);

/** @returns {import("./parts.js").View} */
export function oneFunction() {
  const back = html("span");
  const heading = html("h2");
  const filters = new Filters("where");
  const timeline = new CostTimeline("Cost over time", filters);
  const alone = html("div", {}, filters.element, timeline.panel.element);
  const sides = new Sides();
  const top = html("div");
  const graphPanel = new Panel("Call paths");
  const graphs = { callers: new FlameGraph("callers", { growsUp: true }), callees: new FlameGraph("callees") };
  const source = new Source();
  const callsPanel = new Panel("Callers and callees");
  const calls = { callers: new Table("callers", "Cost"), callees: new Table("callees", "Cost") };
  const lists = html("div");
  /** @type {ReturnType<typeof lastResult<ReturnType<typeof sandwich>>>} */
  const keptTrees = lastResult();

  graphPanel.body.append(html("h3", {}, "Callers"), graphs.callers.element, html("h3", {}, "Callees"), graphs.callees.element);
  callsPanel.body.append(calls.callers.element, calls.callees.element);

  /**
   * @param {import("./api.js").Edge[]} rows
   * @param {string} name
   * @param {number} cum
   * @param {import("./api.js").Measure} measure
   */
  function showCalls(rows, name, cum, measure) {
    /** @type {import("./table.js").Column<import("./api.js").Edge>} */
    const cost = amountColumn("Cost", (row) => row.value, measure, (row) => row.value / cum);
    const [callers, callees] = [rows.filter(({ callee }) => callee === name), rows.filter(({ caller }) => caller === name)];
    const isFolded = isOwn() && rows.length === 0;
    const isRecursive = [callers, callees].some((edges) => edges.reduce((sum, { value }) => sum + value, 0) > 1.001 * cum);

    callsPanel.note.textContent = isRecursive ? "It is recursive, so a sample counts for each of its calls, and these add up to over 100%." : "";
    calls.callers.show([nameColumn("Called by", (row) => row.caller), cost], callers, cum === 0 ? "No samples." : isFolded ? "It is folded into your code." : "Nothing calls it.");
    calls.callees.show([nameColumn("Calls", (row) => row.callee), cost], callees, cum === 0 || isFolded ? "" : `It calls nothing${isOwn() ? " of yours" : ""}.`);
  }

  /**
   * @param {Context} context
   * @param {string} name
   */
  function showAlone(context, name) {
    const { measure, measured, range } = context;
    const selector = filters.show(context, range);
    const parameters = { ...selection(selectorWith(context, "where", name), range), ...measured };
    const named = { ...parameters, function: name };
    const graph = question(isOwn() ? "own-flamegraph" : "flamegraph", parameters, { isMuted: true });
    const lines = question("lines", named, { isMuted: true });

    timeline.show(context, selector, { function: name });
    graphPanel.load([graph, question("cost", { ...selection(selector, range), ...measured })], (rows, [whole]) => {
      const trees = keptTrees([rows, name], () => sandwich(treeOfRows(rows), name));
      const [cum, total] = [rows[0]?.value ?? 0, whole?.total || 1];
      const undrawn = 1 - trees.callees[0].value / cum;

      graphPanel.note.textContent = `total ${amount(cum, measure)} (${percent(cum / total)})`
        + (undrawn > 0.005 ? ` · ${percent(undrawn)} of it is ${isOwn() ? "folded into your code" : "in frames too small to draw"}` : "");
      graphs.callers.show(trees.callers, plainLook(measure, total, false));
      graphs.callees.show(trees.callees, plainLook(measure, total));
    });
    // A line's own cost has no library folded into it.
    source.panel.load([lines, graph], (rows, [root]) => source.show([rows], named, LINE_COSTS.slice(isOwn() ? 1 : 0).map(([title, kind]) => ({
      title, cell: ([row]) => row && row[kind] !== 0 && gauge(amount(row[kind], measure), percent(row[kind] / root.value), row[kind] / root.value),
    }))));
    callsPanel.load([question(isOwn() ? "own-edges" : "edges", named, { isMuted: true }), graph], (rows, [root]) => showCalls(rows, name, root?.value ?? 0, measure));
  }

  /**
   * @param {Context} context
   * @param {string} name
   * @param {import("./sides.js").Chosen[]} chosen
   */
  function showCompared(context, name, chosen) {
    const { measure, measured } = context;
    const own = chosen.map((side, index) => ({ ...side, selector: selectorWith(context, index === 0 ? "base_where" : "where", name) }));
    const named = own.map(({ selector, range }) => ({ ...selection(selector, range), ...measured, function: name }));
    const [baseCost, otherCost] = chosen.map(({ costQuestion }) => costQuestion);
    const graph = question(isOwn() ? "own-flamegraph-diff" : "flamegraph-diff", { ...bothSelections(own), ...measured }, { isMuted: true });

    graphPanel.load([graph, baseCost, otherCost], (rows, [base], [other]) => {
      const scaled = scaling([base, other], measure);
      const trees = keptTrees([rows, name, ...scaled.scales], () => sandwich(treeOfRows(rows, scaled.scales), name));

      graphPanel.note.textContent = changeNote(trees.callees[0], scaled);
      // Only a change of some size has a colour.
      for (const kind of /** @type {const} */ (["callers", "callees"])) graphs[kind].show(trees[kind], changeLook(trees[kind], new Set([""]), scaled.format));
    });
    source.panel.load([question("lines", named[0], { isMuted: true }), question("lines", named[1], { isMuted: true }), baseCost, otherCost], (before, after, [base], [other]) => {
      const { scales, format } = scaling([base, other], measure);
      /** @param {(import("./source.js").Line | undefined)[]} rows */
      const costsOf = (rows) => rows.map((row, side) => (row?.cum ?? 0) * scales[side]);
      const largest = Math.max(...[before, after].map((rows, side) => rows.reduce((most, { cum }) => Math.max(most, cum * scales[side]), 0)));

      source.show([before, after], named[after.length > 0 ? 1 : 0], [
        { title: "Comparison", cell: (rows) => format(costsOf(rows)[1]) },
        { title: "Change", cell: (rows) => {
          const [from, to] = costsOf(rows);
          const tone = Math.abs(to - from) < LEAST_CHANGE * largest ? "same" : to > from ? "worse" : "better";

          return Object.assign(gauge(growth(from, to), "", (to - from) / largest, tone), { title: `${format(from)} → ${format(to)}` });
        } },
      ]);
    });
  }

  /** @param {Context} context */
  function show(context) {
    const name = get("function") ?? "";
    const shown = isComparing() ? sides.element : alone;

    if (heading.textContent !== name) heading.textContent = name;
    if (top.firstChild !== shown) {
      fill(top, shown);
      fill(lists, source.panel.element, !isComparing() && callsPanel.element);
      fill(back, link({ view: isComparing() ? "compare" : "explore", function: null, compared: null, ...NO_FOCUS }, isComparing() ? "← The comparison" : "← All functions"));
      Panel.cancelHidden();
    }
    if (isComparing()) sides.show(context, { function: name }, (chosen) => showCompared(context, name, chosen));
    else showAlone(context, name);
  }

  const element = html("div", { className: "function" }, html("div", { className: "title" }, back, heading), top,
    html("div", { className: "halves" }, lists, graphPanel.element));
  return { element, show };
}
