// What the explorer's tests share: a store, its server, and pages in Chromium that must raise no error.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, afterEach } from "node:test";
import { chromium } from "playwright-core";
import { connect } from "./database.mjs";
import { serve } from "./server.mjs";

export const hostile = `<img src=x onerror="window.hacked=1">'\\`;

// The tests' hour, which is over.
const start = Math.floor(Date.now() / 3600e3) * 3600e3 - 2 * 3600e3;
export const at = (minute) => new Date(start + minute * 60e3).toISOString().replace(".000", "");
export const range = `since=${at(0)}&until=${at(60)}`;

export const isSettled = () => globalThis.document.querySelector("main [aria-busy]") && !globalThis.document.querySelector("[aria-busy=true]");
export const settled = (page) => page.waitForFunction(isSettled);
export const squeezed = (text) => text.replace(/\s+/g, " ").trim();
export const panel = (page, title) => page.getByRole("region", { name: title, exact: true });
export const noteOf = (page, title) => panel(page, title).locator("header .note").innerText();
export const rowsOf = async (locator) => (await locator.locator("tbody tr").allInnerTexts()).map(squeezed);
export const tooltip = async (page) => squeezed(await page.getByRole("tooltip").innerText());
// page.url() hears of pushState late.
export const parameter = async (page, name) => new URL(await page.evaluate("location.href")).searchParams.get(name);

// Clicks, and waits for what follows.
export async function follow(locator) {
  await locator.click();
  await settled(locator.page());
}

export async function choose(page, label, option) {
  await page.getByLabel(label, { exact: true }).selectOption(option);
  await settled(page);
}

// The frame at a part of the width, and a depth.
export async function frameAt(canvas, part, depth) {
  return { position: { x: part * (await canvas.boundingBox()).width, y: 20 * depth + 10 } };
}

// Runs in the page.  The colours along a row of a flame graph, above its text.
export function coloursOf(canvas, depth) {
  const { data } = canvas.getContext("2d").getImageData(0, 20 * depth + 1, canvas.width, 1);
  const pixels = Array.from({ length: canvas.width }, (_, x) => [...data.subarray(4 * x, 4 * x + 4)]).filter((pixel) => pixel[3] === 255);

  return [...new Set(pixels.map((pixel) => `#${pixel.slice(0, 3).map((part) => part.toString(16).padStart(2, "0")).join("")}`))];
}

export async function download(locator, name) {
  const page = locator.page?.() ?? locator;
  const [file] = await Promise.all([page.waitForEvent("download"), locator.getByRole("button", { name: `Download as ${name}` }).click()]);

  return readFileSync(await file.path());
}

export async function createStore(database) {
  const db = await connect(database);

  await db.query("SELECT pprof_create_store()");
  // A profile in each of the minutes, from folded stacks or a function of the minute that gives them.
  db.ingest = (labels, stacks, { from = 0, to = 60, duration = "1 s", measure = ["cpu", "milliseconds"] } = {}) => db.query(`
    SELECT pprof_ingest(coalesce(pprof_set_duration(profile, $4), profile), $1, $3::timestamptz + (n - 1) * interval '1 min')
    FROM unnest($2::text[]) WITH ORDINALITY AS given (stacks, n), pprof_from_folded(stacks, $5, $6) AS profile`,
  [labels, Array.from({ length: to - from }, (_, index) => (typeof stacks === "string" ? stacks : stacks(from + index))), at(from), duration, ...measure]);
  return db;
}

export async function startExplorer(database, ...flags) {
  const launching = chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
  const db = await createStore(database);
  const server = await serve(database, ...flags);
  const browser = await launching;
  const faults = [];
  let usualPage;

  async function newPage(options) {
    const page = await browser.newPage({ viewport: { width: 1400, height: 1000 }, timezoneId: "UTC", locale: "en-US", ...options });

    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("console", (message) => /Security Policy|Trusted/.test(message.text()) && faults.push(message.text()));
    page.on("request", (request) => /^(blob:)?http:\/\/127\.0\.0\.1:/.test(request.url()) || faults.push(request.url()));
    return page;
  }

  // Only options or a clock get a page of their own, which takes a while to start.
  async function open(query, { url = server.url, time, ...options } = {}) {
    const page = time === undefined && Object.keys(options).length === 0 ? (usualPage ??= await newPage()) : await newPage(options);

    if (time !== undefined) await page.clock.install({ time });
    await page.mouse.move(0, 0);
    await page.goto(`${url}/?${query}`);
    await settled(page);
    return page;
  }

  after(() => browser.close());
  afterEach(async () => {
    await usualPage?.unrouteAll({ behavior: "ignoreErrors" });
    await Promise.all(browser.contexts().filter((context) => context !== usualPage?.context()).map((context) => context.close()));
    assert.deepEqual(faults.splice(0), [], "no page raises an error, breaks its policy or asks another host");
  });
  return { db, server, open, faults };
}
