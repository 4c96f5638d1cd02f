// Turns the address into a view, again whenever it changes.
import { forgetAnswers, question, selection } from "./api.js";
import { compare } from "./compare.js";
import { fill, hideTooltip, html } from "./dom.js";
import { explore } from "./explore.js";
import { oneFunction } from "./function.js";
import { badRange, nothingInRange, welcome } from "./notices.js";
import { overview } from "./overview.js";
import { Panel } from "./panel.js";
import { get, parseTime, selectorOf, timeFault } from "./state.js";
import { Toolbar, USUAL_AGE } from "./toolbar.js";

const USUAL_TYPE = "process_cpu";

const views = new Map([["overview", overview()], ["explore", explore()], ["function", oneFunction()], ["compare", compare()]]);
const toolbar = new Toolbar(refresh);

// These two have no box of their own: they show the waiting and the failure of the pickers.
const catalog = new Panel("Services");
const measures = new Panel("Measures");

/** "Now" stands still until the range is picked again or refreshed, so that all panels agree. */
let now = 0;
let pickedRange = "";

function refresh() {
  pickedRange = "";
  render();
}

function currentRange() {
  if (pickedRange !== `${get("since")} ${get("until")}`) {
    if (pickedRange === "" || get("until") === null) forgetAnswers();
    pickedRange = `${get("since")} ${get("until")}`;
    now = Math.ceil(Date.now() / 1000) * 1000;
  }
  const until = parseTime(get("until"), now) ?? now;
  const since = parseTime(get("since"), now) ?? Number(parseTime(USUAL_AGE, until));

  return { since, until };
}

/** @param {HTMLElement} element */
function display(element) {
  for (const view of views.values()) {
    if (view.element !== element) view.panels.forEach((panel) => panel.cancel());
  }
  if (measures.body.firstChild === element) return;
  hideTooltip();
  fill(measures.body, element);
}

/** @param {HTMLElement} notice in the place of the measures too, with their waiting or failure */
function displayInstead(notice) {
  measures.load([], () => display(notice));
}

/**
 * @param {import("./parts.js").View} view
 * @param {Omit<import("./parts.js").Context, "measure" | "measured">} context
 */
function showWithMeasure(view, context) {
  const selector = selectorOf(context.type, context.service, []);

  measures.load([question("sample-types", selection(selector, context.range)), question("newest")], (rows, [newest]) => {
    /** @param {import("./api.js").Measure} row with its unit, where that alone tells it from another */
    const nameOf = (row) => row.sample_type + (rows.some((other) => other !== row && other.sample_type === row.sample_type) ? `:${row.unit}` : "");
    const measure = rows.find((row) => nameOf(row) === get("measure")) ?? rows.find((row) => row.is_default);

    toolbar.showMeasures(rows.map(nameOf), measure && nameOf(measure));
    if (!measure) return display(nothingInRange(selector, context.range, newest.milliseconds));
    display(view.element);
    view.show({ ...context, measure, measured: { sample_type: nameOf(measure) } });
  });
}

function render() {
  const name = views.has(get("view") ?? "") ? String(get("view")) : "overview";
  const service = name === "overview" ? null : get("service");
  const range = currentRange();
  const fault = timeFault(range);

  document.title = [name === "function" ? get("function") : name === "compare" && "Compare", service, "pgpprof"].filter(Boolean).join(" · ");
  toolbar.showPlace(name, range);
  catalog.load([question("services")], (services) => {
    // A service may be a label on samples, which the view does not know.
    const own = services.filter((row) => (row.service_name ?? "") === service);
    const types = [...new Set((own.length > 0 ? own : services).map((row) => row.type))].sort();
    const type = get("type") ?? (types.includes(USUAL_TYPE) ? USUAL_TYPE : (types[0] ?? ""));

    toolbar.showCatalog(services.map((row) => row.service_name), service, types, type);
    if (fault) displayInstead(badRange(fault));
    else if (services.length === 0) displayInstead(welcome());
    else showWithMeasure(/** @type {import("./parts.js").View} */ (views.get(name)), { services, service, type, range });
  });
}

for (const panel of [catalog, measures]) Object.assign(panel.element, { className: "frame", ariaLabel: null });
catalog.body.append(measures.element);
document.body.append(toolbar.element, html("main", {}, catalog.element));
addEventListener("popstate", render);
addEventListener("keydown", (event) => {
  const search = /** @type {HTMLElement | null} */ (document.querySelector("input[type=search]"));

  if (event.key !== "/" || !search || event.target instanceof HTMLInputElement) return;
  event.preventDefault();
  search.focus();
});
render();
