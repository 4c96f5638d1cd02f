// A titled box that asks the server, and shows its waiting, its failure and its SQL.
import { Outage, ask, fetchFile, generation } from "./api.js";
import { button, fill, html } from "./dom.js";
import { isQuiet } from "./refresh.js";

/** @typedef {import("./api.js").Rows} Rows */

export class Panel {
  /** @type {Panel[]} */
  static #all = [];
  /** @type {(outage: Outage) => void} */
  static onOutage = () => {};

  body = html("div", { className: "body" });
  /** For a few words beside the title. */
  note = html("span", { className: "note" });
  #problem = html("div", { className: "problem", role: "alert", hidden: true });
  #downloadProblem = html("div", { className: "problem", role: "alert", hidden: true });
  #warningBox = html("div", { className: "warning", hidden: true });
  #sql = html("pre", { tabIndex: 0 });
  #copy = button("Copy", () => this.#copySql());
  #sqlBox = html("div", { className: "sql", hidden: true }, this.#sql, this.#copy);
  #sqlButton = button("SQL", () => this.#toggleSql(), { ariaExpanded: "false" });
  #abort = new AbortController();
  #asked = "";
  #loading = Promise.resolve();
  /** @type {string[]} */
  #warnings = [];
  /** @type {unknown[][] | undefined} */
  #rows;
  /** @type {(...rows: any) => void} */
  #show = () => {};

  /**
   * @param {string} title
   * @param {import("./dom.js").Child[]} controls
   */
  constructor(title, ...controls) {
    const tools = html("div", { className: "tools" }, ...controls, this.#sqlButton);

    this.element = html("section", { className: "panel", ariaLabel: title }, html("header", {}, html("h2", {}, title), this.note, tools),
      this.#sqlBox, this.#problem, this.#downloadProblem, this.#warningBox, this.body);
    Panel.#all.push(this);
  }

  /** One with no box of its own, which shows only the waiting and the failure of what its body needs. */
  static frame() {
    const panel = new Panel("");

    Object.assign(panel.element, { className: "frame", ariaLabel: null });
    return panel;
  }

  /**
   * Calls "show" with each question's rows: at once, if they are the ones it has. Only the latest call counts.
   * While the page refreshes itself, the rows from before stand in for them.
   * @template {import("./api.js").Question<keyof Rows>[]} const Questions
   * @param {[...Questions]} questions
   * @param {(...rows: {[I in keyof Questions]: Rows[Questions[I]["name"]][]}) => void} show
   */
  load(questions, show) {
    const asked = [generation, ...questions.map(({ url }) => url)].join(" ");

    this.#show = show;
    if (asked !== this.#asked) {
      if (!isQuiet || this.#rows?.length !== questions.length) this.#rows = undefined;
      this.#asked = asked;
      this.#loading = this.#fetch(questions);
    }
    if (this.#rows) this.#show(...this.#rows);
  }

  /** Those that are not on the page stop asking, which also ends their queries in the database. */
  static cancelHidden() {
    for (const panel of Panel.#all.filter(({ element }) => !element.isConnected)) {
      panel.#abort.abort();
      panel.#asked = "";
      panel.#rows = undefined;
      panel.element.ariaBusy = "false";
    }
  }

  /**
   * While a frame loads, what is in it still belongs to the address before. Says whether the element is on show after that.
   * @param {HTMLElement} element
   */
  static async awaitFrames(element) {
    const busy = () => Panel.#all.find((panel) => panel.element.matches(".frame[aria-busy=true]") && panel.element.contains(element));

    for (let frame = busy(); frame; frame = busy()) await frame.#loading;
    return element.offsetParent !== null;
  }

  /** @param {import("./api.js").Question<keyof Rows>[]} questions */
  async #fetch(questions) {
    const former = this.#abort;
    const { signal } = (this.#abort = new AbortController());
    const coming = Promise.all(questions.map((question) => ask(question, signal)));

    former.abort();
    this.element.ariaBusy = "true";
    this.element.classList.toggle("quiet", this.#rows !== undefined);
    if (!isQuiet) this.#problem.hidden = this.#downloadProblem.hidden = true;
    try {
      const answers = await coming;
      if (signal.aborted) return;
      this.#sql.textContent = answers.map(({ sql }) => `${sql};`).join("\n\n");
      this.#warnings = answers.flatMap(({ warnings }, index) => (questions[index].isMuted ? [] : warnings));
      this.#rows = answers.map(({ rows }) => rows);
      this.#problem.hidden = true;
      this.body.hidden = false;
      this.#show(...this.#rows);
    } catch (error) {
      if (signal.aborted) return;
      this.#loseFigures(error instanceof Outage && this.#rows !== undefined);
      if (error instanceof Outage) {
        this.#asked = "";
        Panel.onOutage(error);
      } else fail(this.#problem, error, () => (this.#loading = this.#fetch(questions)));
    }
    if (!signal.aborted) this.element.ariaBusy = "false";
    Panel.#showWarnings();
  }

  /** @param {boolean} areOnlyOld and not those of another question */
  #loseFigures(areOnlyOld) {
    if (areOnlyOld) return;
    this.body.hidden = true;
    this.#rows = undefined;
    this.#warnings = [];
    this.note.textContent = this.#sql.textContent = "";
  }

  /** Each once, though every panel's question may have given it. */
  static #showWarnings() {
    const shown = new Set();

    for (const panel of Panel.#all.filter(({ element }) => element.isConnected)) {
      const fresh = panel.#warnings.filter((warning) => !shown.has(warning) && shown.add(warning));

      panel.#warningBox.textContent = fresh.map(sentence).join("\n");
      panel.#warningBox.hidden = fresh.length === 0;
    }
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
   * One at a time, so that a double click saves one file.
   * @param {string} format
   * @param {string} fileName
   * @param {import("./api.js").Parameters | (() => Promise<import("./api.js").Parameters>)} parameters
   */
  async download(format, fileName, parameters) {
    if (this.element.classList.contains("downloading")) return;
    this.#downloadProblem.hidden = true;
    this.element.classList.add("downloading");
    try {
      const href = URL.createObjectURL(await fetchFile(format, typeof parameters === "function" ? await parameters() : parameters));
      html("a", { href, download: fileName }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60e3);
    } catch (error) {
      fail(this.#downloadProblem, error, () => this.download(format, fileName, parameters), "The download failed. ");
    }
    this.element.classList.remove("downloading");
  }
}

/** @param {string} message */
const sentence = (message) => message.charAt(0).toUpperCase() + message.slice(1);

/**
 * @param {HTMLElement} box
 * @param {unknown} error
 * @param {() => void} retry
 */
function fail(box, error, retry, preface = "") {
  fill(box, html("span", {}, preface + sentence(/** @type {Error} */ (error).message)), button("Try again", retry));
  box.hidden = false;
}
