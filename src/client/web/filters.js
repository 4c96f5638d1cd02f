// The matchers on labels, as chips, and a picker for another.
import { ask, question, selection } from "./api.js";
import { button, fill, html, setOptions } from "./dom.js";
import { getAll, go, labelMatcher, selectorOf } from "./state.js";

const HIDDEN_LABEL = /^__|^service_name$/;
const UNLISTED_LABELS = ["span_id", "trace_id", "__owner__", "__package__", "__function__"];

/** @param {{name: string}[]} rows of the label names */
const pickableLabels = (rows) => rows.map(({ name }) => name).filter((name) => !HIDDEN_LABEL.test(name));

/**
 * @param {{name: string}[]} rows
 * @param {string | null} service null for all
 */
export const groupableLabels = (rows, service) => [...(service === null ? ["service_name"] : []), ...pickableLabels(rows), "__owner__"];

export class Filters {
  #chips = html("span", { className: "chips" });
  #label = html("select", { ariaLabel: "Label", onchange: () => this.#listValues() });
  #operator = html("select", { ariaLabel: "Operator" }, ...["=", "!=", "=~", "!~"].map((text) => new Option(text)));
  #value = html("input", { ariaLabel: "Value", placeholder: "value", autocomplete: "off", spellcheck: false });
  #values = html("datalist");
  #problem = html("span", { className: "failed", role: "alert" });
  #form = html("form", { hidden: true }, this.#label, this.#operator, this.#value, this.#values,
    html("button", { className: "primary" }, "Add"), button("Cancel", () => this.#close()), this.#problem);
  #open = button("+ Filter", () => this.#listLabels());
  element = html("div", { className: "filters" }, this.#chips, this.#open, this.#form);
  /** @type {(matchers: string[]) => import("./api.js").Parameters} */
  #selectionWith = () => ({});
  #subject = "";
  #abort = new AbortController();

  /** @param {"where" | "base_where"} key */
  constructor(key) {
    this.key = key;
    this.#value.setAttribute("list", (this.#values.id = `values-${Math.random()}`));
    this.#form.onkeydown = (event) => void (event.key === "Escape" && this.#close());
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      if (this.#label.value !== "") this.add(labelMatcher(this.#label.value, this.#operator.value, this.#value.value));
      this.#close();
    };
  }

  /**
   * Gives the selector that the filters come to.
   * @param {{type: string, service: string | null}} context
   * @param {import("./state.js").Range} range
   */
  show({ type, service }, range) {
    const matchers = getAll(this.key);

    if (this.#subject !== selectorOf(type, service, matchers)) this.#hide();
    this.#subject = selectorOf(type, service, matchers);
    this.#selectionWith = (chosen) => selection(selectorOf(type, service, chosen), range);
    if (this.#chips.dataset.matchers !== JSON.stringify(matchers)) this.#showChips(matchers);
    return this.#subject;
  }

  /** @param {string[]} matchers */
  #showChips(matchers) {
    this.#chips.dataset.matchers = JSON.stringify(matchers);
    fill(this.#chips, ...matchers.map((matcher) => html("span", { className: "chip" }, html("code", {}, matcher),
      button("×", () => (go({ [this.key]: matchers.filter((other) => other !== matcher) }), this.#open.focus()), { ariaLabel: `Remove ${matcher}` }))));
  }

  /** @param {string} matcher */
  add(matcher) {
    go({ [this.key]: [...new Set([...getAll(this.key), matcher])] });
  }

  #hide() {
    this.#form.hidden = true;
    this.#open.hidden = false;
  }

  #close() {
    this.#hide();
    this.#open.focus();
  }

  /**
   * @param {import("./api.js").Question<"label-names" | "label-values">} asked
   * @param {(rows: {name: string}[]) => void} take
   */
  async #list(asked, take) {
    this.#abort.abort();
    const { signal } = (this.#abort = new AbortController());

    this.#form.ariaBusy = "true";
    this.#problem.textContent = "";
    try {
      const { rows } = await ask(asked, signal);
      if (signal.aborted) return;
      this.#form.ariaBusy = "false";
      take(/** @type {{name: string}[]} */ (rows));
    } catch (error) {
      if (signal.aborted) return;
      this.#form.ariaBusy = "false";
      this.#problem.textContent = /** @type {Error} */ (error).message;
    }
  }

  #listLabels() {
    this.#form.hidden = false;
    this.#open.hidden = true;
    this.#operator.value = "=";
    this.#value.value = "";
    fill(this.#values);
    this.#label.focus();
    this.#list(question("label-names", this.#selectionWith(getAll(this.key))), (rows) => {
      const names = pickableLabels(rows);

      setOptions(this.#label, [...names, ...UNLISTED_LABELS].map((name) => [name, name]), names[0] ?? UNLISTED_LABELS[0]);
      this.#listValues();
    });
  }

  /** Those that fit the filters on other labels. */
  #listValues() {
    const label = this.#label.value;
    const start = labelMatcher(label, "", "").slice(0, -2);
    const others = getAll(this.key).filter((matcher) => !(matcher.startsWith(start) && /^\s*[=!]/.test(matcher.slice(start.length))));

    this.#value.value = "";
    fill(this.#values);
    this.#list(question("label-values", { label, ...this.#selectionWith(others) }),
      (rows) => fill(this.#values, ...rows.map(({ name }) => new Option(name))));
  }
}
