// The explorer on a fleet that is pushing now: every drawn bar against arithmetic, and the page keeping itself fresh.
import assert from "node:assert/strict";
import { test } from "node:test";
import { choose, follow, frameAt, noteOf, panel, parameter, settled, startExplorer, tooltip } from "./explorer.mjs";
import { Fleet, SERVICES, chartsOf } from "./fleet.mjs";

const { db, open } = await startExplorer("explorer_live");
const chartsIn = (page, title) => panel(page, title).evaluate(chartsOf);
let fleet;

// The page's clock is behind the database's, so that it can be put forward.
const LAG = 20e3;

async function openLive(query, options) {
  const time = Date.now() - LAG;

  await fleet.pushUntil(time);
  return open(query, { time, ...options });
}

// A fleet with no profile in the last LAG, whatever an earlier test pushed.
async function startFleet() {
  await db.query("DROP SCHEMA profiles CASCADE; SELECT pprof_create_store()");
  fleet = new Fleet(db);
  await fleet.pushUntil(Date.now() - LAG);
}

// Lets time pass for the fleet, whose costs rise, and for the page.
async function advance(page) {
  await fleet.pushUntil(await page.evaluate("Date.now()") + 16e3, 3);
  await page.clock.fastForward(16e3);
  await settled(page);
}

await startFleet();

test("every bar of each service's timeline is true, at 10, 15 and 60 s intervals", async () => {
  const page = await openLive("view=explore&since=15m&group=service_name");

  fleet.check((await chartsIn(page, "Timeline"))[0], Object.keys(SERVICES), 15e3);
  for (const service of Object.keys(SERVICES)) {
    await choose(page, "Service", { label: service });
    fleet.check((await chartsIn(page, "Timeline"))[0], [service], 15e3);
    await choose(page, "Group by", "pod");
    fleet.check((await chartsIn(page, "Timeline"))[0], fleet.podsOf(service).map(({ name }) => name), 15e3);
  }
  await page.locator(".timeline").press("End");
  assert.match(await tooltip(page), /not settled/);
  await page.locator(".timeline").press("Home");
  assert.doesNotMatch(await tooltip(page), /not settled/);
  await choose(page, "Service", { label: "medium" });
  assert.equal(await page.locator(".timeline line.deploy + text").textContent(), "v2");
});

test("so is every bar of longer steps, and of the overview, also once more have arrived", async () => {
  const page = await openLive("view=explore&since=30m");

  fleet.check((await chartsIn(page, "Timeline"))[0], [undefined], 30e3);
  await follow(page.getByRole("link", { name: "Overview" }));
  fleet.checkOverview(await chartsIn(page, "Costs"), 30e3);
  await choose(page, "Time", "15m");
  const before = await chartsIn(page, "Costs");
  fleet.checkOverview(before, 15e3);

  await page.getByRole("link", { name: "slow", exact: true }).focus();
  await advance(page);
  const after = await chartsIn(page, "Costs");
  assert.ok(after[0].until >= before[0].until + 15e3);
  fleet.checkOverview(after, 15e3);
  assert.equal(await page.locator(":focus").innerText(), "slow");
});

test("a range that ends now refreshes, and leaves the zoom, the scroll and the focus", async () => {
  await startFleet();
  const page = await openLive("view=explore&service=fast&since=15m", { viewport: { width: 700, height: 400 } });
  const canvas = page.locator("canvas");
  const doing = () => page.evaluate(`[location.href, history.length, scrollY, document.activeElement.tagName,
    document.querySelector(".flame .status").innerText, document.querySelector(".tooltip:not([hidden]) b").textContent]`);

  await canvas.click(await frameAt(canvas, 0.1, 2));
  await page.mouse.move(0, 0);
  await page.keyboard.press("ArrowDown");
  await page.evaluate("scrollBy(0, 40)");
  const [before, [chart], total] = [await doing(), await chartsIn(page, "Timeline"), await noteOf(page, "Flame graph")];
  assert.deepEqual([before[2] > 0, before[3], before[5]], [true, "CANVAS", "lex"]);
  assert.match(before[4], /parse$/);

  await page.evaluate(`new MutationObserver(() => { window.hasFaded ||= document.querySelector("section[aria-busy=true]:not(.quiet)") !== null; })
    .observe(document.body, { subtree: true, attributes: true })`);
  await advance(page);
  const [fresh] = await chartsIn(page, "Timeline");
  assert.ok(fresh.until >= chart.until + 15e3);
  fleet.check(fresh, ["fast"], 15e3);
  assert.notEqual(await noteOf(page, "Flame graph"), total);
  assert.deepEqual(await doing(), before);
  assert.equal(await page.evaluate("window.hasFaded"), false);
});

test("a hidden page, a drag and a fixed range do not refresh, but a click gets a fresh range", async () => {
  const page = await openLive("view=explore&service=fast&since=15m");
  const end = async () => (await settled(page), (await chartsIn(page, "Timeline"))[0].until);
  const first = await end();

  await page.evaluate(`Object.defineProperty(document, "visibilityState", { value: "hidden", configurable: true })`);
  await page.clock.fastForward(60e3);
  assert.equal(await end(), first);
  await choose(page, "Group by", "pod");
  const second = await end();
  assert.ok(second >= first + 60e3);

  await page.locator(".timeline").hover({ position: { x: 200, y: 50 } });
  await page.mouse.down();
  await page.evaluate("delete document.visibilityState");
  await page.clock.fastForward(60e3);
  assert.equal(await end(), second);
  await page.locator(".timeline").hover({ position: { x: 400, y: 50 } });
  await page.mouse.up();
  assert.equal(await end(), Date.parse(await parameter(page, "until")));

  const asked = [];
  page.on("request", (request) => asked.push(request.url()));
  await page.clock.fastForward(600e3);
  await settled(page);
  assert.deepEqual(asked, []);
});
