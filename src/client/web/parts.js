// What several views have.
import { packageColour } from "./colours.js";
import { html } from "./dom.js";
import { amount, percent } from "./format.js";
import { Panel } from "./panel.js";
import { functionLink, get, go } from "./state.js";
import { gauge } from "./table.js";

/**
 * @typedef {object} Context what the address and the pickers come to
 * @property {import("./api.js").Session} session
 * @property {import("./api.js").Service[]} services
 * @property {string | null} service null for all
 * @property {string} type
 * @property {import("./api.js").Measure} measure
 * @property {{sample_type: string}} measured as a parameter
 * @property {import("./state.js").Range} range
 *
 * @typedef {{element: HTMLElement, show: (context: Context) => void}} View
 */

/** Whether libraries are folded into the code that calls them. */
export const isOwn = () => get("own") !== null;

export const granularity = () => ({ granularity: isOwn() ? "own" : "functions" });

export class SearchBox {
  element = html("input", { type: "search", ariaLabel: "Search", spellcheck: false });
  #timer = 0;

  /**
   * @param {string} what
   * @param {number} pause in milliseconds, for a search that asks the server
   */
  constructor(what = "functions", pause = 0) {
    const search = () => {
      this.#timer = 0;
      if (this.element.isConnected) go({ search: this.element.value || null }, { replace: true });
    };

    this.element.placeholder = `Search ${what} ( / )`;
    this.element.oninput = () => {
      clearTimeout(this.#timer);
      if (pause === 0) search();
      else this.#timer = window.setTimeout(search, pause);
    };
  }

  show() {
    if (this.#timer === 0 && this.element.value !== (get("search") ?? "")) this.element.value = get("search") ?? "";
  }
}

/**
 * Building a large tree takes longer than drawing it, so it is kept for as long as its inputs are.
 * @template Result
 * @returns {(inputs: unknown[], build: () => Result) => Result}
 */
export function lastResult() {
  /** @type {{inputs: unknown[], result: Result} | undefined} */
  let last;

  return (inputs, build) => {
    if (!last?.inputs.every((input, index) => input === inputs[index])) last = { inputs, result: build() };
    return last.result;
  };
}

/**
 * @param {import("./api.js").Measure} measure
 * @param {number} total
 * @param {boolean} hasSelf
 * @returns {import("./flame.js").Look}
 */
export const plainLook = (measure, total, hasSelf = true) => ({
  colour: packageColour,
  figure: ({ value }) => amount(value, measure),
  details: ({ value, self }) => [
    ["total", amount(value, measure), percent(value / total)],
    ...(hasSelf ? [["self", amount(self, measure), percent(self / total)]] : []),
  ],
});

/**
 * @template Row
 * @param {string} title
 * @param {(row: Row) => number} key
 * @param {import("./api.js").Measure} measure
 * @param {(row: Row) => number} shareOf
 * @returns {import("./table.js").Column<Row>}
 */
export const amountColumn = (title, key, measure, shareOf) =>
  ({ title, key, cell: (row) => gauge(amount(key(row), measure), percent(shareOf(row)), shareOf(row)) });

/**
 * @param {string[][]} formats each a title, a name and a file's ending
 * @param {(format: string, ending: string) => void} download
 */
export const downloadButtons = (formats, download) => html("span", { className: "downloads", role: "group", ariaLabel: "Download" },
  ...formats.map(([title, format, ending]) => html("button", {
    type: "button", ariaLabel: `Download as ${title}`,
    onclick: async ({ detail, target }) => detail < 2 && (await Panel.awaitFrames(/** @type {HTMLElement} */ (target))) && download(format, ending),
  }, `↓ ${title}`)));

/**
 * @param {Context} context
 * @param {string} ending
 */
export const fileName = ({ service, type }, ending) => `${service || "all"}-${type}${ending}`;

/**
 * @template Row
 * @param {string} title
 * @param {(row: Row) => string} key a function's name
 * @returns {import("./table.js").Column<Row>}
 */
export const nameColumn = (title, key, isOfStore = true) => ({
  title, key, className: "text",
  cell: (row) => (isOfStore ? functionLink(key(row)) : html("span", { className: "name", title: key(row) }, html("bdi", {}, key(row)))),
});
