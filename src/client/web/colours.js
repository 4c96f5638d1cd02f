// The colours of frames, which are the SVG's. All are light enough for dark text.
import { html } from "./dom.js";
import { hashOf } from "./tree.js";

/** @typedef {import("./tree.js").Frame} Frame */

export const MATCH = "#d07cf0";
export const INK = "#1c2128";
const NEUTRAL = "#d9dce1";
export const SAME = "#e4e5e8";
const PACKAGES = [
  "#f4a582", "#f7c873", "#9fd0a4", "#8fc1e3", "#c9b1e0", "#f2a9b8", "#e6d98a", "#86cfc7", "#f9b97f",
  "#b7d68b", "#a9b8ec", "#e3b5d6", "#dfbb9b", "#a5d8e8", "#f5d6a1", "#c3dfb9", "#eeb0a0",
];

/** @type {[number, string, string][]} up to a ratio; blue against red, which the colour-blind can tell apart */
const CHANGES = [
  [0.5, "#5b9fd6", "−50%"], [0.8, "#92c0e6", "−20%"], [0.95, "#c6def2", "−5%"], [1.05, SAME, "same"],
  [1.25, "#f9d2c4", "+5%"], [2, "#f4a48c", "+25%"], [Infinity, "#ec7360", "×2"],
];

/** @param {string} colour towards a light grey, and not the page's own, on which dark text could not be read */
export const dimmed = (colour) => `#${[1, 3, 5].map((at) => Math.round(0.3 * parseInt(colour.slice(at, at + 2), 16) + 0.7 * 0xe4).toString(16)).join("")}`;

/** @param {string} name without its directories, as "http.(*conn).serve" */
export const shortName = (name) => name.replace(/^[^([< ]*\/(?!v\d)(?=..)/, "");

/** @param {string} name without its package and type, as "serve"; a closure keeps its function's name */
export const ownName = (name) => /[^.:]+(\.func[\d.]+)?$/.exec(shortName(name).replace(/(?<=\w)[([].*[)\]]( const)?$/, ""))?.[0] ?? name;

/** @param {Frame} frame */
export function packageColour({ name }) {
  if (name === "total" || name === "(other)") return NEUTRAL;
  const directories = name.slice(0, name.length - shortName(name).length);
  return PACKAGES[hashOf(directories + shortName(name).split(/[.:([< ]/, 1)[0]) % PACKAGES.length];
}

/** @param {Frame} frame */
export const changeColour = ({ base, other }) => (CHANGES.find(([limit]) => other < base * limit) ?? CHANGES[CHANGES.length - 1])[1];

export function changeLegend() {
  return html("span", { className: "bands" }, ...CHANGES.map(([, colour, caption]) => {
    const band = html("span", {}, caption);
    band.style.background = colour;
    return band;
  }));
}
