// A fleet that is pushing now, with costs that are known, and the check of drawn bars against them.
import assert from "node:assert/strict";

// Each service's interval in seconds, and its number of pods.
export const SERVICES = { fast: [10, 3], medium: [15, 2], slow: [60, 4] };

// Of a chart's height: less than a pixel.
const TOLERANCE = 0.002;

export class Fleet {
  start = Math.floor(Date.now() / 60e3) * 60e3 - 32 * 60e3;
  // From then on, lex costs three times as much in "medium".
  deploy = this.start + 24 * 60e3;
  // Their profiles are staggered, and follow each other with no gap.
  pods = Object.entries(SERVICES).flatMap(([service, [seconds, count]]) => Array.from({ length: count }, (_, index) =>
    ({ service, name: `${service}-${index}`, interval: 1000 * seconds, next: this.start + 1000 * Math.floor((index * seconds) / count), profiles: [] })));

  constructor(db) {
    this.db = db;
  }

  // Stores the profiles that have ended by a time.  No two in a row cost the same.
  async pushUntil(time, factor = 1) {
    const rows = [];

    for (const pod of this.pods) {
      for (; pod.next + pod.interval <= time; pod.next += pod.interval) {
        const isNew = pod.service === "medium" && pod.next >= this.deploy;
        const [lex, render] = [isNew ? 600 : 200, factor * (100 + 20 * ((3 * pod.profiles.length) % 7))].map((milli) => (milli * pod.interval) / 1000);

        pod.profiles.push({ since: pod.next, cores: (lex + render) / pod.interval });
        rows.push({ at: new Date(pod.next), milliseconds: pod.interval, stacks: `main;parse;lex ${lex}\nmain;render ${render}`,
          labels: { service_name: pod.service, pod: pod.name, version: isNew ? "v2" : "v1" } });
      }
    }
    await this.db.query(`
      SELECT pprof_ingest(pprof_set_duration(pprof_from_folded(stacks, 'cpu', 'milliseconds'), milliseconds * interval '1 ms'), labels, at)
      FROM jsonb_to_recordset($1) AS (at timestamptz, milliseconds int, stacks text, labels jsonb)`, [JSON.stringify(rows)]);
  }

  podsOf = (name) => this.pods.filter((pod) => name === undefined || pod.service === name || pod.name === name);

  // The mean cores of a service, a pod or all.  A pod goes on at the rate of its last profile.
  cores(name, since, until) {
    const amounts = this.podsOf(name).flatMap(({ profiles }) => profiles.map((profile, index) =>
      profile.cores * Math.max(0, Math.min(until, profiles[index + 1]?.since ?? until) - Math.max(since, profile.since))));

    return amounts.reduce((sum, amount) => sum + amount, 0) / (until - since);
  }

  // Checks the place, the height and the look of each bar of a chart, whose groups are the names, from the bottom.
  check(chart, names, step) {
    const { since, until, width, height, bars } = chart;
    const first = Math.floor(since / step) * step;
    const steps = Array.from({ length: Math.ceil((until - first) / step) }, (_, index) => first + index * step);
    const newest = Math.min(...names.flatMap(this.podsOf).map(({ profiles }) => profiles.at(-1).since));
    // Not settled are a pod's newest profile and the last minute.  The database read its clock between the range's end and now.
    const looksOf = (end) => [until - 1000, Date.now()].map((now) => end > Math.min(newest, now - 60e3));
    const truth = names.flatMap((name, group) => steps.map((time) => {
      const edges = [Math.max(since, time), Math.min(until, time + step)];
      const stacked = (count) => names.slice(0, count).reduce((sum, other) => sum + this.cores(other, ...edges), 0);

      return { name, time: new Date(time), left: (edges[0] - since) / (until - since), from: stacked(group), to: stacked(group + 1), looks: looksOf(time + step) };
    }));
    // A sparkline has no axis, and its highest bar fills it.
    const top = chart.top ?? Math.max(...truth.map(({ to }) => to));
    const drawn = bars.map((bar) => ({ left: bar.left / width, from: top * (1 - bar.bottom / height), to: top * (1 - bar.top / height), isFaint: bar.isFaint }));
    const agrees = (right, bar) => right.looks.includes(bar?.isFaint) && Math.abs(bar.left - right.left) < 1e-6
      && ["from", "to"].every((edge) => Math.abs(bar[edge] - right[edge]) <= TOLERANCE * top);

    assert.deepEqual(truth.map((right, index) => ({ ...right, drawn: drawn[index] })).filter((right) => !agrees(right, right.drawn)), []);
    assert.equal(drawn.length, truth.length);

    const deploys = names.flatMap(this.podsOf).some(({ service }) => service === "medium") && this.deploy >= since ? [this.deploy] : [];
    assert.deepEqual(chart.deploys.map((x) => Math.round(since + (x / width) * (until - since))), deploys);
  }

  // The overview's rows, as chartsOf gives them.
  checkOverview(charts, step) {
    assert.deepEqual(charts.map(({ cells }) => cells[0]).sort(), Object.keys(SERVICES));
    for (const chart of charts) {
      const [name, cost] = chart.cells;

      this.check(chart, [name], step);
      assert.ok(Math.abs(parseFloat(cost) / this.cores(name, chart.since, chart.until) - 1) < 0.006, `${name} costs ${cost}`);
    }
  }
}

// Runs in the page.  What each of a panel's charts has drawn, and the range that its SQL names.
export function chartsOf(panel) {
  const [since, until] = panel.querySelector("pre").textContent.match(/\d{4}-\d\d-\d\dT[\d:.]+Z/g).slice(0, 2).sort().map(Date.parse);

  return [...panel.querySelectorAll(".timeline > svg, .sparkline")].map((svg) => {
    const rules = [...svg.querySelectorAll("g > g")];

    return {
      since, until,
      width: Number(rules[0]?.firstChild.getAttribute("x2") ?? svg.viewBox.baseVal.width),
      height: rules[0]?.transform.baseVal[0].matrix.f ?? svg.viewBox.baseVal.height,
      top: rules.length > 0 ? parseFloat(rules.at(-1).textContent) : null,
      cells: [...(svg.closest("tr")?.cells ?? [])].map((cell) => cell.innerText.trim()),
      deploys: [...svg.querySelectorAll("line.deploy")].map((line) => Number(line.getAttribute("x1"))),
      bars: [...svg.querySelectorAll("path")].flatMap((path) => [...path.getAttribute("d").matchAll(/M(\S+) ([^V]+)V([^H]+)/g)]
        .map(([, left, bottom, top]) => ({ left: Number(left), bottom: Number(bottom), top: Number(top), isFaint: globalThis.getComputedStyle(path).opacity < 0.6 }))
        .sort((a, b) => a.left - b.left)),
    };
  });
}
