// Exploring one selection in Chromium, against the real server, with its figures checked against SQL.
import assert from "node:assert/strict";
import { test } from "node:test";
import { at, choose, coloursOf, download, follow, frameAt, hostile, noteOf, panel, parameter, range, rowsOf, settled, startExplorer, tooltip } from "./explorer.mjs";
import { serve } from "./server.mjs";

const { db, open, faults } = await startExplorer("explorer");

// Each minute, two pods of "api" use 0.4 cores each.  From minute 30 on, lex takes three times as long.
await db.query(`
  SELECT pprof_ingest(pprof_set_duration(pprof_from_raw(format(E'PeriodType: cpu nanoseconds\\nSamples:\\ncpu/nanoseconds\\n'
      '%s: 3 2 1\\n1000000000: 4 1\\n2000000000: 5 1\\nLocations\\n1: 0x1 main m.go:1 s=0\\n2: 0x2 parse p.go:2 s=0\\n'
      '3: 0x3 lex l.go:%s s=0\\n4: 0x4 %s h.go:4 s=0\\n5: 0x5 render r.go:5 s=0\\n',
      1000000000::bigint * (1 + 2 * is_new::int), 7 + is_new::int, $1::text)), '10 s'),
    jsonb_build_object('service_name', service, 'pod', pod, 'version', (1 + is_new::int)::text, 'note', $1::text),
    $2::timestamptz + minute * interval '1 min')
  FROM (VALUES ('api', 'a'), ('api', 'b'), ($1, 'c')) AS s (service, pod), generate_series(0, 59) AS minute,
       LATERAL (SELECT service = 'api' AND minute >= 30) AS d (is_new)`, [hostile, at(0)]);
await db.query(`SELECT pprof_ingest(pprof_from_folded('main;cache ' || 3 * minute, 'inuse_space', 'MB'), '{"service_name": "api", "__name__": "memory"}',
  $1::timestamptz + minute * interval '1 min') FROM generate_series(1, 3) AS minute`, [at(0)]);
await db.query("CALL pprof_maintain()");

test("a range without profiles leads to the newest", async () => {
  const page = await open("since=5m");
  await page.getByRole("button", { name: /newest profile/ }).click();
  await page.getByRole("link", { name: "api", exact: true }).waitFor();
  assert.equal(await parameter(page, "until"), at(60));
});

test("the flame graph zooms and searches, and the address keeps that", async () => {
  const page = await open(`view=explore&service=api&${range}`);
  const canvas = page.locator("canvas");
  assert.equal(await db.value(`SELECT cum::float8 FROM pprof_query_top('process_cpu{service_name="api"}') WHERE name = 'parse'`), 240e9);

  await canvas.hover(await frameAt(canvas, 0.3, 2));
  assert.equal(await tooltip(page), "parse total 4 min 40.0% self 0 0.0%");
  await canvas.click(await frameAt(canvas, 0.3, 2));
  await page.keyboard.press("/");
  await page.keyboard.type("lex|parse");
  assert.equal(await page.locator("output").innerText(), "Matched 40.0%");
  assert.deepEqual(await rowsOf(page), ["lex 4 min 40.0% 4 min 40.0%", "parse 0 0.0% 4 min 40.0%"]);

  await page.reload();
  await settled(page);
  await canvas.hover(await frameAt(canvas, 0.95, 3));
  assert.match(await tooltip(page), /^lex /);
  assert.equal(await page.getByRole("searchbox").inputValue(), "lex|parse");
  await page.goBack();
  await canvas.hover(await frameAt(canvas, 0.9, 2));
  assert.match(await tooltip(page), /^render /);
});

test("the table sorts, and the timeline groups, filters and zooms", async () => {
  const page = await open(`view=explore&service=api&${range}`);
  const names = async () => (await rowsOf(page)).map((row) => row.split(" ")[0]);
  await page.getByRole("button", { name: "Function" }).click();
  assert.deepEqual(await names(), ["<img", "lex", "main", "parse", "render"]);
  await page.getByRole("button", { name: "Total" }).click();
  assert.equal((await names())[0], "main");

  await page.getByLabel("Group by").selectOption("pod");
  await page.getByRole("button", { name: "b", exact: true }).waitFor();
  const { x, y, width } = await page.locator(".timeline").boundingBox();
  const moveTo = (minute) => page.mouse.move(x + 76 + ((minute + 0.5) / 60) * (width - 76), y + 50);
  await moveTo(40);
  assert.match(await tooltip(page), /:40 – \d\d:41 b 0.6 cores a 0.6 cores$/);
  await page.mouse.down();
  await moveTo(49);
  await page.mouse.up();
  assert.deepEqual([await parameter(page, "since"), await parameter(page, "until")], [at(40), at(50)]);
  await page.getByText("2 min in all").waitFor();
  await page.getByRole("button", { name: "b", exact: true }).click();
  await page.getByText("1 min in all").waitFor();
});

