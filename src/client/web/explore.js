// One selection: its timeline, its flame graph and its functions.
import { CostTimeline } from "./cost_timeline.js";
import { html } from "./dom.js";
import { Filters } from "./filters.js";
import { Functions } from "./functions.js";

/** @returns {import("./parts.js").View} */
export function explore() {
  const filters = new Filters("where");
  const timeline = new CostTimeline("Timeline", filters);
  const functions = new Functions();

  /** @param {import("./parts.js").Context} context */
  function show(context) {
    const selector = filters.show(context, context.range);

    timeline.show(context, selector);
    functions.showSelection(context, selector, context.range);
  }

  return { element: html("div", {}, filters.element, timeline.panel.element, functions.element), show };
}
