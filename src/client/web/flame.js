// A flame graph on a canvas, with zoom and search, by pointer and by keyboard.
import { placeOf, search } from "../../format/svg/frames.js";
import { INK, MATCH, dimmed, ownName, shortName } from "./colours.js";
import { announceTooltip, button, fill, hideTooltip, html, showTooltip } from "./dom.js";
import { percent } from "./format.js";
import { isQuiet } from "./refresh.js";
import { addFilter, functionLink, get, go, labelMatcher } from "./state.js";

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
    ariaLabel: "Flame graph. Arrow keys move between frames, Enter zooms, and Escape resets. The key f opens the function, o keeps only its samples, and x leaves them out.",
  });
  #outline = html("div", { className: "outline", hidden: true });
  #status = html("div", { className: "status" });
  #tooDeep = html("p", { className: "note", hidden: true }, `Only ${MAX_ROWS} levels are drawn. Zoom in on the last for those below it.`);
  element = html("div", { className: "flame" }, this.#status, this.#tooDeep, html("div", { className: "picture" }, this.#canvas, this.#outline));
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
  /** @type {PointerEvent | undefined} while the pointer is on the graph */
  #pointer;
  #shownStatus = "";
  #zoomed = 0;
  #width = 0;

  /**
   * @param {import("./state.js").Key} key of its zoom in the address
   * @param {{growsUp?: boolean, isOfStore?: boolean}} how a frame that is not of the store leads nowhere
   */
  constructor(key, { growsUp = false, isOfStore = true } = {}) {
    this.key = key;
    this.growsUp = growsUp;
    this.isOfStore = isOfStore;
    new ResizeObserver(() => this.#width !== this.#canvas.clientWidth && requestAnimationFrame(() => this.#draw())).observe(this.element);
    this.#canvas.onpointermove = (event) => this.#point(this.#boxAt((this.#pointer = event)), event);
    this.#canvas.onpointerleave = this.#canvas.onblur = () => this.#point((this.#pointer = undefined));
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
    this.#showStatus(zoomed, query === "" ? "" : `Matched ${percent(matched)}`);
    this.#draw();
  }

  /** @param {Frame} frame */
  #isFunction = (frame) => this.isOfStore && (frame.index > 0 || this.key !== "zoom") && frame.name !== "(other)";

  /**
   * @param {Frame} zoomed
   * @param {string} matched
   */
  #showStatus(zoomed, matched) {
    const status = JSON.stringify([this.#canvas.hidden, zoomed.id, matched]);
    const isZoomed = zoomed.index > 0;
    const hasActions = isZoomed && this.#isFunction(zoomed);

    if (status === this.#shownStatus) return;
    this.#shownStatus = status;
    if (this.#canvas.hidden) return fill(this.#status, html("p", { className: "empty" }, "No samples."));
    fill(this.#status,
      isZoomed && button("Reset zoom", () => (this.#zoom(this.#frames[0]), this.#canvas.focus({ preventScroll: true }))),
      hasActions && button("Focus", () => this.#filter(zoomed, "="), { title: "Keep only the samples that have this function" }),
      hasActions && button("Leave out", () => this.#filter(zoomed, "!="), { title: "Leave out the samples that have this function" }),
      isZoomed ? (hasActions ? functionLink(zoomed.name) : html("span", { className: "name" }, zoomed.name))
        : html("span", { className: "note" }, "Click a frame to zoom in."),
      matched !== "" && html("output", {}, matched));
  }

  /**
   * @param {Frame} frame
   * @param {string} operator
   */
  #filter(frame, operator) {
    if (!this.#isFunction(frame)) return;
    addFilter(labelMatcher("__function__", operator, frame.name), { [this.key]: null });
    this.#canvas.focus({ preventScroll: true });
  }

  /**
   * The address may have a zoom that these frames lack.
   * @param {Frame | undefined} frame
   */
  #zoom(frame) {
    if (frame) go({ [this.key]: frame.index === 0 ? null : frame.id });
  }

  /** What is too narrow to see is passed over with all that it calls, so a large tree costs little. */
  #layOutBoxes() {
    const frames = this.#frames;
    const zoomed = frames[this.#zoomed];
    const skipped = Math.max(0, zoomed.depth - MAX_ANCESTORS);
    const boxes = [];

    this.#tooDeep.hidden = true;
    for (let index = 0; index < frames.length; ) {
      const frame = frames[index];
      const place = placeOf(frame, zoomed);
      const row = Math.max(0, frame.depth - skipped);
      const isWide = place !== undefined && place.width * this.#width >= MIN_WIDTH;
      const isSeen = isWide && row < MAX_ROWS;

      if (isWide && !isSeen) this.#tooDeep.hidden = false;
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
    this.#pointAgain();
  }

  /** Fresh figures leave the pointer and the keyboard where they were. */
  #pointAgain() {
    const id = this.#pointed?.frame.id;
    const same = this.#boxes.find(({ frame, isAncestor }) => frame.id === id && !isAncestor);

    this.#point(undefined);
    if (this.#pointer) this.#point(this.#boxAt(this.#pointer), this.#pointer);
    else if (this.#canvas.matches(":focus-visible")) this.#pointByKey(same?.frame.index ?? this.#zoomed, !isQuiet);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Box} box
   */
  #drawBox(context, { frame, x, y, width, isAncestor }) {
    const isMatch = this.#matches?.[frame.index];

    context.fillStyle = isMatch ? MATCH : this.#matches || isAncestor ? dimmed(this.#look.colour(frame)) : this.#look.colour(frame);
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
    context.fillStyle = INK;
    context.fillText(text, x + 4, y + ROW / 2);
  }

  /** @param {MouseEvent} event */
  #boxAt({ clientX, clientY }) {
    const { left, top } = this.#canvas.getBoundingClientRect();
    const [offsetX, offsetY] = [clientX - left, clientY - top];

    return this.#boxes.find(({ x, y, width }) => offsetY >= y && offsetY < y + ROW && offsetX >= x && offsetX < x + width);
  }

  /**
   * @param {Box | undefined} box
   * @param {{clientX: number, clientY: number}} [at]
   */
  #point(box, at, scrolls = false) {
    if (this.#pointed && !box) hideTooltip();
    this.#pointed = box;
    this.#outline.hidden = !box;
    if (!box) return;
    Object.assign(this.#outline.style, { left: `${box.x}px`, top: `${box.y}px`, width: `${box.width}px`, height: `${ROW - 1}px` });
    if (scrolls) this.#outline.scrollIntoView({ block: "nearest" });
    const { left, bottom } = this.#outline.getBoundingClientRect();
    showTooltip(at ?? { clientX: left, clientY: bottom - 8 }, box.frame.name, this.#look.details(box.frame));
  }

  /** @param {number | undefined} index */
  #pointByKey(index, scrolls = true) {
    const box = this.#boxes.find(({ frame }) => frame.index === index);

    if (!box) return;
    this.#pointer = undefined;
    this.#point(box, undefined, scrolls);
    if (scrolls) announceTooltip();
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
      f: () => this.#isFunction(frame) && functionLink(frame.name).click(),
      o: () => this.#filter(frame, "="),
      x: () => this.#filter(frame, "!="),
    };
    const action = actions[event.key.length === 1 ? event.key.toLowerCase() : event.key];

    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  }
}
