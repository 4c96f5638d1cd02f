// Making elements. A string is always text, never markup.

/** @typedef {Node | string | false | null | undefined} Child */

/** @param {Child[]} children */
const present = (children) => children.filter((child) => child instanceof Node || typeof child === "string");

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function html(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...present(children));
  return element;
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} children
 * @returns {SVGElementTagNameMap[Tag]}
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...present(children));
  return element;
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...present(children));
}

/**
 * @param {string} text
 * @param {() => void} onclick
 * @param {Partial<HTMLButtonElement>} properties
 */
export function button(text, onclick, properties = {}) {
  return html("button", { type: "button", onclick, ...properties }, text);
}

/**
 * @param {string} caption
 * @param {HTMLElement} control
 */
export function labelled(caption, control) {
  control.ariaLabel = caption;
  return html("label", { className: "field" }, html("span", {}, caption), control);
}

/**
 * A chosen value that is not among the options is added, so that a link never shows another.
 * @param {HTMLSelectElement} select
 * @param {string[][]} options each a value and its text
 * @param {string} chosen
 */
export function setOptions(select, options, chosen) {
  const all = options.some(([value]) => value === chosen) ? options : [...options, [chosen, chosen]];

  if (select.dataset.options !== JSON.stringify(all)) fill(select, ...all.map(([value, text]) => new Option(text, value)));
  select.dataset.options = JSON.stringify(all);
  select.value = chosen;
}

const tooltip = html("div", { className: "tooltip", role: "tooltip", hidden: true });
const TOOLTIP_OFFSET = 14;

/**
 * @param {{clientX: number, clientY: number}} point
 * @param {string} title
 * @param {Child[][]} rows
 */
export function showTooltip({ clientX, clientY }, title, rows) {
  const cells = rows.map((row) => html("tr", {}, ...row.map((cell) => html("td", {}, cell))));

  fill(tooltip, html("b", {}, title), html("table", {}, ...cells));
  tooltip.hidden = false;
  document.body.append(tooltip);
  const { offsetWidth, offsetHeight } = tooltip;
  const fitsBelow = clientY + TOOLTIP_OFFSET + offsetHeight < innerHeight;
  tooltip.style.left = `${Math.max(4, Math.min(clientX + TOOLTIP_OFFSET, innerWidth - offsetWidth - 20))}px`;
  tooltip.style.top = `${fitsBelow ? clientY + TOOLTIP_OFFSET : clientY - TOOLTIP_OFFSET - offsetHeight}px`;
}

export function hideTooltip() {
  tooltip.hidden = true;
}

const announcer = html("div", { className: "unseen", ariaLive: "polite" });

/** Has a screen reader say what the tooltip shows. */
export function announceTooltip() {
  if (!announcer.isConnected) document.body.append(announcer);
  announcer.textContent = tooltip.innerText;
}
