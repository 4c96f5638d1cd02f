// The explorer's comparison of two ranges or two selectors.
import assert from "node:assert/strict";
import { test } from "node:test";
import { coloursOf, download, follow, frameAt, noteOf, panel, range, rowsOf, startExplorer, tooltip } from "./explorer.mjs";
import { chartsOf } from "./fleet.mjs";

const { db, open } = await startExplorer("explorer_compare");
const NEUTRAL = "#e4e5e8";
const versions = `view=compare&service=api&base_where=version="1"&where=version="2"&${range}`;
const changesOf = async (page) => (await rowsOf(panel(page, "Changes"))).sort();

async function ingestHalves(service, before, after, durations = ["1 s", "1 s"]) {
  await db.ingest({ service_name: service }, before, { to: 30, duration: durations[0] });
  await db.ingest({ service_name: service }, after, { from: 30, duration: durations[1] });
}

// At minute 20, a deploy makes lex take five times as long.
await db.ingest({ service_name: "api", version: "1" }, "main;parse;lex 100\nmain;render 300", { to: 20 });
await db.ingest({ service_name: "api", version: "2" }, "main;parse;lex 500\nmain;render 300", { from: 20 });

test("it is cut at the deploy, names the slowdown, and leaves its neighbours unchanged", async () => {
  for (const query of [`view=compare&service=api&${range}`, versions]) {
    const page = await open(query);
    const canvas = page.locator("canvas");

    assert.deepEqual(await changesOf(page), ["The whole 0.4 cores 0.8 cores +100.0% +100.0%", "lex 0.1 cores 0.5 cores +400.0% +100.0%"]);
    assert.equal((await rowsOf(panel(page, "Change by function")))[0], "lex +100.0% +400.0% +100.0% +400.0%");
    assert.deepEqual(await canvas.evaluate(coloursOf, 2), ["#ec7360", NEUTRAL]);
    await canvas.hover(await frameAt(canvas, 0.9, 2));
    assert.equal(await tooltip(page), "render baseline 0.3 cores comparison 0.3 cores change 0 cores 0.0%");
  }
});

test("the sides have one scale and a file each, and a function is compared too", async () => {
  const page = await open(versions);
  const sides = ["Baseline", "Comparison"].map((title) => panel(page, title));
  const charts = (await Promise.all(sides.map((side) => side.evaluate(chartsOf)))).flat();
  const [before, after] = charts.map(({ bars }) => bars[0].bottom - bars[0].top);

  assert.equal((after / before).toFixed(3), "2.000");
  for (const [index, total] of [20 * 400, 40 * 800].entries()) {
    assert.equal(await db.value("SELECT pprof_total(pprof_import($1))::float8", [await download(sides[index], "pprof")]), total);
  }
  await follow(panel(page, "Changes").getByRole("link", { name: "lex" }));
  assert.equal(await noteOf(page, "Call paths"), "0.1 cores → 0.5 cores +400.0%");
  await follow(page.getByRole("link", { name: "The comparison" }));
  assert.equal(await noteOf(page, "Difference"), "0.4 cores → 0.8 cores +100.0%");
});

test("noise has no colour, and what is written as nothing has no sign", async () => {
  await db.ingest({ service_name: "noisy" }, (minute) => `main;a ${(minute % 2 ? 20e3 : 180e3) + (minute === 41 ? 300e3 : 0)}\nmain;b ${minute === 50 ? 299999 : 300e3}`, { duration: "60 s" });
  const page = await open(`view=compare&service=noisy&${range}`);

  assert.equal(await panel(page, "Changes").locator(".body").innerText(), "Nothing changed by more than chance explains.");
  assert.deepEqual(await page.locator("canvas").evaluate(coloursOf, 2), [NEUTRAL]);
  assert.deepEqual(await rowsOf(page), ["a +2.5% +10.0% +2.5% +10.0%", "main 0.0% +2.5% +2.5%", "b 0.0% 0.0% 0.0% 0.0%"]);
  assert.equal(await page.locator("main :is(.worse, .better)").count(), 0);
});

test("the SVG is of the comparison that is loading or has failed, and never of the one before", async () => {
  await ingestHalves("other", "main;fresh 100", "main;fresh 200");
  const page = await open(`view=compare&service=api&${range}`);
  const held = [];

  await page.route(/flamegraph-diff/, (route) => held.push(route));
  await Promise.all([page.waitForRequest(/flamegraph-diff/), page.getByLabel("Service", { exact: true }).selectOption({ label: "other" })]);
  assert.match(String(await download(page, "SVG")), /<title>fresh/);
  await held[0].fulfill({ status: 500, json: { message: "it broke" } });
  await panel(page, "Difference").getByRole("alert").waitFor();
  assert.match(String(await download(page, "SVG")), /<title>fresh/);

  // The view itself has yet to hear of the next service.
  await page.route(/sample-types/, (route) => held.push(route));
  await Promise.all([page.waitForRequest(/sample-types/), page.getByLabel("Service", { exact: true }).selectOption({ label: "noisy" })]);
  const saved = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download as SVG" }).click();
  await page.unroute(/flamegraph-diff/);
  await held.at(-1).continue();
  assert.equal((await saved).suggestedFilename(), "noisy-process_cpu-diff.svg");
});

test("profiles with no duration cost a time each", async () => {
  await ingestHalves("untimed", "main 200", "main 400", [null, null]);
  const page = await open(`view=compare&service=untimed&${range}`);

  assert.match(await noteOf(page, "Baseline"), /30 profiles · 200 ms each$/);
  assert.deepEqual(await changesOf(page), ["The whole 200 ms 400 ms +100.0% +100.0%", "main 200 ms 400 ms +100.0% +100.0%"]);
  assert.equal(await noteOf(page, "Difference"), "200 ms → 400 ms +100.0%");
});

test("sides that were not measured alike show no false change", async () => {
  await ingestHalves("mixed", "main 400", "main 400", [null, "10 s"]);
  assert.equal(await noteOf(await open(`view=compare&service=mixed&${range}`), "Difference"), "400 ms/profile → 400 ms/profile 0.0%");

  const page = await open(`view=compare&service=mixed&where=pod="none"&${range}`);
  assert.equal(await noteOf(page, "Difference"), "The comparison has no profiles.");
  assert.deepEqual(await rowsOf(page), []);
});

test("slowdowns from nothing, and of a function called total, read as such", async () => {
  await ingestHalves("idle", "main 0", "main 500");
  await ingestHalves("sums", "total 100\nb 100", "total 300\nb 100");
  const slowdownsOf = async (service) => changesOf(await open(`view=compare&service=${service}&${range}`));

  assert.deepEqual(await slowdownsOf("idle"), ["The whole 0 cores 0.5 cores new —", "main 0 cores 0.5 cores new —"]);
  assert.deepEqual(await slowdownsOf("sums"), ["The whole 0.2 cores 0.4 cores +100.0% +100.0%", "total 0.1 cores 0.3 cores +200.0% +100.0%"]);
});