test("a function has its lines, callers, callees and history", async () => {
  const page = await open(`view=explore&service=api&${range}`);
  await page.getByRole("link", { name: "parse" }).click();
  await settled(page);
  assert.deepEqual(await rowsOf(panel(page, "Callers and callees")), ["main 4 min 100.0%", "lex 4 min 100.0%"]);

  await page.getByRole("link", { name: "lex" }).click();
  await settled(page);
  assert.deepEqual(await rowsOf(panel(page, "Lines")), ["1 min 25.0% 1 min 25.0% 7", "3 min 75.0% 3 min 75.0% 8"]);
  const callers = page.locator("canvas").first();
  await callers.hover(await frameAt(callers, 0.5, 0));
  assert.equal(await tooltip(page), "main total 4 min 40.0%");
  await page.locator(".timeline").press("End");
  assert.match(await tooltip(page), /0.6 cores$/);
});

test("markup in a name or a label stays text, also in the SQL that a panel shows", async () => {
  const page = await open(`view=explore&service=${encodeURIComponent(hostile)}&group=note&${range}`);
  await page.getByRole("button", { name: "+ Filter" }).click();
  await page.locator("datalist option").waitFor({ state: "attached" });
  await page.getByLabel("Value").fill(await page.locator("datalist option").textContent());
  await page.keyboard.press("Enter");
  assert.equal(await page.locator(".chip code").innerText(), `note=${JSON.stringify(hostile)}`);
  await settled(page);

  await panel(page, "Functions").getByRole("button", { name: "SQL" }).click();
  const { rows } = await db.query(await panel(page, "Functions").locator("pre").innerText());
  assert.equal(rows.find(({ name }) => name === hostile).flat, "60000000000");
  await panel(page, "Functions").getByRole("link", { name: hostile }).click();
  await page.getByText("total 1 min (25.0%)").waitFor();
  await settled(page);
  assert.equal(await page.locator(".title h2").innerText(), hostile);

  assert.equal(await page.evaluate("window.hacked"), undefined);
  await assert.rejects(page.evaluate("document.body.innerHTML = '<b></b>'"), /TrustedHTML/);
  faults.splice(0, Infinity, ...faults.filter((fault) => !fault.includes("TrustedHTML")));
});

test("downloads hold the selection", async () => {
  const page = await open(`view=explore&service=api&${range}`);
  for (const name of ["pprof", "speedscope"]) assert.equal(await db.value("SELECT pprof_total(pprof_import($1))", [await download(page, name)]), "600000000000");
  assert.match(String(await download(page, "SVG")), /<title>parse\ntotal 4 min/);
  await page.getByRole("link", { name: "Compare" }).click();
  await settled(page);
  assert.match(String(await download(page, "SVG")), /class="legend"/);
});

test("waiting and failure show, and a late answer replaces no newer one", async () => {
  const page = await open(`view=explore&service=api&${range}`);
  const graph = panel(page, "Flame graph");
  const held = [];

  // An answer that is already on its way cannot be aborted.
  await page.evaluate("{ const real = fetch; window.fetch = (url) => real(url); }");
  await page.route(/flamegraph\?.*api/, (route) => held.push(route));
  await page.getByRole("button", { name: "Refresh" }).click();
  await graph.and(page.locator("[aria-busy=true]")).waitFor();
  await page.getByLabel("Service", { exact: true }).selectOption({ label: hostile });
  await graph.getByText("4 min in all").waitFor();
  await Promise.all([page.waitForEvent("requestfinished", (request) => request === held[0].request()), held[0].continue()]);
  await page.evaluate("new Promise((resolve) => setTimeout(resolve, 100))");
  assert.equal(await graph.locator("header .note").innerText(), "4 min in all");

  await page.unrouteAll();
  await page.route(/flamegraph/, (route) => route.fulfill({ status: 500, json: { message: "it broke" } }), { times: 1 });
  await page.getByRole("button", { name: "Refresh" }).click();
  assert.match(await graph.getByRole("alert").innerText(), /^It broke/);
  await download(graph, "pprof");
  assert.match(await graph.getByRole("alert").innerText(), /^It broke/, "a download leaves the failure");
  assert.equal(await graph.locator("canvas").isVisible(), false);
  await graph.getByRole("button", { name: "Try again" }).click();
  await graph.locator("canvas").waitFor();

  const refused = await open(`view=explore&where=pod=~"("&${range}`);
  assert.match(await panel(refused, "Functions").getByRole("alert").innerText(), /pattern|regular expression/i);
});

