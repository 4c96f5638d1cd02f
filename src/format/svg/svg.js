// Adds zoom, search and tooltips to the picture that svg.c draws.
(function () {
  "use strict";

  /**
   * @typedef {object} Frame
   * @property {SVGElement} element
   * @property {string} name
   * @property {string} figures the rest of its tooltip
   * @property {number} y
   * @property {number} start in the unit of the values
   * @property {number} value
   * @property {number} end the index after its last descendant
   */

  const MIN_LABELLED_WIDTH = 26;
  const TOOLTIP_OFFSET = 14;
  const TOOLTIP_ROOM = 140;

  const picture = /** @type {SVGSVGElement} */ (document.currentScript?.parentNode);
  const area = /** @type {SVGSVGElement} */ (picture.querySelector(".frames"));
  const frames = readFrames();
  if (frames.length === 0) return;
  const framesByElement = new Map(frames.map((frame) => [frame.element, frame]));
  const [root] = frames;
  let zoomed = root;

  const overlay = document.createElementNS("http://www.w3.org/2000/svg", "foreignObject");
  const toolbar = add(overlay, "div", { className: "toolbar" });
  const status = add(toolbar, "output", {});
  const input = add(toolbar, "input", { type: "search", placeholder: "Search (text or regex)" });
  const reset = add(toolbar, "button", { textContent: "Reset zoom" });
  const tooltip = add(overlay, "div", { className: "tooltip", hidden: true });
  const tooltipName = add(tooltip, "b", {});
  const tooltipFigures = add(tooltip, "span", {});

  /** @returns {Frame[]} depth first */
  function readFrames() {
    /** @type {Frame[]} */
    const all = [];
    /** @type {Frame[]} */
    const path = [];
    const elements = area.querySelectorAll("svg");

    for (const element of elements) {
      const title = /** @type {Element} */ (element.firstElementChild);
      const [name, ...figures] = String(title.textContent).split("\n");
      const y = Number(element.getAttribute("y"));
      let start = path.at(-1)?.start ?? 0;

      while (path.length > 0 && path[path.length - 1].y >= y) {
        const finished = /** @type {Frame} */ (path.pop());
        finished.end = all.length;
        start = finished.start + finished.value;
      }
      const value = Number(element.dataset.value);
      const end = elements.length;
      const frame = { element, name, figures: figures.join("\n"), y, start, value, end };
      all.push(frame);
      path.push(frame);
      title.remove(); // or the browser would show a second tooltip
    }
    return all;
  }

  /**
   * @template {keyof HTMLElementTagNameMap} Tag
   * @param {Element} parent
   * @param {Tag} tag
   * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
   * @returns {HTMLElementTagNameMap[Tag]}
   */
  function add(parent, tag, properties) {
    const element = document.createElementNS("http://www.w3.org/1999/xhtml", tag);
    parent.append(Object.assign(element, properties));
    return /** @type {HTMLElementTagNameMap[Tag]} */ (element);
  }

  /** @param {Frame} target the frame to give the full width */
  function zoom(target) {
    const first = frames.indexOf(target);
    const pixels = picture.clientWidth;

    zoomed = target;
    reset.disabled = target === root;
    frames.forEach(({ element, start, value, end }, index) => {
      const isAncestor = index < first && end > first;
      const isInside = index >= first && index < target.end;

      element.classList.toggle("outside", !isAncestor && !isInside);
      if (!isAncestor && !isInside) return;
      const left = isAncestor ? 0 : (start - target.start) / target.value;
      const width = isAncestor ? 1 : value / target.value;
      element.setAttribute("x", `${100 * left}%`);
      element.setAttribute("width", `${100 * width}%`);
      element.classList.toggle("ancestor", isAncestor);
      element.classList.toggle("narrow", width * pixels < MIN_LABELLED_WIDTH);
    });
  }

  /**
   * Names such as "(*conn).serve" are pasted more often than escaped.
   * @param {string} query
   * @returns {(name: string) => boolean}
   */
  function matcher(query) {
    /** @param {string} name */
    const contains = (name) => name.toLowerCase().includes(query.toLowerCase());
    try {
      const pattern = new RegExp(query, "i");
      return (name) => contains(name) || pattern.test(name);
    } catch {
      return contains;
    }
  }

  function search() {
    const isOn = input.value !== "";
    const matches = matcher(input.value);
    let matched = 0;
    let countedUntil = 0;

    frames.forEach((frame, index) => {
      const isMatch = isOn && frame !== root && matches(frame.name);
      frame.element.classList.toggle("match", isMatch);
      if (isMatch && index >= countedUntil) {
        matched += frame.value;
        countedUntil = frame.end;
      }
    });
    area.classList.toggle("searching", isOn);
    status.value = isOn ? `Matched ${((100 * matched) / root.value).toFixed(2)}%` : "";
  }

  /**
   * @param {Event} event
   * @returns {Frame | undefined}
   */
  function frameAt(event) {
    const element = /** @type {Element} */ (event.target).closest("svg");
    return element ? framesByElement.get(element) : undefined;
  }

  /** @param {MouseEvent} event */
  function showTooltip(event) {
    const frame = frameAt(event);

    tooltip.hidden = !frame;
    if (!frame) return;
    tooltipName.textContent = frame.name;
    tooltipFigures.textContent = frame.figures;

    const box = picture.getBoundingClientRect();
    const { offsetWidth, offsetHeight } = tooltip;
    const x = event.clientX - box.left + TOOLTIP_OFFSET;
    const y = event.clientY - box.top;
    const below = y + TOOLTIP_OFFSET;
    const fits = box.top + below + offsetHeight <= Math.min(box.bottom, innerHeight);
    tooltip.style.left = `${Math.max(0, Math.min(x, box.width - offsetWidth - 4))}px`;
    tooltip.style.top = `${fits ? below : Math.max(0, y - TOOLTIP_OFFSET - offsetHeight)}px`;
  }

  /** @param {KeyboardEvent} event */
  function handleKey(event) {
    if (event.key === "Escape") {
      input.value = "";
      search();
      zoom(root);
    } else if (event.key === "f" && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      input.focus();
    }
  }

  // Fill the window rather than scale, so that text keeps its size.
  picture.removeAttribute("viewBox");
  picture.setAttribute("width", "100%");
  picture.setAttribute("height", String(picture.height.baseVal.value + TOOLTIP_ROOM));
  overlay.setAttribute("width", "100%");
  overlay.setAttribute("height", "100%");
  picture.append(overlay);

  area.addEventListener("click", (event) => zoom(frameAt(event) ?? zoomed));
  area.addEventListener("mousemove", showTooltip);
  area.addEventListener("mouseleave", () => (tooltip.hidden = true));
  input.addEventListener("input", search);
  reset.addEventListener("click", () => zoom(root));
  if (picture.parentNode === document) addEventListener("keydown", handleKey);
  addEventListener("resize", () => zoom(zoomed));
  zoom(root);
})();
