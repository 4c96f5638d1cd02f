// One side of a comparison: its filters, and its range within the page's.
import { question, selection } from "./api.js";
import { Filters } from "./filters.js";
import { cost, counted, span } from "./format.js";
import { Panel } from "./panel.js";
import { seriesOf, timelineQuestion } from "./series.js";
import { get, getAll, go, parseTime, selectorOf, timestamp } from "./state.js";
import { Timeline } from "./timeline.js";

/** @typedef {import("./state.js").Range} Range */

/**
 * Until a range is dragged, two selectors share the whole of it, and one is compared by its halves.
 * @param {"base" | "other"} side
 * @param {Range} whole
 * @returns {Range}
 */
function rangeOf(side, whole) {
  const middle = Math.round((whole.since + whole.until) / 2000) * 1000;
  const half = side === "base" ? { since: whole.since, until: middle } : { since: middle, until: whole.until };
  const usual = `${getAll("where").sort()}` === `${getAll("base_where").sort()}` ? half : whole;

  return {
    since: parseTime(get(`${side}_since`), whole.until) ?? usual.since,
    until: parseTime(get(`${side}_until`), whole.until) ?? usual.until,
  };
}

export class Side {
  /**
   * @param {"base" | "other"} side
   * @param {string} title
   */
  constructor(side, title) {
    this.side = side;
    this.filters = new Filters(side === "base" ? "base_where" : "where");
    this.chart = new Timeline(({ since, until }) => go({ [`${side}_since`]: timestamp(since), [`${side}_until`]: timestamp(until) }));
    this.panel = new Panel(title);
    this.panel.element.classList.add(side);
    this.panel.element.insertBefore(this.filters.element, this.panel.body);
    this.panel.body.append(this.chart.element);
  }

  /** @param {import("./parts.js").Context} context */
  show({ service, type, measure, measured, range: whole }) {
    const selector = selectorOf(type, service, getAll(this.filters.key));
    const range = rangeOf(this.side, whole);
    const costQuestion = question("cost", { ...selection(selector, range), ...measured });

    this.filters.show(selectorOf(type, service, []), whole);
    this.panel.load([timelineQuestion(selector, whole, measured), costQuestion], (steps, [total]) => {
      this.panel.note.textContent = `${span(range)} · ${counted(total?.profiles ?? 0, "profile")}`
        + (total ? ` · ${cost(total.cost, total.cost_unit, measure)} each` : "");
      this.chart.show(seriesOf(steps, whole, measure), range);
    });
    return { costQuestion, parameters: selection(selector, range, this.side === "base" ? "base_" : "") };
  }
}
