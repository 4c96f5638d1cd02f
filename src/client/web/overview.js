// The fleet: what changed, what each service, owner or package costs, and where a function runs.
import { matcher } from "../../format/svg/frames.js";
import { question, selection } from "./api.js";
import { sparkline } from "./bars.js";
import { html, labelled, setOptions } from "./dom.js";
import { Findings, comparisonWith } from "./findings.js";
import { ago, cost, counted, growth, percent } from "./format.js";
import { Panel } from "./panel.js";
import { SearchBox, granularity } from "./parts.js";
import { deploysIn, seriesOfUsage, stepOf } from "./series.js";
import { NO_SIDES, functionLink, get, go, labelMatcher, link, selectorOf, timestamp } from "./state.js";
import { Table, gauge } from "./table.js";
import { NO_DETAILS } from "./toolbar.js";

/**
 * @typedef {import("./parts.js").Context} Context
 * @typedef {import("./state.js").Range} Range
 * @typedef {import("./api.js").Usage} Usage
 * @typedef {{name: string, usage?: Usage, before?: number}} Row
 */

const DAY = 86400e3;
const BARS = 60;
const GROUPINGS = [["service", "Service", "service_name"], ["owner", "Owner", "__owner__"], ["package", "Package", "__package__"]];
const BASES = [["day", "the day before"], ["week", "the week before"], ["range", "the range before"]];

/** A smaller change is shown plainly. */
const NOTABLE = 0.05;

/**
 * The two never overlap, however long the range is.
 * @param {Range} range
 * @param {string} against
 */
function baseOf({ since, until }, against) {
  const unit = against === "range" ? until - since : against === "week" ? 7 * DAY : DAY;
  const shift = Math.ceil((until - since) / unit) * unit;

  return { since: since - shift, until: until - shift };
}

/**
 * As the search of a flame graph takes it: text, or a pattern.
 * @param {string} query
 */
function patternOf(query) {
  const text = query.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

  try {
    return `(?i)${text}|${new RegExp(query).source.replaceAll("\\/", "/")}`;
  } catch {
    return `(?i)${text}`;
  }
}

/**
 * @param {Context} context
 * @param {string[]} grouping
 * @param {Range} base
 * @param {import("./api.js").Deploy[]} deploys
 * @param {number} whole
 * @returns {import("./table.js").Column<Row>[]}
 */
function columnsOf({ services, type, measure, range }, [by, title, label], base, deploys, whole) {
  /** @param {Row} row */
  const placeOf = ({ name }) => {
    const where = by === "service" ? null : labelMatcher(label, "=", name);

    return { ...NO_DETAILS, ...NO_SIDES, view: "explore", service: where === null ? name : null, type, where };
  };
  /** @param {Row} row */
  const typesOf = ({ name }) => (by === "service" ? services.filter((row) => (row.service_name ?? "") === name) : []);
  /** @param {Row} row */
  const deploysOf = ({ name }) => (by === "service" ? deploysIn(deploys, name, { since: Math.min(base.since, range.until - DAY), until: range.until }) : []);
  /** @param {Row} row */
  const ratioOf = ({ usage, before }) => (before ? (usage?.running_cost ?? 0) / before - 1 : 0);
  /** @param {Row} row */
  const seenAt = (row) => Math.max(0, ...typesOf(row).map(({ last_seen }) => Date.parse(last_seen)));
  /** @type {import("./table.js").Column<Row>[]} */
  const columns = [
    { title, className: "service", key: (row) => row.name, cell: (row) => html("div", {},
      link({ ...placeOf(row), type: typesOf(row).every((other) => other.type !== type) ? (typesOf(row)[0]?.type ?? type) : type }, html("b", {}, row.name || "(none)")),
      html("span", { className: "types minor" }, ...typesOf(row).filter((other) => other.type !== type).map((other) => link({ ...placeOf(row), type: other.type, measure: null }, other.type)))) },
    { title: "Cost", key: (row) => row.usage?.cost ?? -1,
      cell: ({ usage }) => (usage ? gauge(cost(usage.cost, usage.unit, measure), percent(usage.cost / whole || 0), usage.cost / whole) : "—") },
    { title: "Change", key: ratioOf, cell: (row) => row.before !== undefined && Object.assign(
      link({ ...placeOf(row), ...comparisonWith(base, range), base_where: placeOf(row).where }, growth(row.before, row.usage?.running_cost ?? 0)),
      { className: Math.abs(ratioOf(row)) < NOTABLE ? "same" : ratioOf(row) > 0 ? "worse" : "better" }) },
    { title: "Over time", className: "text", key: (row) => row.usage?.cost ?? -1, cell: (row) => (row.usage
      ? sparkline({ ...seriesOfUsage(row.usage, range, stepOf(range, BARS)), deploys: by === "service" ? deploysIn(deploys, row.name, range) : [] })
      : seenAt(row) > 0 && html("span", { className: "note" }, `last heard from ${ago(seenAt(row))}`)) },
  ];

  return by !== "service" ? columns : [...columns,
    { title: "Last deploy", className: "minor", key: (row) => Date.parse(deploysOf(row).at(-1)?.time ?? "") || 0, cell: (row) => {
      const deploy = deploysOf(row).at(-1);

      if (!deploy) return null;
      const time = Date.parse(deploy.time);
      const around = { since: timestamp(time - 3600e3), until: time + 3600e3 < Date.now() ? timestamp(time + 3600e3) : null };

      return Object.assign(link({ ...placeOf(row), view: "compare", ...around }, deploy.version.slice(0, 12), " ", html("small", {}, ago(time))),
        { title: `${deploy.previous} → ${deploy.version}` });
    } }];
}

