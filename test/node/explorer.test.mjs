// The explorer in Chromium, against the real server, with its figures checked against SQL.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, afterEach, test } from "node:test";
import { chromium } from "playwright-core";
import { connect } from "./database.mjs";
import { serve } from "./server.mjs";

const db = await connect("explorer");
await db.query("SELECT pprof_create_store()");
const server = await serve("explorer");
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
after(() => browser.close());
afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));

const hostile = `<img src=x onerror="window.hacked=1">'\\`;
const start = Math.floor(Date.now() / 3600e3) * 3600e3 - 2 * 3600e3;
const at = (minute) => new Date(start + minute * 60e3).toISOString().replace(".000", "");
const range = `since=${at(0)}&until=${at(60)}`;
const faults = [];

const settled = (page) => page.waitForFunction(() => globalThis.document.querySelector(".frame .frame .body *, .problem:not([hidden])") && !globalThis.document.querySelector("[aria-busy=true]"));
const panel = (page, title) => page.getByRole("region", { name: title, exact: true });
const rowsOf = async (locator) => (await locator.locator("tbody tr").allInnerTexts()).map((row) => row.replace(/\s+/g, " ").trim());
const servicesOf = async (page) => (await rowsOf(page)).map((row) => row.replace(/ (just now|\d+ \w+ ago)$/, ""));
const tooltip = async (page) => (await page.getByRole("tooltip").innerText()).replace(/\s+/g, " ").trim();
// page.url() hears of pushState late.
const parameter = async (page, name) => new URL(await page.evaluate("location.href")).searchParams.get(name);

async function open(query, options = {}, url = server.url) {
  const page = await browser.newPage({ viewport: { width: 1400, height: 1000 }, timezoneId: "UTC", locale: "en-US", ...options });
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => /Security Policy|Trusted/.test(message.text()) && faults.push(message.text()));
  page.on("request", (request) => request.url().replace("blob:", "").startsWith(url) || faults.push(request.url()));
  await page.goto(`${url}/?${query}`);
  await settled(page);
  return page;
}

// The frame at a part of the width, and a depth.
async function frameAt(canvas, part, depth) {
  return { position: { x: part * (await canvas.boundingBox()).width, y: 20 * depth + 10 } };
}

// A profile for each minute of the range.  The stacks of each half come with their duration, or null.
const ingestHalves = (service, ...halves) => db.query(`
  SELECT pprof_ingest(coalesce(pprof_set_duration(profile, ($2::jsonb -> (minute / 30) ->> 1)::interval), profile),
                      jsonb_build_object('service_name', $1::text), $3::timestamptz + minute * interval '1 min')
  FROM generate_series(0, 59) AS minute, pprof_from_folded($2::jsonb -> (minute / 30) ->> 0, 'cpu', 'milliseconds') AS profile`,
[service, JSON.stringify(halves), at(0)]);
const noteOf = (page, title) => panel(page, title).locator("header .note").innerText();

test("an empty store says how to send a profile, and that works", async () => {
  const page = await open("");
  execFileSync("sh", ["-c", await page.locator("pre", { hasText: "curl" }).innerText()], { env: { ...process.env, no_proxy: "*" }, stdio: "pipe" });
  await page.getByRole("button", { name: "Refresh" }).click();
  await page.getByRole("link", { name: "hello" }).waitFor();
  await db.query("DROP SCHEMA profiles CASCADE; SELECT pprof_create_store()");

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
});

test("a range without profiles leads to the newest", async () => {
  const page = await open("since=5m");
  await page.getByRole("button", { name: /newest profile/ }).click();
  await page.getByRole("link", { name: "api" }).waitFor();
  assert.equal(await parameter(page, "until"), at(60));
});

