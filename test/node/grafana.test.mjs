// Flame graphs through the tree builder of Grafana's own package.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import { connect, examples } from "./database.mjs";

const require = createRequire(import.meta.url);

// Grafana's data package wants a window, and react-use would then want a document as well.
require("react-use");
globalThis.window = { addEventListener() {} };
globalThis.navigator ??= { language: "en-US", languages: ["en-US"] };
const { createDataFrame } = require("@grafana/data");
const { FlameGraphDataContainer, checkFields } = require("./node_modules/@grafana/flamegraph/dist/cjs/FlameGraph/dataTransform.cjs");

const db = await connect("grafana");
const side = (half) => `(SELECT sum(profile) FROM captures WHERE id % 2 = ${half})`;

async function build(call) {
  const { rows, fields } = await db.query(`SELECT * FROM ${call}`);
  const frame = createDataFrame({
    fields: fields.map(({ name }) => ({
      name,
      config: { unit: rows[0].unit },
      values: rows.map((row) => (["label", "unit"].includes(name) ? row[name] : Number(row[name]))),
    })),
  });
  assert.equal(checkFields(frame), undefined);
  const tree = new FlameGraphDataContainer(frame, { collapsing: false });
  assert.equal(tree.getLevels().flat().length, rows.length);
  for (const item of tree.getLevels().flat()) {
    const self = tree.getSelf(item.itemIndexes) + tree.getSelfRight(item.itemIndexes);
    assert.equal(item.value, item.children.reduce((sum, child) => sum + child.value, self));
    assert.ok(item.children.every((child) => child.start >= item.start && child.start + child.value <= item.start + item.value));
  }
  return tree;
}

async function total(half) {
  const sum = Number(await db.value("SELECT sum(value) FROM captures, pprof_samples(profile) WHERE id % 2 = $1", [half]));
  assert.ok(sum > 0);
  return sum;
}

test("a flame graph nests", async () => {
  const tree = await build(`pprof_flamegraph(${side(0)}, max_nodes => 500)`);
  assert.equal(tree.getLevels()[0][0].value, await total(0));
});

test("a diff nests, with each side's total", async () => {
  const tree = await build(`pprof_flamegraph_diff(${side(0)}, ${side(1)})`);
  const [[root]] = tree.getLevels();
  assert.ok(tree.isDiffFlamegraph());
  assert.deepEqual([root.value - root.valueRight, root.valueRight], [await total(0), await total(1)]);
});

test("the dashboard's flame graphs show each sample type in its unit", async () => {
  const { panels } = JSON.parse(readFileSync(new URL("grafana-dashboard.json", examples), "utf8"));
  const shown = { nanoseconds: "3 µs", microseconds: "3 ms", milliseconds: "3 s", bytes: "2.93 KiB", count: "3 K" };
  const flameGraphs = panels.filter(({ type }) => type === "flamegraph");

  assert.equal(flameGraphs.length, 2);
  await db.query("SELECT pprof_create_store()");
  for (const [unit, expected] of Object.entries(shown)) {
    const variables = { selector: `{job="${unit}"}`, sample_type: unit, earlier: "1 day" };

    await db.query("SELECT pprof_ingest(pprof_from_folded('f 3000', $1, $1), $2, now() - interval '1 min', false)", [unit, { job: unit }]);
    for (const { targets, transformations } of flameGraphs) {
      const sql = targets[0].rawSql
        .replaceAll("$__timeFrom()", "(now() - interval '1 hour')")
        .replaceAll("$__timeTo()", "now()")
        .replaceAll(/\$\{(\w+):sqlstring\}/g, (_, name) => `'${variables[name]}'`);
      const tree = await build(`(${sql}) AS panel`);
      const { text, suffix } = tree.valueDisplayProcessor(tree.getLevels()[0][0].value);

      assert.equal(text + suffix, expected);
      assert.deepEqual(transformations.map(({ id, options }) => [id, options.configRefId]), [["configFromData", targets[0].refId]]);
    }
  }
});
