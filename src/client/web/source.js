// A function's lines, with their costs beside the source.
import { question } from "./api.js";
import { fill, html } from "./dom.js";
import { Panel } from "./panel.js";

/**
 * @typedef {import("./api.js").Rows["lines"]} Line
 * @typedef {import("./api.js").Rows["source"]} Text
 * @typedef {{title: string, cell: (sides: (Line | undefined)[]) => import("./dom.js").Child}} Column
 */

/** So many lines are shown around each that has a cost. */
const MARGIN = 4;

/** A function is in one file, unless several have its name. */
const MAX_FILES = 3;

/**
 * @param {string} url of a file
 * @param {number} number
 */
const lineUrl = (url, number) => `${url}#${new URL(url).hostname === "bitbucket.org" ? "lines-" : "L"}${number}`;

/** @param {Line[]} lines the costliest first */
function filesOf(lines) {
  /** @type {Map<string | null, number>} */
  const costs = new Map();

  for (const { file, cum } of lines) costs.set(file, (costs.get(file) ?? 0) + cum);
  return [...costs].sort((a, b) => b[1] - a[1]).map(([file]) => file);
}

/**
 * @param {string | null} file
 * @param {Line[][]} sides its lines on each
 * @param {Text | undefined} text
 * @param {Column[]} columns
 */
function listing(file, sides, text, columns) {
  const byLine = sides.map((lines) => new Map(lines.map((row) => [row.line ?? 0, row])));
  const costly = new Set(byLine.flatMap((lines) => [...lines.keys()]));
  /** @param {number} number */
  const codeAt = (number) => text?.lines?.[number - text.first];
  const around = [...costly].flatMap((number) => Array.from({ length: 2 * MARGIN + 1 }, (_, index) => number - MARGIN + index));
  const numbers = [...new Set([...costly, ...around.filter((number) => codeAt(number) !== undefined)])].sort((a, b) => a - b);
  const rows = numbers.map((number, index) => html("tr",
    { className: [costly.has(number) && "costly", text?.lines && number > numbers[index - 1] + 1 && "after-gap"].filter(Boolean).join(" ") },
    ...columns.map(({ cell }) => html("td", {}, costly.has(number) && cell(byLine.map((lines) => lines.get(number))))),
    html("td", { className: "number" }, number === 0 ? "?"
      : text?.url ? html("a", { href: lineUrl(text.url, number), target: "_blank", rel: "noreferrer" }, String(number)) : String(number)),
    html("td", { className: "code" }, codeAt(number))));

  return html("div", { className: "listing" },
    html("h3", { className: "name", title: file ?? "" }, html("bdi", {}, file ?? "(no file)")),
    text?.lines && text.doubt && html("p", { className: "warning" }, text.doubt),
    html("div", { className: "table", tabIndex: 0 }, html("table", {},
      html("thead", {}, html("tr", {}, ...[...columns.map(({ title }) => title), "Line", ""].map((title) => html("th", { scope: "col" }, title)))),
      html("tbody", {}, ...rows))));
}

export class Source {
  panel = new Panel("Lines");
  #frame = Panel.frame();
  #shown = "";

  constructor() {
    this.panel.body.append(this.#frame.element);
  }

  /**
   * @param {Line[][]} sides one, or the two of a comparison
   * @param {import("./api.js").Parameters} parameters of the last side
   * @param {Column[]} columns
   */
  show(sides, parameters, columns) {
    const files = filesOf(sides.flat());
    /** @param {string | null} file */
    const linesOf = (file) => sides.map((lines) => lines.filter((row) => row.file === file));
    const named = files.filter((file) => file !== null).slice(0, MAX_FILES);
    const questions = named.map((file) => {
      const numbers = linesOf(file).flat().map(({ line }) => line ?? 0).filter((line) => line > 0).sort((a, b) => a - b);

      return question("source", { ...parameters, file, first: String(Math.max(1, (numbers[0] ?? 1) - MARGIN)), last: String((numbers.at(-1) ?? 0) + MARGIN) }, { isMuted: true });
    });

    this.#frame.load(questions, (...texts) => {
      const listings = files.map((file) => listing(file, linesOf(file), file === null ? undefined : texts[named.indexOf(file)]?.[0], columns));
      const content = html("div", {}, ...listings, files.length === 0 && html("p", { className: "empty" }, "No samples."));
      const scrolled = [...this.#frame.body.querySelectorAll(".table")].map(({ scrollTop, scrollLeft }) => ({ top: scrollTop, left: scrollLeft }));

      this.panel.note.textContent = named.length > 0 && texts.every(([text]) => !text?.lines) ? "The code is in no checkout that pgpprof serve --source DIR names." : "";
      if (this.#shown === content.textContent) return;
      this.#shown = content.textContent ?? "";
      fill(this.#frame.body, content);
      content.querySelectorAll(".table").forEach((table, index) => table.scrollTo(scrolled[index] ?? {}));
    });
  }
}
