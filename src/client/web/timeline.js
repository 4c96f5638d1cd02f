// A chart of stacked bars, in which a range is picked by dragging or by keyboard.
import { barsOf, highestOf, nameOf, swatch } from "./bars.js";
import { announceTooltip, fill, hideTooltip, html, showTooltip, svg } from "./dom.js";
import { clock, day, span } from "./format.js";
import { STEPS } from "./series.js";

/**
 * @typedef {import("./state.js").Range} Range
 * @typedef {import("./series.js").Series} Series
 */

const LEAST_LEFT = 76;
const LETTER_PIXELS = 6.4;
const TOP = 16;
const BOTTOM = 22;
const TICK_PIXELS = 90;

/** @param {import("./api.js").Deploy} deploy */
const deployTitle = ({ service_name, previous, version }) => `${service_name}: ${previous} → ${version}`;

/**
 * Round local times, so far apart. The clock may change between them.
 * @param {Range} range
 * @param {number} distance
 */
function roundTimes({ since, until }, distance) {
  /** @param {number} time */
  const offsetAt = (time) => new Date(time).getTimezoneOffset() * 60e3;
  const times = [];

  for (let local = Math.floor((since - offsetAt(since)) / distance) * distance; ; local += distance) {
    const time = distance < 7200e3 ? local + offsetAt(since) : local + offsetAt(local + offsetAt(local));

    if (time >= until) return times;
    if (time >= since) times.push(time);
  }
}

/**
 * The distance between lines of the grid: round, and such that at most four reach the top.
 * @param {Series} series
 * @param {number} highest
 */
function gridOf(series, highest) {
  const least = (highest || 1) / 4;
  const unit = series.isBytes ? 1024 ** Math.floor(Math.log(least) / Math.log(1024)) : 1;
  const power = unit * 10 ** Math.floor(Math.log10(least / unit));

  if (series.isBytes && least > 100 * unit) return unit * 2 ** Math.ceil(Math.log2(least / unit));
  return power * ([1, 2, 2.5, 5].find((factor) => factor * power >= least) ?? 10);
}

export class Timeline {
  element = html("div", {
    className: "timeline", tabIndex: 0, role: "application",
    ariaLabel: "Timeline. Arrow keys move between steps, with Shift they mark a range, and Enter picks it.",
  });
  #marker = svg("rect", { class: "marker", y: 0 });
  /** @type {Series | undefined} */
  #series;
  /** @type {Range | undefined} */
  #picked;
  /** @type {{from: number, to: number} | undefined} the starts of the steps under the pointer or the keyboard */
  #marked;
  #isDragging = false;
  #highest = 0;
  #left = LEAST_LEFT;

