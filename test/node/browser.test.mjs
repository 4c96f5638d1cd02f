// The SVG, and speedscope's own importer, in Chromium.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import { connect } from "./database.mjs";

const db = await connect("browser");
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium-headless-shell" });
after(() => browser.close());

const hostile = "</text><script>window.hacked=1</script>";
const profile = (folded) => `pprof_from_folded($$${folded}$$, 'cpu', 'nanoseconds')`;
const sample = profile(`main;parse;lex 250000000\nmain;render 500000000\nmain;${hostile} 250000000`);

async function open(call) {
  const path = `${process.env.PPROF_SANDBOX}/graph.svg`;
  writeFileSync(path, await db.value(`SELECT ${call}`));
  const page = await browser.newPage();
  page.on("pageerror", (error) => assert.fail(error));
  await page.goto(`file://${path}`);
  page.box = (name) => page.locator(".frames > svg", { hasText: name }).locator("rect");
  return page;
}

test("a click zooms, and the button goes back", async () => {
  const page = await open(`pprof_to_svg(${sample})`);
  const share = async (name) => (await page.box(name).boundingBox()).width / (await page.box("total").boundingBox()).width;
  assert.equal((await share("lex")).toFixed(2), "0.25");
  await page.box("parse").click();
  assert.equal((await share("lex")).toFixed(2), "1.00");
  assert.equal(await page.box("render").isVisible(), false);
  await page.locator("button").click();
  assert.equal((await share("render")).toFixed(2), "0.50");
});

test("a search marks frames, and counts nested ones once", async () => {
  const page = await open(`pprof_to_svg(${sample})`);
  await page.locator("input").click();
  await page.keyboard.type("parse|lex");
  assert.equal(await page.locator(".match").count(), 2);
  assert.equal(await page.locator("output").textContent(), "Matched 25.00%");
});

test("a tooltip has real units, and a hostile name stays text", async () => {
  const page = await open(`pprof_to_svg(${sample}, title => $$${hostile}$$)`);
  await page.box("hacked").hover();
  assert.equal(await page.locator(".tooltip b").textContent(), hostile);
  assert.match(await page.locator(".tooltip span").textContent(), /^total 250 ms \(25\.00%\)/);
  assert.equal(await page.locator(".heading").textContent(), hostile);
  assert.equal(await page.evaluate("window.hacked"), undefined);
});

test("a diff has a legend, and the change in its tooltips", async () => {
  const page = await open(`pprof_to_svg(${sample}, base => ${profile("main;render 1\nmain;parse 9")})`);
  assert.match(await page.locator(".legend").textContent(), /Change in share/);
  await page.box("render").hover();
  assert.match(await page.locator(".tooltip span").textContent(), /change \+40\.00 points/);
});

test("speedscope imports pprof_to_speedscope", async () => {
  const page = await browser.newPage();
  const json = await db.value("SELECT pprof_to_speedscope(sum(profile))::text FROM captures");
  await page.goto(new URL("node_modules/speedscope/dist/release/index.html", import.meta.url).href);
  await page.locator("input[type=file]").first().setInputFiles({ name: "a.speedscope.json", mimeType: "application/json", buffer: Buffer.from(json) });
  await page.getByText("Sandwich").click();
  await page.getByText(await db.value("SELECT name FROM pprof_top((SELECT sum(profile) FROM captures))"), { exact: true }).waitFor();
  assert.ok(await page.getByText("(2/2)").first().isVisible());
});
