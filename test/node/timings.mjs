// Times the explorer in Chromium, against a running server. docs/performance.md has the method.
//
// usage: node test/node/timings.mjs 'http://127.0.0.1:4040/?service=NAME&since=TIME&until=TIME'
import { chromium } from "playwright-core";

const ROUNDS = 5;
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });

async function report(name, measure) {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) times.push(await measure(round));
  console.log(`| ${name} | ${Math.round(times.sort((a, b) => a - b)[ROUNDS >> 1])} |`);
}

// From the start of the navigation until no panel waits.
async function load(query) {
  await page.goto(`${process.argv[2]}&${query}`);
  const loaded = await page.waitForFunction(() => globalThis.document.querySelector(".panel .body *")
    && !globalThis.document.querySelector("[aria-busy=true]") && performance.now(), null, { polling: 20 });
  return loaded.jsonValue();
}

// From an event of the user's until the frame that follows it has been painted.
async function react(type, action) {
  await page.evaluate(`window.painted = new Promise((resolve) => addEventListener("${type}", ({ timeStamp }) =>
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp))), { once: true })); 0`);
  await action();
  return page.evaluate("window.painted");
}

console.log("| work | ms |\n|---|---|");
await report("open the overview", () => load("view="));
await report("open a comparison of the halves, with its slowdowns", () => load("view=compare"));
await report("open a function", () => load("view=function&function=runtime.mallocgc"));
const answer = page.waitForResponse(/api\/flamegraph/).then((response) => response.json());
await report("open the timeline, flame graph and functions", () => load("view=explore"));
const nodes = `${(await answer).rows.length} nodes`;
await report(`zoom, in ${nodes}`, (round) => react("click", () => page.locator("canvas").click({ position: { x: 300, y: 20 * (2 * round + 1) + 10 } })));
await report(`a key of a search, in ${nodes}`, (round) => react("input", () => page.getByRole("searchbox").press("alloc"[round])));
await browser.close();
