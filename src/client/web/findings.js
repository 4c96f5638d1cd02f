// What changed by more than noise, for every service or owner and every type of profile.
import { groupBy, question, selection } from "./api.js";
import { isOwnChange } from "./compare.js";
import { html } from "./dom.js";
import { costIn, counted, growth } from "./format.js";
import { Panel } from "./panel.js";
import { isOwn } from "./parts.js";
import { functionLink, get, labelMatcher, link, timestamp } from "./state.js";
import { Table, gauge } from "./table.js";
import { NO_DETAILS } from "./toolbar.js";

/**
 * @typedef {import("./state.js").Range} Range
 * @typedef {import("./api.js").Change} Change
 * @typedef {{name: string, type: string, whole?: Change, causes: Change[], size: number}} Finding
 */

const MAX_CAUSES = 2;

/**
 * The address of a comparison of the page's range with an earlier one. That of a live range stays live.
 * @param {Range} base
 * @param {Range} range
 * @returns {import("./state.js").Changes}
 */
export function comparisonWith(base, range) {
  /** @param {number} time */
  const written = (time) => (get("until") === null ? `${Math.round((range.until - time) / 1000)}s` : timestamp(time));

  return { view: "compare", base_since: written(base.since), base_until: written(base.until), other_since: written(range.since), other_until: null };
}

/**
 * A function's own change is named, or else the own function behind it.
 * @param {Change[]} rows the largest of each group first
 * @param {string} label
 * @returns {Finding[]}
 */
function findingsOf(rows, label) {
  /** @type {Map<string, Finding>} */
  const groups = new Map();

  for (const row of rows) {
    const [name, type] = [row.labels[label] ?? "", row.labels.__name__];
    const finding = groups.get(JSON.stringify([name, type])) ?? { name, type, causes: [], size: Number(row.change_pct) };

    groups.set(JSON.stringify([name, type]), finding);
    if (row.name === null) Object.assign(finding, { whole: row, size: Number(row.change_pct) });
    else finding.causes.push(row);
  }
  for (const finding of groups.values()) {
    const own = finding.causes.filter(isOwnChange);

    finding.causes = (own.length > 0 || isOwn() ? own : finding.causes).slice(0, MAX_CAUSES);
  }
  return [...groups.values()];
}

export class Findings {
  panel = new Panel("What changed");
  #table = new Table("findings", "Change", 6);

  constructor() {
    this.panel.body.append(this.#table.element);
  }

  /** @param {string} reason */
  showNone(reason) {
    this.panel.load([], () => {
      this.panel.note.textContent = "";
      this.#table.show([], [], reason);
    });
  }

  /**
   * @param {Range} base
   * @param {Range} range
   * @param {"service_name" | "__owner__"} label
   * @param {string} since what the base is, in words
   * @param {(name: string) => boolean} isMatch
   */
  show(base, range, label, since, isMatch) {
    const parameters = { ...selection("{}", base, "base_"), ...selection("{}", range), ...groupBy(label, "__name__") };
    /** @param {Finding} finding */
    const placeOf = ({ name, type }) => {
      const where = label === "__owner__" ? labelMatcher(label, "=", name) : null;

      return { ...NO_DETAILS, ...comparisonWith(base, range), service: where === null ? name : null, where, base_where: where, type, measure: null };
    };

    this.panel.load([question("findings", parameters)], (rows) => {
      const all = findingsOf(rows, label);
      const worse = all.filter(({ size }) => size > 0).length;

      this.panel.note.textContent = all.length === 0 ? "" : `${counted(worse, "thing")} got worse and ${all.length - worse} better, against ${since}`;
      this.#table.show([
        { title: label === "__owner__" ? "Owner" : "Service", className: "service", key: (row) => row.name,
          cell: (row) => link(placeOf(row), html("b", {}, row.name || "(none)"), " ", html("small", {}, row.type)) },
        { title: "Change", key: (row) => row.size, cell: ({ whole, size }) => gauge(
          whole ? growth(whole.base_cost, whole.other_cost) : "within it", "", size / 100, size > 0 ? "worse" : "better") },
        { title: "For one replica", className: "minor", key: (row) => row.whole?.other_cost ?? 0,
          cell: ({ whole }) => whole && `${costIn(whole.base_cost, whole.unit)} → ${costIn(whole.other_cost, whole.unit)}` },
        { title: "Because of", className: "text", key: (row) => row.causes[0]?.name ?? "", cell: (row) => (row.causes.length === 0
          ? html("span", { className: "note" }, "no one function")
          : html("div", { className: "causes" }, ...row.causes.map((cause) => html("span", {},
            functionLink(String(cause.name), { ...placeOf(row), view: "function", compared: "1" }),
            html("small", {}, growth(cause.base_cost, cause.other_cost)))))) },
      ], all.filter(({ name, causes }) => isMatch(name) || causes.some((cause) => isMatch(cause.name ?? ""))),
      all.length > 0 ? "No change matches the search." : `Nothing changed by more than chance explains, against ${since}.`);
    });
  }
}
