// Adds zoom, search and tooltips to the picture that svg.c draws.
import { layOut, placeOf, search } from "./frames.js";

(function () {
  /** @typedef {import("./frames.js").Frame & {element: SVGElement, figures: string}} Frame */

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
    return layOut([...area.querySelectorAll("svg")].map((element) => {
      const title = /** @type {Element} */ (element.firstElementChild);
      const [name, ...figures] = String(title.textContent).split("\n");

      title.remove(); // or the browser would show a second tooltip
      const depth = Number(element.getAttribute("y"));
      return { element, name, figures: figures.join("\n"), depth, value: Number(element.dataset.value) };
    }));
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
    const pixels = picture.clientWidth;

    zoomed = target;
    reset.disabled = target === root;
    for (const frame of frames) {
      const { element } = frame;
      const place = placeOf(frame, target);

      element.classList.toggle("outside", !place);
      if (!place) continue;
      element.setAttribute("x", `${100 * place.left}%`);
      element.setAttribute("width", `${100 * place.width}%`);
      element.classList.toggle("ancestor", place.isAncestor);
      element.classList.toggle("narrow", place.width * pixels < MIN_LABELLED_WIDTH);
    }
  }

  function markMatches() {
    const isOn = input.value !== "";
    const { matches, outermost } = search(frames, input.value);
    const matched = outermost.reduce((sum, frame) => sum + frame.value, 0);

    frames.forEach((frame) => frame.element.classList.toggle("match", matches[frame.index]));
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
      markMatches();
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
  input.addEventListener("input", markMatches);
  reset.addEventListener("click", () => zoom(root));
  if (picture.parentNode === document) addEventListener("keydown", handleKey);
  addEventListener("resize", () => zoom(zoomed));
  zoom(root);
})();