/** @returns {import("./parts.js").View} */
export function overview() {
  const by = html("select", { onchange: () => go({ by: by.value, sort: null }) });
  const against = html("select", { onchange: () => go({ against: against.value }) });
  const search = new SearchBox("services and functions", 250);
  const frame = Panel.frame();
  const findings = new Findings();
  const costs = new Panel("Costs");
  const costTable = new Table("costs", "Cost", 30);
  const found = new Panel("Functions");
  const foundTable = new Table("found", "Total", 15);

  costs.body.append(costTable.element);
  found.body.append(foundTable.element);
  frame.body.append(findings.panel.element, costs.element);

  /**
   * @param {Context} context
   * @param {string[]} grouping
   * @param {Range} range
   */
  const usageQuestion = (context, [name, , label], range) => question(name === "package" ? "package-usage" : "usage",
    { ...selection(selectorOf(context.type, null, []), range), ...context.measured, label, step: `${stepOf(range, BARS) / 1000} s` },
    { isMuted: range !== context.range });

  /**
   * @param {Context} context
   * @param {string[]} grouping
   * @param {string[]} chosen one of BASES
   */
  function showCosts(context, grouping, chosen) {
    const { services, type, measure, range } = context;
    const base = baseOf(range, chosen[0]);
    const isMatch = matcher(get("search") ?? "");

    setOptions(against, BASES, chosen[0]);
    costs.load([usageQuestion(context, grouping, range), usageQuestion(context, grouping, base), usageQuestion(context, GROUPINGS[0], range), question("deploys")],
      (now, then, all, deploys) => {
        const [usages, befores] = [now, then].map((rows) => new Map(rows.map((row) => [row.name ?? "", row])));
        const heard = grouping[0] === "service" ? services.filter((row) => Date.parse(row.last_seen) >= Math.min(range.since, base.since) - DAY) : [];
        const names = [...new Set([...usages.keys(), ...befores.keys(), ...heard.map((row) => row.service_name ?? "")])];
        const rows = names.map((name) => ({ name, usage: usages.get(name), before: then.length > 0 ? (befores.get(name)?.running_cost ?? 0) : undefined }));
        const whole = all.reduce((sum, row) => sum + row.cost, 0);

        costs.note.textContent = `${type} · ${counted(rows.length, grouping[0])}${all.length > 0 ? ` · ${cost(whole, all[0].unit, measure)} in all` : ""}`;
        costTable.show(columnsOf(context, grouping, base, deploys, whole), rows.filter(({ name }) => isMatch(name)), `No ${grouping[0]} matches the search.`);
      });
    return base;
  }

  /**
   * @param {Context} context
   * @param {string} query
   */
  function showFound({ type, measure, measured, range }, query) {
    const parameters = { ...selection(selectorOf(type, null, []), range), ...measured, ...granularity(), names: patternOf(query) };

    found.load([question("function-usage", parameters, { isMuted: true })], (rows) => {
      const largest = Math.max(...rows.map(({ cum }) => cum));
      /**
       * @param {string} title
       * @param {"flat" | "cum"} kind
       * @returns {import("./table.js").Column<import("./api.js").Rows["function-usage"]>}
       */
      const column = (title, kind) => ({ title, key: (row) => row[kind], cell: (row) => gauge(cost(row[kind], row.unit, measure), "", row[kind] / largest) });

      found.note.textContent = `in ${counted(new Set(rows.map((row) => row.service_name)).size, "service")}`;
      foundTable.show([
        { title: "Service", className: "service", key: (row) => row.service_name ?? "", cell: (row) => row.service_name ?? "(none)" },
        { title: "Function", className: "text", key: (row) => row.name, cell: (row) => functionLink(row.name, { ...NO_DETAILS, service: row.service_name ?? "", type }) },
        column("Self", "flat"), column("Total", "cum"),
      ], rows, "No function matches the search.");
    });
  }

  /** @param {Context} context */
  function show(context) {
    const { range } = context;
    const grouping = GROUPINGS.find(([name]) => name === get("by")) ?? GROUPINGS[0];
    const asked = BASES.filter(([name]) => name === get("against"));
    // A store that is not a day old has only the range before.
    const tried = asked.length > 0 ? asked : [BASES[0], BASES[2]];
    const query = get("search") ?? "";

    setOptions(by, GROUPINGS.map(([name]) => [name, name]), grouping[0]);
    search.show();
    if (query === "") found.element.remove();
    else if (!found.element.isConnected) frame.element.before(found.element);
    if (query === "") Panel.cancelHidden();
    else showFound(context, query);
    frame.load(tried.map(([name]) => question("label-values", { label: "__name__", ...selection("{}", baseOf(range, name)) }, { isMuted: true })), (...types) => {
      const chosen = tried.find((_, index) => types[index].length > 0);
      const base = showCosts(context, grouping, chosen ?? tried[0]);

      if (chosen) findings.show(base, range, grouping[0] === "owner" ? "__owner__" : "service_name", chosen[1], matcher(query));
      else findings.showNone(`There are no profiles from ${tried.map(([, words]) => words).join(" or from ")} to compare with.`);
    });
  }

  const controls = html("div", { className: "filters" }, labelled("By", by), labelled("Against", against), search.element);
  return { element: html("div", { className: "overview" }, controls, frame.element), show };
}
