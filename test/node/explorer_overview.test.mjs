// The overview, and where it leads: what changed, whose code it is, and which label explains it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { at, choose, download, follow, noteOf, panel, parameter, range, rowsOf, settled, startExplorer } from "./explorer.mjs";

const { db, open } = await startExplorer("explorer_overview");
const DAY = 1440;
const costsOf = async (page) => (await rowsOf(panel(page, "Costs"))).map((row) => row.replace(/ \d+ \w+ ago$/, ""));

// Two pods of "cart" use 0.3 cores each.  Today, the one in "eu" spends 0.4 more in regexp.  "pay" stays at 0.8.
for (const from of [-DAY, 0]) {
  for (const region of ["eu", "us"]) {
    await db.ingest({ service_name: "cart", region, tier: "web" },
      `shop/cart.Serve;shop/cart.Check;regexp.Compile ${from === 0 && region === "eu" ? 500 : 100}\nshop/cart.Serve;shop/log.Info 200`, { from, to: from + 60 });
  }
  await db.ingest({ service_name: "pay" }, "shop/pay.Charge 700\nshop/pay.Charge;shop/log.Info 100", { from, to: from + 60 });
}
await db.query("INSERT INTO profiles.owners (function, owner) VALUES ('^shop/cart', 'checkout'), ('^shop/pay', 'billing'), ('^shop/log', 'platform')");

test("it opens on each service's cost and change, and a finding leads to its comparison", async () => {
  const page = await open(range);
  const findings = panel(page, "What changed");

  assert.deepEqual(await costsOf(page), ["cart 1 core 55.6% +66.7%", "pay 0.8 cores 44.4% 0.0%"]);
  assert.equal(await noteOf(page, "Costs"), "process_cpu · 2 services · 1.8 cores in all");
  assert.match(String(await rowsOf(findings)), /^cart process_cpu \+66.7% 0.3 cores → 0.5 cores shop\/cart.Check ?\+200.0%$/);

  await follow(findings.getByRole("link", { name: "cart process_cpu" }));
  assert.equal(await noteOf(page, "Difference"), "0.3 cores → 0.5 cores +66.7%");
  await page.goBack();
  await follow(findings.getByRole("link", { name: "shop/cart.Check" }));
  assert.equal(await noteOf(page, "Call paths"), "0.1 cores → 0.3 cores +200.0%");
});

test("it can be by owner or by package, and each row leads to its figures", async () => {
  const page = await open(`by=owner&${range}`);

  assert.deepEqual(await costsOf(page), ["billing 0.7 cores 38.9% 0.0%", "checkout 0.6 cores 33.3% +200.0%", "platform 0.5 cores 27.8% 0.0%"]);
  assert.deepEqual((await rowsOf(panel(page, "What changed"))).map((row) => row.split(" ", 3).join(" ")), ["checkout process_cpu +200.0%"]);
  await follow(panel(page, "What changed").getByRole("link", { name: "checkout" }));
  assert.match(await noteOf(page, "Difference"), / \+200.0%$/);
  await page.goBack();
  await choose(page, "By", "package");
  assert.deepEqual(await costsOf(page), ["shop/pay 0.7 cores 38.9% 0.0%", "regexp 0.6 cores 33.3% +200.0%", "shop/log 0.5 cores 27.8% 0.0%"]);
  await follow(panel(page, "Costs").getByRole("link", { name: "regexp" }));
  assert.equal(await noteOf(page, "Flame graph"), "36 s in all");
});

test("a search finds a function in every service", async () => {
  const page = await open(range);

  await page.keyboard.press("/");
  await page.keyboard.type("LOG.info");
  await panel(page, "Functions").waitFor();
  await settled(page);
  assert.deepEqual(await rowsOf(panel(page, "Functions")), ["cart shop/log.Info 0.4 cores 0.4 cores", "pay shop/log.Info 0.1 cores 0.1 cores"]);
  await follow(panel(page, "Functions").getByRole("link").last());
  assert.deepEqual([await parameter(page, "service"), await noteOf(page, "Call paths")], ["pay", "total 6 s (12.5%)"]);
});

test("My code folds libraries into their callers, in the graph, the table, the download and the comparison", async () => {
  const page = await open(`view=explore&service=cart&${range}`);
  const depth = async () => (await page.locator("canvas").boundingBox()).height / 20;

  assert.deepEqual([(await rowsOf(page))[0], await depth()], ["regexp.Compile 36 s 60.0% 36 s 60.0%", 4]);
  await follow(page.getByLabel("My code"));
  assert.deepEqual([(await rowsOf(page))[0], await depth()], ["shop/cart.Check 36 s 60.0% 36 s 60.0%", 3]);
  assert.doesNotMatch(String(await download(page, "SVG")), /regexp\.Compile/);

  await open(`view=compare&service=cart&own=1&base_where=region="us"&where=region="eu"&${range}`);
  assert.equal((await rowsOf(panel(page, "Change by function")))[0], "shop/cart.Check +133.3% +400.0% +133.3% +400.0%");
  assert.equal(await depth(), 3);
  assert.doesNotMatch(await page.locator("main").innerText(), /regexp/);
});

