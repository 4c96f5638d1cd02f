// The panel with a selection's cost over time, grouped by a label, which is dragged to zoom.
import { question, selection } from "./api.js";
import { nameOf, swatch } from "./bars.js";
import { button, fill, html, labelled, setOptions } from "./dom.js";
import { groupableLabels } from "./filters.js";
import { Panel } from "./panel.js";
import { timelineOf, timelineQuestions } from "./series.js";
import { get, go, goToRange, labelMatcher } from "./state.js";
import { Timeline } from "./timeline.js";

export class CostTimeline {
  #group = html("select", { onchange: () => go({ group: this.#group.value || null }) });
  #chart = new Timeline(goToRange);
  #legend = html("div", { className: "legend" });

  /**
   * @param {string} title
   * @param {import("./filters.js").Filters} filters where a group of the legend is added
   */
  constructor(title, filters) {
    this.filters = filters;
    this.panel = new Panel(title, labelled("Group by", this.#group));
    this.panel.body.append(this.#chart.element, this.#legend);
  }

  /**
   * @param {import("./parts.js").Context} context
   * @param {string} selector
   * @param {import("./api.js").Parameters} more
   */
  show(context, selector, more = {}) {
    const { service, range } = context;
    const label = get("group");

    this.panel.load([question("label-names", selection(selector, range)), ...timelineQuestions(context, selector, range, more, label)], (labels, ...answers) => {
      const series = timelineOf(context, answers, range, label);
      const names = groupableLabels(labels, service);
      const focused = [...this.#legend.children].find((item) => item === document.activeElement)?.textContent;

      setOptions(this.#group, [["", "nothing"], ...names.map((name) => [name, name])], label ?? "");
      this.panel.note.textContent = "Drag to zoom in.";
      this.#chart.show(series);
      fill(this.#legend, ...series.groups.map((group, index) => {
        if (label === null) return null;
        const item = button(nameOf(group), () => this.filters.add(labelMatcher(label, "=", group.name ?? "")),
          { disabled: group.name === undefined, title: "Show only this" });

        item.prepend(swatch(group, index));
        return item;
      }));
      [...this.#legend.querySelectorAll("button")].find((item) => item.textContent === focused)?.focus({ preventScroll: true });
    });
  }
}