  /** @param {(range: Range) => void} pick */
  constructor(pick) {
    this.pick = pick;
    new ResizeObserver(() => this.#draw()).observe(this.element);
    this.element.onpointerdown = (event) => {
      this.#movePointer(event);
      this.#isDragging = event.button === 0;
      this.element.setPointerCapture(event.pointerId);
    };
    this.element.onpointermove = (event) => this.#movePointer(event);
    this.element.onpointerup = () => (this.#isDragging && this.#marked?.from !== this.#marked?.to ? this.#pickMarked() : this.#unmark());
    this.element.onpointerleave = this.element.onpointercancel = this.element.onblur = () => this.#unmark();
    this.element.onkeydown = (event) => this.#handleKey(event);
  }

  /**
   * @param {Series} series
   * @param {Range} [picked] stands out from the rest
   * @param {number} highest the value that its scale must reach
   */
  show(series, picked, highest = highestOf(series)) {
    this.#highest = highest;
    this.#series = series;
    this.#picked = picked;
    this.#draw();
  }

  get #width() {
    return this.element.clientWidth - this.#left;
  }

  /** @param {number} time */
  #xOf(time) {
    const { since, until } = /** @type {Series} */ (this.#series).range;
    return Math.max(0, Math.min(1, (time - since) / (until - since))) * this.#width;
  }

  #draw() {
    const series = this.#series;
    const height = this.element.clientHeight - TOP - BOTTOM;
    if (!series || this.#width <= 0) return;
    if (series.groups.length === 0) return fill(this.element, html("p", { className: "empty" }, "No profile matches in this range."));

    const grid = gridOf(series, this.#highest);
    const lines = Math.ceil(this.#highest / grid) || 1;
    const labels = Array.from({ length: lines + 1 }, (_, line) => (line > 0 ? series.format(line * grid) : "0"));

    this.#left = Math.max(LEAST_LEFT, Math.ceil(12 + LETTER_PIXELS * Math.max(...labels.map(({ length }) => length))));
    const rules = labels.map((label, line) => svg("g", { transform: `translate(0 ${height * (1 - line / lines)})` },
      svg("line", { x2: this.#width }), svg("text", { x: -8, y: 4, "text-anchor": "end" }, label)));
    const unpicked = this.#picked ? [[0, this.#xOf(this.#picked.since)], [this.#xOf(this.#picked.until), this.#width]] : [];

    this.#marker.setAttribute("height", String(height));
    fill(this.element, svg("svg", {}, svg("g", { transform: `translate(${this.#left} ${TOP})` },
      ...rules, ...barsOf(series, this.#width, height, lines * grid), ...this.#ticks(series, height + 16),
      ...unpicked.map(([left, right]) => svg("rect", { class: "unpicked", x: left, width: right - left, height })),
      ...this.#deploys(series, height), this.#marker)));
  }

  /**
   * Each has its version above it, where there is room.
   * @param {Series} series
   * @param {number} height
   */
  #deploys({ deploys = [] }, height) {
    const places = deploys.map(({ time }) => this.#xOf(Date.parse(time)));

    return deploys.flatMap(({ version }, index) => {
      const text = version.slice(0, 12);
      const hasRoom = (places[index + 1] ?? this.#width) - places[index] > LETTER_PIXELS * text.length + 4;

      return [svg("line", { class: "deploy", x1: places[index], x2: places[index], y1: -12, y2: height }),
        hasRoom && svg("text", { x: places[index] + 4, y: -4 }, text)];
    });
  }

  /**
   * @param {Series} series
   * @param {number} y
   */
  #ticks({ range: { since, until } }, y) {
    const least = ((until - since) * TICK_PIXELS) / this.#width;
    const distance = 1000 * (STEPS.find((step) => step * 1000 >= least) ?? 86400 * Math.ceil(least / 86400e3));

    return roundTimes({ since, until }, distance).filter((time) => this.#xOf(time) < this.#width - 20).map((time) =>
      svg("text", { x: this.#xOf(time), y, "text-anchor": "middle" }, distance >= 86400e3 || clock(time) === "00:00" ? day(time) : clock(time)));
  }

  #markedRange() {
    const { range, step } = /** @type {Series} */ (this.#series);
    const { from, to } = this.#marked ?? { from: range.since, to: range.until };

    return { since: Math.max(range.since, Math.min(from, to)), until: Math.min(range.until, Math.max(from, to) + step) };
  }

  /**
   * @param {number} time
   * @param {boolean} isExtending
   */
  #mark(time, isExtending) {
    const { range, step, groups, format, unsettled = Infinity, deploys = [] } = /** @type {Series} */ (this.#series);
    const to = Math.floor(Math.max(range.since, Math.min(range.until - 1, time)) / step) * step;
    const from = isExtending ? (this.#marked?.from ?? to) : to;

    this.#marked = { from, to };
    const marked = this.#markedRange();
    const { left, top } = this.element.getBoundingClientRect();
    const rows = groups.map((group, index) => group.values.has(to) &&
      [groups.length > 1 || group.name ? html("span", {}, swatch(group, index), nameOf(group)) : "cost", format(group.values.get(to) ?? 0)]);
    const remarks = [...deploys.filter(({ time }) => Math.floor(Date.parse(time) / step) * step === to).map((deploy) => ["deploy", deployTitle(deploy)]),
      ...(to + step > unsettled ? [["not settled", "partly a forecast"]] : [])];

    this.#marker.setAttribute("x", String(this.#xOf(marked.since)));
    this.#marker.setAttribute("width", String(this.#xOf(marked.until) - this.#xOf(marked.since)));
    showTooltip({ clientX: left + this.#left + this.#xOf(to + step), clientY: top + this.element.clientHeight - 14 }, span(marked),
      from === to ? [...rows.filter((row) => row !== false).reverse(), ...remarks] : []);
  }

  #unmark() {
    this.#marked = undefined;
    this.#isDragging = false;
    this.#marker.setAttribute("width", "0");
    hideTooltip();
  }

  #pickMarked() {
    const range = this.#markedRange();
    this.#unmark();
    this.pick(range);
  }

  /** @param {PointerEvent} event */
  #movePointer({ clientX }) {
    if (!this.#series?.groups.length) return;
    const { since, until } = this.#series.range;
    this.#mark(since + ((clientX - this.element.getBoundingClientRect().left - this.#left) / this.#width) * (until - since), this.#isDragging);
  }

  /** @param {KeyboardEvent} event */
  #handleKey(event) {
    if (!this.#series?.groups.length || event.altKey) return;
    const { range, step } = this.#series;
    const at = this.#marked?.to;
    const time = {
      ArrowLeft: at === undefined ? range.until : at - step,
      ArrowRight: at === undefined ? range.since : at + step,
      Home: range.since,
      End: range.until,
    }[event.key];

    if (time !== undefined) {
      event.preventDefault();
      this.#mark(time, event.shiftKey);
      announceTooltip();
    } else if (event.key === "Enter" && this.#marked) this.#pickMarked();
    else if (event.key === "Escape") this.#unmark();
  }
}
