// A flame graph on a canvas, with zoom and search, by pointer and by keyboard.
import { placeOf, search } from "../../format/svg/frames.js";
import { INK, MATCH, ownName, shortName } from "./colours.js";
import { announceTooltip, button, fill, hideTooltip, html, showTooltip } from "./dom.js";
import { percent } from "./format.js";
import { functionLink, get, go } from "./state.js";

/**
 * @typedef {import("./tree.js").Frame} Frame
 * @typedef {{frame: Frame, x: number, y: number, width: number, isAncestor: boolean}} Box
 *
 * @typedef {object} Look
 * @property {(frame: Frame) => string} colour
 * @property {(frame: Frame) => string} figure after the name, where there is room
 * @property {(frame: Frame) => string[][]} details for the tooltip
 */

const ROW = 20;
const MIN_WIDTH = 0.5;
const MIN_LABELLED_WIDTH = 28;
const MAX_LABEL_LENGTH = 240;
const MAX_ANCESTORS = 6;
const MAX_ROWS = 400; // browsers limit a canvas, and zooming reaches the rest

export class FlameGraph {
  #canvas = html("canvas", {
    tabIndex: 0, role: "application",
    ariaLabel: "Flame graph. Arrow keys move between frames, Enter zooms, F opens the function, and Escape resets.",
  });
  #outline = html("div", { className: "outline", hidden: true });
  #status = html("div", { className: "status" });
  element = html("div", { className: "flame" }, this.#status, html("div", { className: "picture" }, this.#canvas, this.#outline));
  /** @type {Frame[]} */
  #frames = [];
  /** @type {Box[]} */
  #boxes = [];
  /** @type {boolean[] | undefined} by index */
  #matches;
  /** @type {Box | undefined} */
  #pointed;
  /** @type {Look} */
  #look = { colour: () => "", figure: () => "", details: () => [] };
  #zoomed = 0;
  #width = 0;

  /**
   * @param {import("./state.js").Key} key of its zoom in the address
   * @param {boolean} growsUp
   */
  constructor(key, growsUp = false) {
    this.key = key;
    this.growsUp = growsUp;
    new ResizeObserver(() => this.#width !== this.#canvas.clientWidth && requestAnimationFrame(() => this.#draw())).observe(this.element);
    this.#canvas.onpointermove = (event) => this.#point(this.#boxAt(event), event);
    this.#canvas.onpointerleave = this.#canvas.onblur = () => this.#point(undefined);
    this.#canvas.onclick = (event) => this.#zoom(this.#boxAt(event)?.frame);
    this.#canvas.onkeydown = (event) => this.#handleKey(event);
  }

  /**
   * @param {Frame[]} frames
   * @param {Look} look
   */
  show(frames, look) {
    const query = get("search") ?? "";
    const id = get(this.key);
    const zoomed = frames.find((frame) => frame.id === id && frame.value > 0) ?? frames[0];
    const { matches, outermost } = search(frames, query);
    const matched = outermost.reduce((sum, frame) => sum + frame.value, 0) / frames[0].value;

    this.#frames = frames;
    this.#look = look;
    this.#matches = query === "" ? undefined : matches;
    this.#zoomed = zoomed.index;
    this.#canvas.hidden = frames[0].value === 0;
    if (this.#canvas.hidden) fill(this.#status, html("p", { className: "empty" }, "No samples."));
    else fill(this.#status,
      zoomed.index > 0 && button("Reset zoom", () => (this.#zoom(frames[0]), this.#canvas.focus({ preventScroll: true }))),
      zoomed.index > 0 && (zoomed.name === "(other)" ? "(other)" : functionLink(zoomed.name)),
      zoomed.index === 0 && html("span", { className: "note" }, "Click a frame to zoom in."),
      query !== "" && html("output", {}, `Matched ${percent(matched)}`));
    this.#draw();
  }

  /** @param {Frame | undefined} frame */
  #zoom(frame) {
    if (frame && frame.index !== this.#zoomed) go({ [this.key]: frame.index === 0 ? null : frame.id });
  }

  /** What is too narrow to see is passed over with all that it calls, so a large tree costs little. */
  #layOutBoxes() {
    const frames = this.#frames;
    const zoomed = frames[this.#zoomed];
    const skipped = Math.max(0, zoomed.depth - MAX_ANCESTORS);
    const boxes = [];

    for (let index = 0; index < frames.length; ) {
      const frame = frames[index];
      const place = placeOf(frame, zoomed);
      const row = Math.max(0, frame.depth - skipped);
      const isSeen = place !== undefined && place.width * this.#width >= MIN_WIDTH && row < MAX_ROWS;

      if (isSeen && (row > 0 || index === 0)) {
        boxes.push({ frame, x: place.left * this.#width, y: row * ROW, width: place.width * this.#width, isAncestor: place.isAncestor });
      }
      index = isSeen ? index + 1 : frame.end;
    }
    return boxes;
  }

  #draw() {
    this.#width = this.#canvas.clientWidth;
    if (this.#width === 0 || this.#frames.length === 0) return;
    const context = /** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext("2d"));
    const boxes = (this.#boxes = this.#layOutBoxes());
    const height = boxes.reduce((lowest, box) => Math.max(lowest, box.y), 0) + ROW;

    this.#canvas.width = Math.round(this.#width * devicePixelRatio);
    this.#canvas.height = Math.round(height * devicePixelRatio);
    this.#canvas.style.height = `${height}px`;
    context.scale(devicePixelRatio, devicePixelRatio);
    context.font = `12px ${getComputedStyle(this.#canvas).fontFamily}`;
    context.textBaseline = "middle";
    for (const box of boxes) {
      if (this.growsUp) box.y = height - ROW - box.y;
      this.#drawBox(context, box);
    }
    this.#point(undefined);
    if (this.#canvas.matches(":focus-visible")) this.#pointByKey(this.#zoomed);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Box} box
   */
  #drawBox(context, { frame, x, y, width, isAncestor }) {
    const isMatch = this.#matches?.[frame.index];

    context.globalAlpha = isMatch ? 1 : this.#matches || isAncestor ? 0.5 : 1;
    context.fillStyle = isMatch ? MATCH : this.#look.colour(frame);
    context.fillRect(x, y, width - Math.min(1, width / 4), ROW - 1);
    if (width < MIN_LABELLED_WIDTH) return;

    const room = width - 9;
    const name = frame.name.slice(0, MAX_LABEL_LENGTH);
    const choices = [`${name}  ${this.#look.figure(frame)}`, name, shortName(name), ownName(name)];
    let text = choices.find((choice) => choice.length * 3 < room && context.measureText(choice).width <= room);
    if (text === undefined) {
      text = choices[3].slice(0, room / 4);
      while (text !== "" && context.measureText(`${text}…`).width > room) text = text.slice(0, -Math.ceil(text.length / 16));
      text += "…";
    }
    context.globalAlpha = 1;
    context.fillStyle = INK;
    context.fillText(text, x + 4, y + ROW / 2);
  }

  /** @param {MouseEvent} event */
  #boxAt({ offsetX, offsetY }) {
    return this.#boxes.find(({ x, y, width }) => offsetY >= y && offsetY < y + ROW && offsetX >= x && offsetX < x + width);
  }

  /**
   * @param {Box | undefined} box
   * @param {{clientX: number, clientY: number}} [at]
   */
  #point(box, at) {
    if (this.#pointed && !box) hideTooltip();
    this.#pointed = box;
    this.#outline.hidden = !box;
    if (!box) return;
    Object.assign(this.#outline.style, { left: `${box.x}px`, top: `${box.y}px`, width: `${box.width}px`, height: `${ROW - 1}px` });
    if (!at) this.#outline.scrollIntoView({ block: "nearest" });
    const { left, bottom } = this.#outline.getBoundingClientRect();
    showTooltip(at ?? { clientX: left, clientY: bottom - 8 }, box.frame.name, this.#look.details(box.frame));
  }

  /** @param {number | undefined} index */
  #pointByKey(index) {
    const box = this.#boxes.find(({ frame }) => frame.index === index);

    if (!box) return;
    this.#point(box);
    announceTooltip();
  }

  /** @param {KeyboardEvent} event */
  #handleKey(event) {
    const frame = this.#pointed?.frame ?? this.#frames[this.#zoomed];
    const seen = this.#boxes.map((box) => box.frame);
    const level = seen.filter(({ depth }) => depth === frame.depth);
    const toCaller = () => this.#pointByKey(seen.some(({ index }) => index === frame.parent) ? frame.parent : 0);
    const toCallee = () => this.#pointByKey(seen.filter(({ parent }) => parent === frame.index).sort((a, b) => b.value - a.value)[0]?.index ?? (frame.index === 0 ? seen[1]?.index : undefined));
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      ArrowUp: this.growsUp ? toCallee : toCaller,
      ArrowDown: this.growsUp ? toCaller : toCallee,
      ArrowLeft: () => this.#pointByKey(level[level.indexOf(frame) - 1]?.index),
      ArrowRight: () => this.#pointByKey(level[level.indexOf(frame) + 1]?.index),
      Enter: () => this.#zoom(frame),
      Escape: () => this.#zoom(this.#frames[0]),
      f: () => frame.index > 0 && frame.name !== "(other)" && functionLink(frame.name).click(),
    };
    const action = actions[event.key];

    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  }
}
