// What the explorer takes from outside the store: source, traces and dropped files.
import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { examples } from "./database.mjs";
import { at, choose, follow, hostile, noteOf, panel, range, rowsOf, settled, startExplorer } from "./explorer.mjs";

const top = mkdtempSync(`${process.env.PPROF_SANDBOX}/source-`);
const longName = `${"a_long_directory/".repeat(12)}check.go`;
const code = Array.from({ length: 30 }, (_, index) => (index === 6 ? `</td>${hostile}` : `code ${index + 1}`));

mkdirSync(`${top}/shop/cart`, { recursive: true });
writeFileSync(`${top}/shop/cart/check.go`, `${code.join("\n")}\n`);
writeFileSync(`${top}/secret.go`, "secret\n".repeat(30));

const { db, open } = await startExplorer("explorer_files", "--source", `${top}/shop`, "--trace-url", "https://traces.example/{trace_id}?span={span_id}");
const hasMarkup = (page) => page.evaluate("window.hacked !== undefined || document.querySelector('main img') !== null");

const ingestRaw = (labels, samples, locations) => db.query("SELECT pprof_ingest(pprof_set_duration(pprof_from_raw($1), '10 s'), $2, $3)",
  [`PeriodType: cpu nanoseconds\nSamples:\ncpu/nanoseconds\n${samples.join("\n")}\nLocations\n${locations.map((place, index) => `${index + 1}: 0x${index + 1} ${place} s=0\n`).join("")}`, labels, at(10)]);