test("it works by keyboard, in the dark, in a narrow window", async () => {
  const page = await open(`view=explore&service=api&${range}`, { viewport: { width: 380, height: 700 }, colorScheme: "dark" });
  const press = async (...keys) => { for (const key of keys) await page.keyboard.press(key); };
  const tabTo = async (selector) => { for (let i = 0; i < 40 && !(await page.locator(`${selector}:focus`).count()); i++) await press("Tab"); };

  await tabTo(".timeline");
  await press("ArrowRight", "Shift+ArrowRight", "Shift+ArrowRight", "Enter");
  assert.equal(await parameter(page, "until"), at(3));
  await settled(page);
  await tabTo("canvas");
  await press("ArrowDown", "ArrowDown", "ArrowLeft", "Enter");
  assert.equal(await tooltip(page), "parse total 6 s 25.0% self 0 0.0%");
  await press("F");
  assert.equal(await parameter(page, "function"), "parse");

  assert.equal(await page.evaluate("getComputedStyle(document.body).backgroundColor"), "rgb(16, 19, 24)");
  for (const view of [null, "Compare", "Explore", "Labels", "Spans", "Files", "Overview"]) {
    if (view) await page.getByRole("link", { name: view, exact: true }).click();
    await settled(page);
    assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 380, view);
  }
});

test("a reader under a policy sees only its own series", async () => {
  await db.query(`
    DROP ROLE IF EXISTS explorer_team;
    CREATE ROLE explorer_team LOGIN;
    SELECT pprof_grant('explorer_team', 'read');
    ALTER TABLE profiles.series ENABLE ROW LEVEL SECURITY;
    CREATE POLICY own ON profiles.series TO explorer_team USING (labels ->> 'pod' = 'a')`);
  const limited = await serve("explorer", "--username", "explorer_team");
  const page = await open(range, { url: limited.url });
  assert.deepEqual((await rowsOf(panel(page, "Costs"))).map((row) => row.replace(/ \d+ \w+ ago$/, "")), ["api 0.5 cores 100.0% 2"]);

  await page.goto(`${limited.url}/?view=explore&group=pod&${range}`);
  await page.getByText("5 min in all").waitFor();
  await settled(page);
  assert.deepEqual(await page.locator(".legend button").allInnerTexts(), ["a"]);
});

test("a bad time is refused, and not replaced by another", async () => {
  const page = await open(`since=${at(60).replace("Z", "+01:00")}&until=${at(30)}`);
  assert.match(await rowsOf(page).then(String), /^api.* 0.8 cores /);
  for (const [query, fault] of [["since=yesterday", /since=yesterday is neither/], ["until=1", /until=1 is neither/],
    ["view=compare&base_since=x", /base_since=x is neither/], ["since=5m&until=1h", /is not before its end/]]) {
    await open(query);
    assert.match(await page.locator("main").innerText(), fault);
  }
  await page.getByRole("button", { name: "Show the last hour" }).click();
  await page.getByText("No profiles in this range").waitFor();
});

test("another year is named, and an absent function is not said to call nothing", async () => {
  assert.match(await (await open("since=2020-03-01&until=2021-03-01")).locator(".notice").innerText(), /Mar 1, 2020, 00:00 – Mar 1, 2021, 00:00/);
  assert.equal(await panel(await open(`view=function&function=absent&${range}`), "Callers and callees").locator(".body").innerText(), "No samples.");
});

