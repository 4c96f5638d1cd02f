// The bar at the top: the views, and the pickers for service, type, measure and time.
import { button, fill, html, labelled, setOptions } from "./dom.js";
import { span } from "./format.js";
import { USUAL_AGE } from "./refresh.js";
import { NO_FOCUS, NO_SIDES, get, getAll, go, goToRange, isComparing, link } from "./state.js";

const AGES = [["5m", "5 minutes"], ["15m", "15 minutes"], ["1h", "hour"], ["3h", "3 hours"], ["6h", "6 hours"],
  ["24h", "24 hours"], ["7d", "7 days"], ["30d", "30 days"]];
const TABS = [["overview", "Overview"], ["explore", "Explore"], ["labels", "Labels"], ["spans", "Spans"], ["compare", "Compare"], ["files", "Files"]];

/** What belongs to one service. */
export const NO_DETAILS = { where: null, base_where: null, group: null, ...NO_FOCUS };

/** @param {number} time as a datetime-local input has it */
const localTime = (time) => new Date(time - new Date(time).getTimezoneOffset() * 60e3).toISOString().slice(0, 19);

/**
 * A new comparison starts with the present filters on both sides. The baseline's go where no view shows them.
 * @param {string} view
 */
function changesFor(view) {
  const base_where = view === "compare" ? getAll(isComparing() ? "base_where" : "where") : null;

  return { view: view === "overview" ? null : view, ...NO_FOCUS, function: null, compared: null, base_where };
}

export class Toolbar {
  #tabs = TABS.map(([view, title]) => link(() => changesFor(view), title));
  #service = html("select", { onchange: () => go({ service: JSON.parse(this.#service.value), ...NO_DETAILS }) });
  #serviceField = labelled("Service", this.#service);
  #type = html("select", { onchange: () => go({ type: this.#type.value, measure: null, ...NO_FOCUS }) });
  #measure = html("select", { onchange: () => go({ measure: this.#measure.value }) });
  #own = html("input", { type: "checkbox", onchange: () => go({ own: this.#own.checked ? "1" : null, zoom: null, callers: null, callees: null }) });
  #ownField = html("label", { className: "field", title: "Folds libraries into the code that calls them" }, this.#own, "My code");
  #role = html("span", { className: "note role" });
  #live = html("span", { className: "live", title: "The page refreshes itself" }, "live");
  #time = html("select", { onchange: () => this.#pickTime() });
  #since = html("input", { type: "datetime-local", step: "1", required: true });
  #until = html("input", { type: "datetime-local", step: "1", required: true });
  #custom = html("dialog", { ariaLabel: "Time range" }, html("form", { method: "dialog" },
    labelled("From", this.#since), labelled("To", this.#until),
    html("div", {}, html("button", { className: "primary" }, "Show"), button("Cancel", () => this.#custom.close()))));
  #range = { since: 0, until: 0 };

  /** @param {() => void} refresh */
  constructor(refresh) {
    this.storePickers = [labelled("Type", this.#type), labelled("Measure", this.#measure),
      html("div", { className: "times" }, this.#live, labelled("Time", this.#time), button("Zoom out", () => this.#zoomOut()), button("Refresh", refresh))];
    this.element = html("header", { className: "toolbar" },
      html("nav", {}, html("img", { src: "static/client/web/icon.svg", alt: "" }), html("h1", {}, "pgpprof"), ...this.#tabs, this.#role),
      html("div", { className: "pickers" }, this.#serviceField, ...this.storePickers.slice(0, 2), this.#ownField, this.storePickers[2]),
      this.#custom);
    this.#since.oninput = () => (this.#until.min = this.#since.value);
    this.#custom.onsubmit = (event) => {
      event.preventDefault();
      this.#custom.close();
      goToRange({ since: Date.parse(this.#since.value), until: Date.parse(this.#until.value) });
    };
  }

  /**
   * @param {string} view
   * @param {import("./state.js").Range} range
   */
  showPlace(view, range) {
    const age = get("until") === null ? (get("since") ?? USUAL_AGE) : "";
    const isListed = AGES.some(([value]) => value === age);
    const tab = view !== "function" ? view : isComparing() ? "compare" : "explore";

    this.#range = range;
    this.#tabs.forEach((anchor, index) => (anchor.ariaCurrent = TABS[index][0] === tab ? "page" : null));
    this.#serviceField.hidden = view === "overview" || view === "files";
    this.storePickers.forEach((picker) => (picker.hidden = view === "files"));
    this.#ownField.hidden = view === "labels" || (view === "overview" && get("by") === "package");
    this.#own.checked = get("own") !== null;
    this.#live.classList.toggle("off", get("until") !== null);
    setOptions(this.#time, [...(isListed ? [] : [["", span(range)]]), ...AGES.map(([value, text]) => [value, `Last ${text}`]),
      ["custom", "Another range…"]], isListed ? age : "");
  }

  /** @param {import("./api.js").Session} session */
  showSession({ role, has_login }) {
    this.#role.textContent = has_login ? `Logged in as ${role}` : "";
  }

  /**
   * @param {(string | null)[]} services
   * @param {string | null} service
   * @param {string[]} types
   * @param {string} type
   */
  showCatalog(services, service, types, type) {
    const all = [...new Set([null, ...services.map((name) => name ?? ""), service])];

    setOptions(this.#service, all.map((name) => [JSON.stringify(name), name === null ? "All services" : name || "(no service)"]), JSON.stringify(service));
    setOptions(this.#type, types.map((name) => [name, name]), type);
  }

  /**
   * @param {string[]} names
   * @param {string} [chosen]
   */
  showMeasures(names, chosen) {
    if (chosen === undefined) fill(this.#measure);
    else setOptions(this.#measure, names.map((name) => [name, name]), chosen);
    if (chosen === undefined) delete this.#measure.dataset.options;
    this.#measure.disabled = chosen === undefined;
  }

  #pickTime() {
    if (this.#time.value !== "custom") return go({ since: this.#time.value, until: null, ...NO_SIDES });
    this.#since.value = this.#until.min = localTime(this.#range.since);
    this.#until.value = localTime(this.#range.until);
    this.showPlace(get("view") ?? "overview", this.#range);
    this.#custom.showModal();
  }

  #zoomOut() {
    const length = this.#range.until - this.#range.since;
    const until = Math.max(this.#range.until, Math.min(this.#range.until + length / 2, Date.now()));

    goToRange({ since: Math.round((until - 2 * length) / 1000) * 1000, until: Math.round(until / 1000) * 1000 });
  }
}
