// Turns the address into a view, again whenever it changes.
import { question, selection } from "./api.js";
import { compare } from "./compare.js";
import { button, fill, hideTooltip, html } from "./dom.js";
import { explore } from "./explore.js";
import { files } from "./files.js";
import { oneFunction } from "./function.js";
import { labels } from "./labels.js";
import { badRange, lackOfAccess, nothingInRange, welcome } from "./notices.js";
import { overview } from "./overview.js";
import { Panel } from "./panel.js";
import { currentRange, keepFresh, renew } from "./refresh.js";
import { spans } from "./spans.js";
import { get, selectorOf, timeFault } from "./state.js";
import { Toolbar } from "./toolbar.js";

/** @typedef {import("./parts.js").Context} Context */

const USUAL_TYPE = "process_cpu";

const views = new Map([["overview", overview()], ["explore", explore()], ["labels", labels()], ["spans", spans()],
  ["function", oneFunction()], ["compare", compare()]]);
const dropped = files();
const toolbar = new Toolbar(refresh);
const outage = html("div", { className: "problem", role: "alert", hidden: true });

// Each needs the answer of the one around it.
const [gate, catalog, measures] = [Panel.frame(), Panel.frame(), Panel.frame()];
const absence = Panel.frame();
const main = html("main", { tabIndex: -1 }, outage, gate.element);

function refresh() {
  renew();
  render();
}

/**
 * @param {Panel} frame
 * @param {HTMLElement} element
 */
function display(frame, element) {
  if (frame.body.firstChild === element) return;
  const hadFocus = frame.body.contains(document.activeElement);

  hideTooltip();
  fill(frame.body, element);
  Panel.cancelHidden();
  if (hadFocus) main.focus({ preventScroll: true });
}

/**
 * The usual type if it is arriving, or else one that is.
 * @param {import("./api.js").Service[]} rows
 * @param {number} since
 */
function likelyType(rows, since) {
  const recent = rows.filter((row) => Date.parse(row.last_seen) >= since);
  const types = (recent.length > 0 ? recent : rows).map((row) => row.type).sort();

  return types.includes(USUAL_TYPE) ? USUAL_TYPE : (types[0] ?? "");
}

/** @param {Omit<Context, "measure" | "measured">} context */
function showAbsence({ type, service, range }) {
  const selector = selectorOf(type, service, []);
  const others = { label: "__name__", ...selection(selectorOf(null, service, []), range) };

  display(measures, absence.element);
  absence.load([question("last-profile", { selector }, { isMuted: true }), question("label-values", others, { isMuted: true })],
    ([last], types) => display(absence, nothingInRange(selector, range, last.until, types.map(({ name }) => name).filter((name) => name !== type))));
}

/**
 * @param {import("./parts.js").View} view
 * @param {Omit<Context, "measure" | "measured">} context
 */
function showWithMeasure(view, context) {
  const selector = selectorOf(context.type, context.service, []);

  display(catalog, measures.element);
  measures.load([question("sample-types", selection(selector, context.range), { isMuted: true })], (rows) => {
    /** @param {import("./api.js").Measure} row with its unit, where that alone tells it from another */
    const nameOf = (row) => row.sample_type + (rows.some((other) => other !== row && other.sample_type === row.sample_type) ? `:${row.unit}` : "");
    const measure = rows.find((row) => nameOf(row) === get("measure")) ?? rows.find((row) => row.is_default);

    toolbar.showMeasures(rows.map(nameOf), measure && nameOf(measure));
    if (!measure) return showAbsence(context);
    display(measures, view.element);
    view.show({ ...context, measure, measured: { sample_type: nameOf(measure) } });
  });
}

/**
 * @param {string} name
 * @param {Pick<Context, "session" | "service" | "range">} context
 */
function showStore(name, { session, service, range }) {
  display(gate, catalog.element);
  catalog.load([question("services")], (services) => {
    // A service may be a label on samples, which the view does not know.
    const own = services.filter((row) => (row.service_name ?? "") === service);
    const rows = own.length > 0 ? own : services;
    const type = get("type") ?? likelyType(rows, range.since);
    const fault = timeFault(range);

    toolbar.showCatalog(services.map((row) => row.service_name), service, [...new Set(rows.map((row) => row.type))].sort(), type);
    if (fault) display(catalog, badRange(fault));
    else if (services.length === 0) display(catalog, welcome(session));
    else showWithMeasure(/** @type {import("./parts.js").View} */ (views.get(name)), { session, services, service, type, range });
  });
}

function render(quietly = false) {
  const name = [...views.keys(), "files"].includes(get("view") ?? "") ? String(get("view")) : "overview";
  const service = name === "overview" || name === "files" ? null : get("service");
  const range = currentRange(quietly);
  const subject = name === "function" ? get("function") : name !== "overview" && name !== "explore" && name[0].toUpperCase() + name.slice(1);

  document.title = [subject, service, "pgpprof"].filter(Boolean).join(" · ");
  outage.hidden = true;
  toolbar.showPlace(name, range);
  gate.load([question("session")], ([session]) => {
    const lack = lackOfAccess(session, name !== "files");

    toolbar.showSession(session);
    if (lack) display(gate, lack);
    else if (name !== "files") showStore(name, { session, service, range });
    else {
      display(gate, dropped.element);
      dropped.show();
    }
  });
}

Panel.onOutage = ({ message, cause }) => {
  if (outage.hidden) fill(outage, html("span", { title: String(cause ?? "") }, message), button("Try again", refresh));
  outage.hidden = false;
};
document.body.append(toolbar.element, main);
addEventListener("popstate", () => render());
addEventListener("keydown", (event) => {
  const search = /** @type {HTMLElement | null} */ (document.querySelector("input[type=search]"));

  if (event.key !== "/" || !search || event.target instanceof HTMLInputElement) return;
  event.preventDefault();
  search.focus();
});
keepFresh(() => get("view") !== "files" && render(true));
render();