// Each file is a name and its contents.  The first is the oldest.
async function drop(page, ...files) {
  await page.evaluate((given) => {
    const dataTransfer = new globalThis.DataTransfer();

    for (const [index, [name, bytes]] of [...given.entries()].reverse()) dataTransfer.items.add(new File([new Uint8Array(bytes)], name, { lastModified: index }));
    globalThis.document.body.dispatchEvent(new globalThis.DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, files.map(([name, contents]) => [name, [...Buffer.from(contents)]]));
  await settled(page);
}

test("source stands beside the lines' costs, as text, with links to its commit", async () => {
  await ingestRaw({ service_name: "cart", service_repository: "https://example.com/acme/shop", service_git_ref: "abc1234" },
    ["1000000000: 1", "3000000000: 2", "1: 3", "1: 4"],
    ["main.check /build/cart/check.go:7", "main.check /build/cart/check.go:25", "main.escape ../secret.go:7", `main.long ${longName}:1234`]);
  const page = await open(`view=function&service=cart&function=main.check&${range}`);
  const lines = panel(page, "Lines");
  const costs = { 7: "1 s 25.0% 1 s 25.0% ", 25: "3 s 75.0% 3 s 75.0% " };

  assert.deepEqual(await rowsOf(lines), [3, 21].flatMap((first) => code.slice(first - 1, first + 8).map((text, index) => `${costs[first + index] ?? ""}${first + index} ${text}`)));
  assert.equal(await lines.getByRole("link", { name: "25" }).getAttribute("href"), "https://example.com/acme/shop/blob/abc1234/cart/check.go#L25");
  assert.match(await lines.locator(".warning:visible").innerText(), /may be another version's/);
  assert.equal(await hasMarkup(page), false);
});

test("a path out of the checkout gets no source, and a long one leaves room for the line's number", async () => {
  const page = await open(`view=function&service=cart&function=main.escape&${range}`);
  assert.deepEqual(await rowsOf(panel(page, "Lines")), ["1 ns 100.0% 1 ns 100.0% 7"]);

  await open(`view=function&service=cart&function=main.long&${range}`);
  const [number, box] = await Promise.all([page.locator("td.number"), panel(page, "Lines")].map((part) => part.boundingBox()));
  assert.equal(await page.locator("td.number").evaluate((cell) => cell.scrollWidth <= cell.clientWidth && cell.innerText), "1234");
  assert.ok(number.x + number.width <= box.x + box.width && box.x + box.width <= 1400);
});

test("the costliest spans each have their flame graph, and a link to their trace", async () => {
  await ingestRaw({ service_name: "traced" },
    ["1000000000: 2 1\n  span_id:[aa] trace_id:[t/1] span_name:[cheap]", "3000000000: 3 1\n  span_id:[bb] trace_id:[t2] span_name:[<img>]", "5000000000: 1"],
    ["main m.go:1", "read r.go:1", "write w.go:1"]);
  const page = await open(`view=spans&service=traced&${range}`);
  const spans = panel(page, "Costliest spans");
  const shown = async () => [await noteOf(page, "Flame graph"), (await rowsOf(panel(page, "Functions")))[0]];

  assert.deepEqual((await rowsOf(spans)).map((row) => row.replace(/ \w+ \d+,( \d+,)? \d\d:10 /, " ")), ["bb <img> t2 ↗ 3 s", "aa cheap t/1 ↗ 1 s"]);
  assert.equal(await spans.getByRole("link", { name: "t/1" }).getAttribute("href"), "https://traces.example/t%2F1?span=aa");
  assert.deepEqual(await shown(), ["3 s in all", "write 3 s 100.0% 3 s 100.0%"]);
  await follow(spans.getByRole("link", { name: "aa" }));
  assert.deepEqual(await shown(), ["1 s in all", "read 1 s 100.0% 1 s 100.0%"]);
  await open(`view=spans&service=traced&${range}`);
  await follow(panel(page, "Functions").getByRole("link", { name: "main" }));
  assert.equal(await noteOf(page, "Call paths"), "total 3 s (100.0%)");
});

test("a dropped file is shown as text, in any format, and is not stored", async () => {
  const stored = await db.value("SELECT count(*) FROM profiles.series");
  const page = await open(range);

  await drop(page, [hostile, `main;${hostile} 3\nmain;main.b;regexp.Compile 1\n`]);
  assert.deepEqual((await rowsOf(page)).slice(0, 2), [`${hostile} 3 samples 75.0% 3 samples 75.0%`, "regexp.Compile 1 samples 25.0% 1 samples 25.0%"]);
  assert.equal(await page.locator(".files > .filters .name").innerText(), hostile);
  await page.locator("canvas").click({ position: { x: 100, y: 50 } });
  assert.equal(await page.locator(".status .name").innerText(), hostile);
  await follow(page.getByLabel("My code"));
  assert.match((await rowsOf(page))[1], /^main.b 1 /);
  await follow(page.getByLabel("My code"));

  const file = readFileSync(new URL(`profiles/${readdirSync(new URL("profiles", examples)).find((name) => name.startsWith("cpu"))}`, examples));
  await drop(page, ["cpu.pb.gz", file]);
  const { rows: [first] } = await db.query("SELECT name, round(flat_pct::numeric, 1) AS share FROM pprof_top(pprof_import($1)) LIMIT 1", [file]);
  assert.match((await rowsOf(page))[0].replace(first.name, ""), new RegExp(`^ \\S+ m?s ${first.share}%`));

  await drop(page, ["page.html", `<!doctype html><html>${hostile}</html>`]);
  assert.match(await page.getByRole("alert").innerText(), /HTML/);
  assert.equal(await page.locator("canvas").isVisible(), false);
  assert.deepEqual([await hasMarkup(page), await db.value("SELECT count(*) FROM profiles.series")], [false, stored]);
});

test("two dropped files are compared, the older as the baseline", async () => {
  const page = await open("view=files");

  await drop(page, ["old.txt", "main;a 10\nmain;b 30\n"], ["new.txt", "main;a 50\nmain;b 30\n"]);
  assert.equal((await rowsOf(page))[0], "a +37.5% +150.0% +37.5% +150.0%");
  await choose(page, "Compare", "total");
  assert.equal(await noteOf(page, "Difference"), "40 samples → 80 samples +100.0%");
  await follow(page.getByRole("button", { name: "Swap" }));
  assert.equal(await noteOf(page, "Difference"), "80 samples → 40 samples −50.0%");
});
