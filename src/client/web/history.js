// The panel with a selection's cost over time, grouped by a label, which is dragged to zoom.
import { question, selection } from "./api.js";
import { button, fill, html, labelled, setOptions } from "./dom.js";
import { pickableLabels } from "./filters.js";
import { Panel } from "./panel.js";
import { seriesOf, timelineQuestion } from "./series.js";
import { get, go, goToRange, labelMatcher } from "./state.js";
import { Timeline, nameOf, swatch } from "./timeline.js";

export class History {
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
  show({ service, measure, measured, range }, selector, more = {}) {
    const label = get("group");

    this.panel.load([timelineQuestion(selector, range, { ...measured, ...more }, label), question("label-names", selection(selector, range))], (steps, labels) => {
      const series = seriesOf(steps, range, measure, label);
      const names = [...(service === null ? ["service_name"] : []), ...pickableLabels(labels)];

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
    });
  }
}