test("the labels view names the label that explains a change, with every value's share and timeline", async () => {
  const page = await open(`view=labels&service=cart&base_since=${at(-DAY)}&base_until=${at(60 - DAY)}&other_since=${at(0)}&${range}`);
  const heights = () => page.locator(".sparkline").evaluateAll((charts) => charts.map((chart) => chart.querySelector("path").getBBox().height.toFixed(1)));

  assert.deepEqual(await rowsOf(panel(page, "Which label explains the change")), ["region eu 0.3 cores → 0.7 cores +133.3% 50.0% 100.0% 50.0%"]);
  assert.deepEqual(await rowsOf(panel(page, "Values")), ["eu 0.7 cores 70.0%", "us 0.3 cores 30.0%"]);
  assert.deepEqual(await heights(), [24, (24 * 3) / 7].map((height) => height.toFixed(1)));
  await follow(page.getByRole("link", { name: "us", exact: true }));
  assert.equal(await noteOf(page, "Flame graph"), "18 s in all");
});

test("a service's cost, unit and rank stay as others come and go, or have no duration", async () => {
  await db.ingest({ service_name: "brief" }, "main 600", { from: 20, to: 30 });
  await db.ingest({ service_name: "hello" }, "main 900", { from: 40, to: 41, duration: null });
  const costs = async () => (await costsOf(await open(range))).map((row) => row.split(" ", 3).join(" "));

  assert.deepEqual(await costs(), ["cart 1 core", "pay 0.8 cores", "brief 0.1 cores", "hello 0.00025 cores"]);
  await db.ingest({ service_name: "steady" }, "main 200");
  assert.deepEqual(await costs(), ["cart 1 core", "pay 0.8 cores", "steady 0.2 cores", "brief 0.1 cores", "hello 0.00025 cores"]);
});

test("a baseline that has profiles for only a part of its time shows no change", async () => {
  for (const pod of ["a", "b"]) await db.ingest({ service_name: "young", pod }, "main 300", { from: -17 });
  const page = await open(`against=range&search=young&${range}`);

  assert.deepEqual(await costsOf(page), ["young 0.6 cores 22.2% 0.0%"]);
  await open(`view=labels&service=young&since=${at(-60)}&until=${at(60)}`);
  assert.deepEqual(await rowsOf(panel(page, "Which label explains the change")), []);
});

test("a label whose values were all replaced explains nothing", async () => {
  for (const [version, from] of [["1", 0], ["2", 30]]) {
    for (const zone of ["a", "b"]) await db.ingest({ service_name: "rolled", version, zone }, `main ${version + zone === "2a" ? 150 : 100}`, { from, to: from + 30 });
  }
  const page = await open(`view=labels&service=rolled&${range}`);

  assert.deepEqual((await rowsOf(panel(page, "Which label explains the change"))).map((row) => row.replace(/ .* /, " ")), ["zone 50.0%", "version 0.0%"]);
});

test("a baseline's filter ends with its comparison", async () => {
  const page = await open(`view=compare&service=cart&base_where=region="us"&${range}`);

  await follow(page.getByRole("link", { name: "Explore" }));
  assert.equal(await parameter(page, "base_where"), null);
});

test("a service that has stopped, or that sends only another type, leads to its data", async () => {
  await db.ingest({ service_name: "cart", __name__: "memory" }, "main 5", { from: 90, to: 100, duration: null, measure: ["inuse_space", "MB"] });
  await db.query("UPDATE profiles.series SET last_seen = $1 WHERE labels ->> '__name__' = 'process_cpu'", [at(60)]);
  const later = `since=${at(90)}&until=${at(100)}`;
  const page = await open(later);

  assert.match(await noteOf(page, "Costs"), /^memory · .* · 5 MB in all$/);
  await open(`view=explore&service=cart&type=process_cpu&${later}`);
  await follow(page.getByRole("button", { name: "Show memory" }));
  assert.equal(await noteOf(page, "Flame graph"), "5 MB on average");
  await open(`view=explore&service=brief&${later}`);
  await follow(page.getByRole("button", { name: /newest profile/ }));
  assert.equal(await noteOf(page, "Flame graph"), "6 s in all");
});

test("a warning that every panel gets is shown once", async () => {
  await db.query("UPDATE profiles.settings SET raw_retention = '3 hours'; UPDATE profiles.snapshots SET arrived_at = at");
  await db.query("CALL pprof_maintain()");
  const page = await open(`view=explore&service=cart&since=${at(10 - DAY)}&until=${at(60)}`);
  const warnings = (await page.locator(".warning:visible").allInnerTexts()).flatMap((text) => text.split("\n"));

  assert.ok(warnings.length > 0);
  assert.deepEqual(warnings, [...new Set(warnings)]);
});