test("every panel's SQL gives its figures", async () => {
  const page = await open("view=files");
  const answers = new Map();
  const keep = (response) => {
    const name = /\/api\/([\w-]+)/.exec(response.url())?.[1];
    // The SQL of source only checks the access.
    if (name && name !== "source") answers.set(response.url(), response.json().then((answer) => ({ name, ...answer })));
  };
  const service = `service=${encodeURIComponent(hostile)}`;
  const names = new Set();

  page.on("response", keep);
  for (const query of [`since=${at(30)}&until=${at(60)}&search=lex&by=package`, `view=explore&${service}&group=note`, `view=function&${service}&function=lex`,
    "view=function&service=api&function=lex&own=1", "view=compare&service=api", "view=compare&service=api&own=1", "view=labels", "view=spans", "view=explore&since=5m&until=1m"]) {
    await open(`${query}&${range}`);
    const given = await Promise.all(answers.values());
    const shown = (await page.locator(".panel > .sql pre").allTextContents()).join("\n");

    answers.clear();
    for (const { name, sql, rows } of given) {
      assert.doesNotMatch(sql, /\b_pprof\./, name);
      assert.deepEqual(await db.value(`SELECT coalesce(json_agg(panel), '[]') FROM (${sql}) AS panel`), rows, name);
      if (shown.includes(sql)) names.add(name);
    }
  }
  page.off("response", keep);
  assert.deepEqual([...names].sort(), ["changes", "cost", "deploys", "edges", "findings", "flamegraph", "flamegraph-diff", "function-usage", "label-changes",
    "label-names", "lines", "own-edges", "own-flamegraph", "own-flamegraph-diff", "package-usage", "spans", "timeline", "top", "top-diff", "unsettled", "usage"]);
});

test("frames are focused on or left out, and the figures and the timeline follow", async () => {
  const page = await open(`view=explore&service=api&${range}`);
  const canvas = page.locator("canvas");
  const lastStep = async () => (await page.locator(".timeline").press("End"), (await tooltip(page)).replace(/.* cost /, ""));

  await canvas.click(await frameAt(canvas, 0.3, 2));
  await follow(page.getByRole("button", { name: "Focus" }));
  assert.deepEqual([await noteOf(page, "Flame graph"), await noteOf(page, "Functions"), await lastStep()], ["4 min in all", "3 functions", "0.6 cores"]);
  await follow(page.getByRole("button", { name: 'Remove __function__="parse"' }));
  await canvas.click(await frameAt(canvas, 0.9, 2));
  await follow(page.getByRole("button", { name: "Leave out" }));
  assert.equal(await page.locator("canvas:focus").count(), 1);
  assert.deepEqual([await noteOf(page, "Flame graph"), await noteOf(page, "Functions"), await lastStep()], ["6 min in all", "4 functions", "0.8 cores"]);
});

test("a search dims the rest legibly, and ends with its picture", async () => {
  const page = await open(`view=explore&service=api&search=lex&${range}`);
  const light = (colour) => 0.05 + [0.2126, 0.7152, 0.0722].reduce((sum, weight, index) =>
    sum + weight * ((parseInt(colour.substr(1 + 2 * index, 2), 16) / 255 + 0.055) / 1.055) ** 2.4, 0);
  const dimmed = await page.locator("canvas").evaluate(coloursOf, 2);

  assert.ok(dimmed.length > 1 && dimmed.every((colour) => light(colour) / light("#1c2128") >= 4.5), String(dimmed));
  await follow(page.getByRole("link", { name: "lex" }));
  assert.deepEqual([await parameter(page, "search"), await page.locator("output").count()], [null, 0]);
  await open(`view=explore&service=api&search=lex&${range}`);
  await choose(page, "Service", { label: hostile });
  assert.deepEqual([await page.getByRole("searchbox").inputValue(), await page.locator("output").count()], ["", 0]);
});

test("each filter starts from a fresh form, with values that fit the others", async () => {
  const page = await open(`view=explore&${range}`);
  const valuesOf = async (label) => {
    await follow(page.getByRole("button", { name: "+ Filter" }));
    assert.deepEqual([await page.getByLabel("Operator").inputValue(), await page.getByLabel("Value").inputValue()], ["=", ""]);
    await choose(page, "Label", label);
    return page.locator("datalist option").allTextContents();
  };

  assert.deepEqual(await valuesOf("version"), ["1", "2"]);
  await page.getByLabel("Operator").selectOption("!=");
  await page.getByLabel("Value").fill("1");
  await follow(page.getByRole("button", { name: "Add" }));
  assert.deepEqual(await valuesOf("pod"), ["a", "b"]);
  await choose(page, "Service", { label: hostile });
  assert.deepEqual(await valuesOf("pod"), ["c"]);
  await choose(page, "Service", { label: "api" });
  await valuesOf("pod");
  await choose(page, "Type", "memory");
  assert.deepEqual(await valuesOf("span_id"), []);
});

