// What several views have.
import { packageColour } from "./colours.js";
import { button, html } from "./dom.js";
import { amount, percent } from "./format.js";
import { get, go } from "./state.js";
import { gauge } from "./table.js";

/**
 * @typedef {object} Context what the address and the pickers come to
 * @property {import("./api.js").Service[]} services
 * @property {string | null} service null for all
 * @property {string} type
 * @property {import("./api.js").Measure} measure
 * @property {{sample_type: string}} measured as a parameter
 * @property {import("./state.js").Range} range
 *
 * @typedef {{element: HTMLElement, panels: import("./panel.js").Panel[], show: (context: Context) => void}} View
 */

export class SearchBox {
  element = html("input", {
    type: "search", ariaLabel: "Search", placeholder: "Search functions ( / )", spellcheck: false,
    oninput: () => go({ search: this.element.value || null }, { replace: true }),
  });

  show() {
    if (this.element.value !== (get("search") ?? "")) this.element.value = get("search") ?? "";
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
  ...formats.map(([title, format, ending]) => button(`↓ ${title}`, () => download(format, ending), { ariaLabel: `Download as ${title}` })));
