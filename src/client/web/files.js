// Files that are dropped on the page: one to look at, or two to compare. The database reads them, and keeps nothing.
import { question } from "./api.js";
import { Difference, SCALES, changeNote, scaling } from "./difference.js";
import { button, fill, html, labelled, setOptions } from "./dom.js";
import { amount } from "./format.js";
import { Functions } from "./functions.js";
import { Panel } from "./panel.js";
import { granularity } from "./parts.js";
import { NO_FOCUS, get, go } from "./state.js";

/** @typedef {import("./api.js").Rows["file-sample-types"]} Kind */

/** @param {Kind} kind */
const nameOf = ({ type, sample_type, unit }) => `${type} ${sample_type}:${unit}`;

/**
 * @param {Kind} kind
 * @returns {import("./api.js").Measure}
 */
function measureOf({ sample_type, unit }) {
  const time = ["nanosecond", "microsecond", "millisecond", "second"].indexOf(unit.replace(/s$/, ""));

  return { sample_type, unit, base_unit: time < 0 ? unit : "nanoseconds", base_factor: 1000 ** Math.max(0, time), is_gauge: false, is_default: false };
}

export function files() {
  /** @type {File[]} the baseline first */
  let chosen = [];
  let drops = 0;
  const picker = html("input", { type: "file", multiple: true, hidden: true, onchange: () => take([...(picker.files ?? [])]) });
  const names = html("span", { className: "name" });
  const swap = button("Swap", () => take([chosen[1], chosen[0]]));
  const kinds = html("select", { onchange: () => go({ measure: kinds.value }) });
  const kindField = labelled("Measure", kinds);
  const invitation = html("div", { className: "notice drop" }, html("h2", {}, "Drop a profile here, or two to compare them"),
    html("p", {}, "pprof, JFR, perf script, folded stacks, speedscope, Chrome's and more. Nothing is stored."));
  const frame = Panel.frame();
  const one = new Functions(false);
  const two = new Difference(false);
  const element = html("div", { className: "files" },
    html("div", { className: "filters" }, picker, button("Choose files…", () => picker.click(), { className: "primary" }), names, swap, kindField), frame.element);

  /** @param {File[]} taken */
  function take(taken) {
    if (taken.length === 0) return;
    chosen = taken;
    drops++;
    picker.value = "";
    go({ view: "files", measure: null, ...NO_FOCUS });
  }

  /**
   * @param {import("./api.js").Measure} measure
   * @param {import("./api.js").Parameters} parameters
   * @param {Blob} body
   */
  function showDifference(measure, parameters, body) {
    const scale = two.showControls(SCALES.slice(1).reverse());
    const graph = question("file-flamegraph-diff", parameters, { body });
    /** @param {import("./api.js").FlameRow[]} rows */
    const scalingOf = ([root]) => scaling([root?.value, root?.valueRight].map((total) => ({ total: total ?? 0, cost: 0, cost_unit: "", profiles: 1 })), measure, scale);

    two.graphPanel.load([graph], (rows) => {
      const [base, other] = [rows[0]?.value ?? 0, rows[0]?.valueRight ?? 0];

      two.showGraph(rows, scalingOf(rows), undefined);
      two.graphPanel.note.textContent = changeNote({ base, other }, { scales: [1, 1], format: (value) => amount(value, measure) });
    });
    two.tablePanel.load([question("file-top-diff", parameters, { body }), graph], (rows, frames) => two.showTable(rows, scalingOf(frames), undefined));
  }

  /** @param {HTMLElement} shown */
  function display(shown) {
    if (frame.body.firstChild !== shown) fill(frame.body, shown);
    Panel.cancelHidden();
  }

  function show() {
    const [base, other] = chosen.length === 2 ? chosen : [undefined, chosen[0]];
    /** @param {File} file */
    const kindsOf = (file) => question("file-sample-types", { drop: `${drops}.${chosen.indexOf(file)}`, name: file.name }, { body: file });

    names.textContent = chosen.length > 2 ? "Give one file, or two." : chosen.map(({ name }) => name).join(" → ");
    swap.hidden = base === undefined;
    kindField.hidden = other === undefined || chosen.length > 2;
    if (kindField.hidden) return frame.load([], () => display(invitation));
    frame.load(chosen.map(kindsOf), (...lists) => {
      const shared = lists[lists.length - 1].filter((kind) => lists[0].some((own) => nameOf(own) === nameOf(kind)));
      const kind = shared.find((row) => nameOf(row) === get("measure")) ?? shared.find((row) => row.is_default) ?? shared[0];

      setOptions(kinds, shared.map((row) => [nameOf(row), `${row.type}: ${row.sample_type}`]), kind ? nameOf(kind) : "");
      if (!kind) return display(html("p", { className: "problem", role: "alert" }, base ? "The two files have no measure in common." : "The file has no samples."));
      const parameters = { drop: String(drops), name: other.name, type: kind.type, sample_type: `${kind.sample_type}:${kind.unit}`, ...granularity() };

      display(base ? two.element : one.element);
      if (base) showDifference(measureOf(kind), { ...parameters, base_name: base.name, base_size: String(base.size) }, new Blob(chosen));
      else one.show(measureOf(kind), question("file-flamegraph", parameters, { body: other }), question("file-top", parameters, { body: other }));
    });
  }

  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    take([...event.dataTransfer.files].sort((a, b) => a.lastModified - b.lastModified || a.name.localeCompare(b.name)));
  });
  return { element, show };
}