test("the overview gives each service's cost, and leads to it and back", async () => {
  const page = await open(range);
  const cores = await db.value(`SELECT round(rate::numeric, 2)::float8 FROM pprof_timeline('process_cpu{service_name="api"}', $1, $2, NULL)`, [at(0), at(60)]);
  assert.equal(cores, 1);
  assert.deepEqual(await servicesOf(page), ["api memory process_cpu 1 core 71.4% 120", `${hostile} process_cpu 0.4 cores 28.6% 60`]);

  await page.getByRole("link", { name: "memory" }).click();
  await panel(page, "Flame graph").getByText("6 MB on average").waitFor();
  await page.goBack();
  await page.getByText("1.4 cores in all").waitFor();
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
  await page.getByText("Called by").waitFor();
  assert.deepEqual(await rowsOf(panel(page, "Callers and callees")), ["main 4 min 100.0%", "lex 4 min 100.0%"]);

  await page.getByRole("link", { name: "lex" }).click();
  await page.getByText("l.go:8").waitFor();
  await settled(page);
  assert.deepEqual(await rowsOf(panel(page, "Lines")), ["l.go:8 3 min 75.0% 3 min 75.0%", "l.go:7 1 min 25.0% 1 min 25.0%"]);
  const callers = page.locator("canvas").first();
  await callers.hover(await frameAt(callers, 0.5, 0));
  assert.equal(await tooltip(page), "main total 4 min 40.0%");
  await page.locator(".timeline").press("End");
  assert.match(await tooltip(page), /0.6 cores$/);
});

test("a comparison names the slowdown, and leaves its neighbours unchanged", async () => {
  for (const sides of ["", 'base_where=version="1"&where=version="2"&where=pod="a"']) {
    const page = await open(`view=compare&service=api&${range}&${sides}`);
    const canvas = page.locator("canvas");
    assert.deepEqual((await rowsOf(panel(page, "Slowdowns"))).sort(), ["The whole 0.4 cores 0.6 cores +50.0% +50.0%", "lex 0.1 cores 0.3 cores +200.0% +50.0%"]);
    assert.equal((await rowsOf(panel(page, "Change by function")))[0], "lex +50.0% +200.0% +50.0% +200.0%");
    await canvas.hover(await frameAt(canvas, 0.9, 2));
    assert.match(await tooltip(page), /^render baseline 0.2 cores comparison 0.2 cores change 0 cores 0.0%$/);
  }
});

test("markup in a name or a label stays text, also in the SQL that each panel shows", async () => {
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

  const statements = await page.locator(".panel pre").allTextContents();
  await page.getByRole("link", { name: "Compare" }).click();
  await settled(page);
  statements.push(...(await page.locator(".panel pre").allTextContents()));
  assert.equal(statements.filter((sql) => sql.includes("hacked")).length, 9);
  for (const sql of statements) await db.query(sql);
  assert.equal(await page.evaluate("window.hacked"), undefined);
  await assert.rejects(page.evaluate("document.body.innerHTML = '<b></b>'"), /TrustedHTML/);
  faults.splice(0, Infinity, ...faults.filter((fault) => !fault.includes("TrustedHTML")));
});

test("downloads hold the selection", async () => {
  const page = await open(`view=explore&service=api&${range}`);
  const download = async (name) => {
    const [file] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: `Download as ${name}` }).click()]);
    return readFileSync(await file.path());
  };
  for (const name of ["pprof", "speedscope"]) assert.equal(await db.value("SELECT pprof_total(pprof_import($1))", [await download(name)]), "600000000000");
  assert.match(String(await download("SVG")), /<title>parse\ntotal 4 min/);
  await page.getByRole("link", { name: "Compare" }).click();
  await settled(page);
  assert.match(String(await download("SVG")), /class="legend"/);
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
  await page.route(/flamegraph/, (route) => route.abort(), { times: 1 });
  await page.getByRole("button", { name: "Refresh" }).click();
  assert.match(await graph.getByRole("alert").innerText(), /cannot be reached/);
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
  await press("f");
  assert.equal(await parameter(page, "function"), "parse");

  assert.equal(await page.evaluate("getComputedStyle(document.body).backgroundColor"), "rgb(16, 19, 24)");
  for (const view of [null, "Compare", "Explore", "Overview"]) {
    if (view) await page.getByRole("link", { name: view }).click();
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
  const page = await open(range, {}, limited.url);
  assert.deepEqual(await servicesOf(page), ["api process_cpu 0.5 cores 100.0% 60"]);

  await page.goto(`${limited.url}/?view=explore&group=pod&${range}`);
  await page.getByText("5 min in all").waitFor();
  await settled(page);
  assert.deepEqual(await page.locator(".legend button").allInnerTexts(), ["a"]);
});

