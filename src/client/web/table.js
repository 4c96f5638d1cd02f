// A table that sorts by any column, and draws only its first rows.
import { button, fill, html } from "./dom.js";
import { get, go } from "./state.js";

/**
 * @template Row
 * @typedef {object} Column
 * @property {string} title
 * @property {(row: Row) => number | string} key what it sorts by: numbers downwards first, and text upwards
 * @property {(row: Row) => import("./dom.js").Child} cell
 * @property {string} [className] "text" is for the one that takes the rest of the width
 */

const ROWS_AT_ONCE = 100;

/**
 * A figure, with its share as a number and as a bar.
 * @param {string} figure
 * @param {string} remark
 * @param {number} share of 1
 * @param {string} kind
 */
export function gauge(figure, remark, share, kind = "") {
  const cell = html("span", { className: `gauge ${kind}` }, html("span", {}, figure), html("small", {}, remark));

  cell.style.setProperty("--share", `${100 * Math.min(Math.abs(share) || 0, 1)}%`);
  return cell;
}

export class Table {
  element = html("div", { className: "table", tabIndex: -1 });
  #limit;

  /**
   * @param {string} name tells its order in the address from that of the view's other tables
   * @param {string} usualOrder a column's title
   * @param {number} rowsAtFirst
   */
  constructor(name, usualOrder, rowsAtFirst = ROWS_AT_ONCE) {
    this.#limit = rowsAtFirst;
    this.name = name;
    this.usualOrder = usualOrder;
  }

  /**
   * @template Row
   * @param {Column<Row>[]} columns
   * @param {Row[]} rows
   * @param {string} ifEmpty
   */
  show(columns, rows, ifEmpty) {
    const [name, title, reversed] = (get("sort") ?? "").split(".");
    const chosen = name === this.name ? columns.find((column) => column.title === title) : undefined;
    const order = chosen ?? columns.find((column) => column.title === this.usualOrder) ?? columns[0];
    const isReversed = chosen !== undefined && reversed !== undefined;
    const isText = typeof (rows.length > 0 && order.key(rows[0])) === "string";
    const sign = isText === isReversed ? -1 : 1;
    const sorted = rows.map((row) => ({ row, key: order.key(row) }))
      .sort((a, b) => sign * (Number(a.key > b.key) - Number(a.key < b.key)));
    const focused = this.element.contains(document.activeElement) ? document.activeElement : null;

    const heads = columns.map((column) => html("th",
      { scope: "col", className: column.className ?? "", ariaSort: column !== order ? null : sign > 0 ? "ascending" : "descending" },
      button(column.title, () => go({ sort: `${this.name}.${column.title}${column === order && !isReversed ? ".reversed" : ""}` }, { replace: true }))));
    const lines = sorted.slice(0, this.#limit).map(({ row }) =>
      html("tr", {}, ...columns.map((column) => html("td", { className: column.className ?? "" }, column.cell(row)))));
    const more = button(`Show more (${(rows.length - this.#limit).toLocaleString("en")})`, () => {
      this.#limit += 4 * ROWS_AT_ONCE;
      this.show(columns, rows, ifEmpty);
    }, { className: "more" });

    if (rows.length === 0) fill(this.element, html("p", { className: "empty" }, ifEmpty));
    else fill(this.element, html("table", {}, html("thead", {}, html("tr", {}, ...heads)), html("tbody", {}, ...lines)), rows.length > this.#limit && more);
    if (focused) this.#refocus(focused);
  }

  /** @param {Element} former its like in the same row and column takes the focus, and after "Show more" the table itself */
  #refocus(former) {
    /** @param {Element} item */
    const placeOf = (item) => `${item.closest("td")?.cellIndex} ${item.closest("tr")?.cells[0].textContent ?? item.textContent}`;
    const items = /** @type {HTMLElement[]} */ ([...this.element.querySelectorAll("a, button")]).filter((item) => placeOf(item) === placeOf(former));

    (items.find((item) => item.textContent === former.textContent) ?? items[0] ?? this.element).focus({ preventScroll: true });
  }
}
