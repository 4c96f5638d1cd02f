// A titled box that asks the server, and shows its waiting, its failure and its SQL.
import { ask, fetchFile, generation } from "./api.js";
import { button, fill, html } from "./dom.js";

/** @typedef {import("./api.js").Rows} Rows */

export class Panel {
  body = html("div", { className: "body" });
  /** For a few words beside the title. */
  note = html("span", { className: "note" });
  #problem = html("div", { className: "problem", role: "alert", hidden: true });
  #warnings = html("div", { className: "warning", hidden: true });
  #sql = html("pre", { tabIndex: 0 });
  #copy = button("Copy", () => this.#copySql());
  #sqlBox = html("div", { className: "sql", hidden: true }, this.#sql, this.#copy);
  #sqlButton = button("SQL", () => this.#toggleSql(), { ariaExpanded: "false", title: "The SQL that gives these figures" });
  #asked = "";
  #abort = new AbortController();
  /** @type {unknown[][] | undefined} */
  #rows;
  /** @type {(...rows: any) => void} */
  #show = () => {};

  /**
   * @param {string} title
   * @param {HTMLElement[]} controls
   */
  constructor(title, ...controls) {
    const tools = html("div", { className: "tools" }, ...controls, this.#sqlButton);

    this.element = html("section", { className: "panel", ariaLabel: title },
      html("header", {}, html("h2", {}, title), this.note, tools), this.#sqlBox, this.#problem, this.#warnings, this.body);
  }

  /**
   * Calls "show" with each question's rows: at once, if they are the ones it has. Only the latest call counts.
   * @template {import("./api.js").Question<keyof Rows>[]} const Questions
   * @param {[...Questions]} questions
   * @param {(...rows: {[I in keyof Questions]: Rows[Questions[I]["name"]][]}) => void} show
   */
  load(questions, show) {
    const asked = [generation, ...questions.map(({ url }) => url)].join(" ");

    this.#show = show;
    if (asked !== this.#asked) this.#fetch(questions);
    else if (this.#rows) this.#show(...this.#rows);
    this.#asked = asked;
  }

  /** Also ends the query in the database. */
  cancel() {
    this.#abort.abort();
    this.#asked = "";
  }

  /** @param {{url: string}[]} questions */
  async #fetch(questions) {
    this.#abort.abort();
    this.#abort = new AbortController();
    const { signal } = this.#abort;

    this.#rows = undefined;
    this.element.ariaBusy = "true";
    this.#problem.hidden = true;
    try {
      const answers = await Promise.all(questions.map((question) => ask(question, signal)));
      if (signal.aborted) return;
      this.#sql.textContent = answers.map(({ sql }) => `${sql};`).join("\n\n");
      this.#warnings.textContent = [...new Set(answers.flatMap(({ warnings }) => warnings))].join("\n");
      this.#warnings.hidden = this.#warnings.textContent === "";
      this.#rows = answers.map(({ rows }) => rows);
      this.body.hidden = false;
      this.#show(...this.#rows);
    } catch (error) {
      if (signal.aborted) return;
      // The figures that it has are those of another question.
      this.body.hidden = this.#warnings.hidden = true;
      this.note.textContent = this.#sql.textContent = "";
      this.#fail(error, () => this.#fetch(questions));
    }
    this.element.ariaBusy = "false";
  }

  /**
   * @param {unknown} error
   * @param {() => void} retry
   */
  #fail(error, retry) {
    const { message } = /** @type {Error} */ (error);

    fill(this.#problem, html("span", {}, message.charAt(0).toUpperCase() + message.slice(1)), button("Try again", retry));
    this.#problem.hidden = false;
  }

  #toggleSql() {
    this.#sqlBox.hidden = !this.#sqlBox.hidden;
    this.#sqlButton.ariaExpanded = String(!this.#sqlBox.hidden);
    this.#copy.textContent = "Copy";
  }

  // Without HTTPS there is no clipboard, and the text is left selected.
  async #copySql() {
    getSelection()?.selectAllChildren(this.#sql);
    await navigator.clipboard?.writeText(this.#sql.textContent ?? "");
    if (navigator.clipboard) this.#copy.textContent = "Copied";
  }

  /**
   * @param {string} format
   * @param {string} fileName
   * @param {import("./api.js").Parameters} parameters
   */
  async download(format, fileName, parameters) {
    this.#problem.hidden = true;
    this.element.classList.add("downloading");
    try {
      const href = URL.createObjectURL(await fetchFile(format, parameters));
      html("a", { href, download: fileName }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60e3);
    } catch (error) {
      this.#fail(error, () => this.download(format, fileName, parameters));
    }
    this.element.classList.remove("downloading");
  }
}