test("profiles with no duration cost a time each", async () => {
  await ingestHalves("untimed", ["main 200", null], ["main 400", null]);
  const page = await open(`view=compare&service=untimed&${range}`);
  assert.match(await noteOf(page, "Baseline"), /30 profiles · 200 ms each$/);
  assert.deepEqual(await rowsOf(panel(page, "Slowdowns")), ["The whole 200 ms 400 ms +100.0% +100.0%", "main 200 ms 400 ms +100.0% +100.0%"]);
  assert.equal(await noteOf(page, "Difference"), "200 ms → 400 ms +100.0%");
});

test("sides that were not measured alike show no false change", async () => {
  await ingestHalves("mixed", ["main 400", null], ["main 400", "10 s"]);
  assert.equal(await noteOf(await open(`view=compare&service=mixed&${range}`), "Difference"), "400 ms/profile → 400 ms/profile 0.0%");

  const page = await open(`view=compare&service=mixed&where=pod="none"&${range}`);
  assert.equal(await noteOf(page, "Difference"), "The comparison has no profiles.");
  assert.deepEqual(await rowsOf(page), []);
});

test("slowdowns from nothing, and of a function called total, read as such", async () => {
  await ingestHalves("idle", ["main 0", "1 s"], ["main 500", "1 s"]);
  await ingestHalves("sums", ["total 100\nb 100", "1 s"], ["total 300\nb 100", "1 s"]);
  const slowdownsOf = async (service) => rowsOf(panel(await open(`view=compare&service=${service}&${range}`), "Slowdowns"));
  assert.deepEqual(await slowdownsOf("idle"), ["The whole 0 cores 0.5 cores new —", "main 0 cores 0.5 cores new —"]);
  assert.deepEqual((await slowdownsOf("sums")).sort(), ["The whole 0.2 cores 0.4 cores +100.0% +100.0%", "total 0.1 cores 0.3 cores +200.0% +100.0%"]);
});

test("a bad time is refused, and not replaced by another", async () => {
  const page = await open(`since=${at(60).replace("Z", "+01:00")}&until=${at(30)}`);
  assert.match(await rowsOf(page).then(String), /api memory process_cpu [^,]* 60 /);
  for (const [query, fault] of [["since=yesterday", /since=yesterday is neither/], ["until=1", /until=1 is neither/],
    ["view=compare&base_since=x", /base_since=x is neither/], ["since=5m&until=1h", /is not before its end/]]) {
    await page.goto(`${server.url}/?${query}`);
    await settled(page);
    assert.match(await page.locator("main").innerText(), fault);
  }
  await page.getByRole("button", { name: "Show the last hour" }).click();
  await page.getByText("No profiles in this range").waitFor();
});

test("another year is named, and an absent function is not said to call nothing", async () => {
  assert.match(await (await open("since=2020-03-01&until=2021-03-01")).locator(".notice").innerText(), /Mar 1, 2020, 00:00 – Mar 1, 2021, 00:00/);
  assert.equal(await panel(await open(`view=function&function=absent&${range}`), "Callers and callees").locator(".body").innerText(), "No samples.");
});

test("no page raised an error, broke its policy or asked another host", () => assert.deepEqual(faults, []));
