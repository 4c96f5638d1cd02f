// The two sides of a comparison: each has its filters, and its range.
import { question, selection } from "./api.js";
import { highestOf } from "./bars.js";
import { html } from "./dom.js";
import { Filters } from "./filters.js";
import { cost, counted, span } from "./format.js";
import { Panel } from "./panel.js";
import { downloadButtons, fileName, granularity } from "./parts.js";
import { deploysIn, timelineOf, timelineQuestions } from "./series.js";
import { get, getAll, go, parseTime, timestamp } from "./state.js";
import { Timeline } from "./timeline.js";

/**
 * @typedef {import("./state.js").Range} Range
 * @typedef {import("./parts.js").Context} Context
 * @typedef {{selector: string, range: Range, costQuestion: import("./api.js").Question<"cost">}} Chosen
 */

/** A side needs a few profiles. */
const LEAST_SIDE_MS = 120e3;

/**
 * Until they are dragged, two selectors share the whole range. One is cut at its last deploy, or else in half.
 * @param {Context} context
 * @param {import("./api.js").Deploy[]} deploys
 * @param {boolean} hasOneSelector
 * @returns {Range[]}
 */
export function rangesOfSides({ service, range: { since, until } }, deploys, hasOneSelector) {
  const inside = service === null ? [] : deploysIn(deploys, service, { since: since + LEAST_SIDE_MS, until: until - LEAST_SIDE_MS });
  const times = inside.map(({ time }) => Math.floor(Date.parse(time) / 1000) * 1000);
  const cut = times.at(-1) ?? Math.round((since + until) / 2000) * 1000;
  const usual = hasOneSelector ? [{ since: times.at(-2) ?? since, until: cut }, { since: cut, until }] : [{ since, until }, { since, until }];

  return /** @type {const} */ (["base", "other"]).map((side, index) => ({
    since: parseTime(get(`${side}_since`), until) ?? usual[index].since,
    until: parseTime(get(`${side}_until`), until) ?? usual[index].until,
  }));
}

/** @param {{selector: string, range: Range}[]} sides */
export const bothSelections = ([base, other]) => ({ ...selection(base.selector, base.range, "base_"), ...selection(other.selector, other.range) });

class Side {
  /** @type {import("./series.js").Series | undefined} */
  series;
  range = { since: 0, until: 0 };
  #download = () => {};

  /**
   * @param {"base" | "other"} side
   * @param {string} title
   */
  constructor(side, title) {
    this.side = side;
    this.filters = new Filters(side === "base" ? "base_where" : "where");
    this.chart = new Timeline(({ since, until }) => go({ [`${side}_since`]: timestamp(since), [`${side}_until`]: timestamp(until) }));
    this.panel = new Panel(title, downloadButtons([["pprof"]], () => this.#download()));
    this.panel.element.classList.add(side);
    this.panel.element.insertBefore(this.filters.element, this.panel.body);
    this.panel.body.append(this.chart.element);
  }

  /**
   * A side outside the page's range, such as yesterday's, has a timeline of its own time.
   * @param {Context} context
   * @param {Range} range
   * @param {import("./api.js").Parameters} more
   * @param {() => void} draw
   * @returns {Chosen}
   */
  show(context, range, more, draw) {
    const { measure, measured, range: whole } = context;
    const length = Math.max(whole.until - whole.since, range.until - range.since);
    const drawn = range.since >= whole.since && range.until <= whole.until ? whole : { since: range.until - length, until: range.until };
    const selector = this.filters.show(context, drawn);
    const parameters = { ...selection(selector, range), ...measured };
    const costQuestion = question("cost", parameters);

    this.range = range;
    this.#download = () => this.panel.download("pprof", fileName(context, `-${this.side}.pb.gz`), { ...parameters, ...granularity() });
    this.panel.load([costQuestion, ...timelineQuestions(context, selector, drawn, more)], ([total], ...answers) => {
      this.panel.note.textContent = `${span(range)} · ${counted(total?.profiles ?? 0, "profile")}`
        + (total && !more.function ? ` · ${cost(total.cost, total.cost_unit, measure)} each` : "");
      this.series = timelineOf(context, answers, drawn);
      draw();
    });
    return { selector, range, costQuestion };
  }
}

export class Sides {
  #sides = [new Side("base", "Baseline"), new Side("other", "Comparison")];
  #frame = Panel.frame();
  element = this.#frame.element;

  constructor() {
    this.#frame.body.append(html("div", { className: "sides" }, ...this.#sides.map(({ panel }) => panel.element)));
  }

  /**
   * @param {Context} context
   * @param {import("./api.js").Parameters} more for the timelines
   * @param {(sides: Chosen[]) => void} then
   */
  show(context, more, then) {
    this.#frame.load([question("deploys")], (deploys) => {
      const ranges = rangesOfSides(context, deploys, `${getAll("where").sort()}` === `${getAll("base_where").sort()}`);

      then(this.#sides.map((side, index) => side.show(context, ranges[index], more, () => this.#draw())));
    });
  }

  /** To one scale. */
  #draw() {
    const highest = Math.max(...this.#sides.map(({ series, panel }) => (series && !panel.body.hidden ? highestOf(series) : 0)));

    for (const { chart, series, range } of this.#sides) if (series) chart.show(series, range, highest);
  }
}