test("a measure has its noun and its download, and a zoom that it lacks can be ended", async () => {
  await db.query(`SELECT pprof_ingest(pprof_from_raw(E'Samples:\\nalloc_objects/count alloc_space/bytes[dflt]\\n3000 0: 2 1\\n1000 2048: 3 1\\n'
      'Locations\\n1: 0x1 main m.go:1 s=0\\n2: 0x2 empty e.go:2 s=0\\n3: 0x3 full f.go:3 s=0\\n'), '{"service_name": "two", "__name__": "memory"}', $1, false)`, [at(40)]);
  const page = await open(`view=explore&service=two&measure=alloc_objects&${range}`);
  const canvas = page.locator("canvas");

  assert.equal(await noteOf(page, "Flame graph"), "4k objects in all");
  assert.equal(await db.value("SELECT default_sample_type FROM pprof_info(pprof_import($1))", [await download(page, "pprof")]), "alloc_objects");
  await canvas.click(await frameAt(canvas, 0.3, 2));
  await page.getByRole("button", { name: "Reset zoom" }).waitFor();
  await choose(page, "Measure", "alloc_space");
  await canvas.press("Escape");
  await choose(page, "Measure", "alloc_objects");
  assert.equal(await page.locator(".flame .status").innerText(), "Click a frame to zoom in.");
});

test("a very deep stack and a recursive function each get a note", async () => {
  await db.ingest({ service_name: "deep" }, `main;${Array.from({ length: 1000 }, (_, depth) => `f${depth}`).join(";")} 100\nmain;a;walk;b;walk;c;walk 100`, { from: 40, to: 41 });
  const page = await open(`view=explore&service=deep&${range}`);

  assert.ok(await page.getByText("Only 400 levels are drawn").isVisible());
  await open(`view=function&service=deep&function=walk&${range}`);
  assert.match(await noteOf(page, "Callers and callees"), /^It is recursive/);
  await open(`view=function&service=deep&function=main&${range}`);
  assert.equal(await noteOf(page, "Callers and callees"), "");
});

test("a double click adds one entry to the history, and saves one file", async () => {
  const page = await open(`view=explore&service=api&${range}`, { acceptDownloads: true });
  const entries = await page.evaluate("history.length");
  const asked = [];

  page.on("request", (request) => asked.push(...(/download\/(\w+)/.exec(request.url())?.slice(1) ?? [])));
  await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: "Download as pprof" }).dblclick()]);
  await download(page, "SVG");
  assert.deepEqual(asked, ["pprof", "svg"]);
  await page.getByRole("link", { name: "Compare" }).dblclick();
  assert.equal(await page.evaluate("history.length"), entries + 1);
});

test("the toolbar stands still at 1280 pixels, and keeps the focus", async () => {
  const page = await open(`view=explore&service=api&since=3h`, { viewport: { width: 1280, height: 800 } });
  const place = async () => [(await page.locator(".toolbar").boundingBox()).height, await page.getByRole("button", { name: "Refresh" }).boundingBox()];
  const first = await place();

  for (const control of [page.getByRole("button", { name: "Zoom out" }), ...["Overview", "Labels", "Compare"].map((name) => page.getByRole("link", { name, exact: true }))]) {
    await follow(control);
    assert.deepEqual(await place(), first);
    assert.equal(await control.and(page.locator(":focus")).count(), 1);
  }
});

test("a timeline's dates survive a change of the clock, and its axis is not clipped", async () => {
  const year = new Date().getFullYear() - 1;
  await db.query("UPDATE profiles.settings SET raw_retention = '3 years', hourly_retention = '3 years', daily_retention = '3 years'");
  await db.query(`SELECT pprof_ingest(pprof_set_duration(pprof_from_folded('main 123456789', 'contentions_of_locks', 'count'), '10 s'),
    '{"service_name": "autumn", "__name__": "locks"}', $1)`, [`${year}-11-01T12:00Z`]);
  const page = await open(`view=explore&service=autumn&since=${year}-10-22T00:00%2B02:00&until=${year}-11-03T00:00%2B01:00`, { timezoneId: "Europe/Berlin" });
  const { x } = await page.locator(".timeline").boundingBox();

  assert.deepEqual(await page.locator(".timeline text[text-anchor=middle]").allTextContents(),
    [22, 23, 24, 25, 26, 27, 28, 29, 30, 31].map((day) => `Oct ${day}, ${year}`).concat(`Nov 1, ${year}`, `Nov 2, ${year}`));
  const edges = await page.locator(".timeline text[text-anchor=end]").evaluateAll((labels) => labels.map((label) => label.getBoundingClientRect().left));
  assert.ok(edges.length > 1 && Math.min(...edges) >= x, `${edges} are left of ${x}`);
});
