// The explorer's main views in Debian's Firefox, on the live fleet.  Playwright drives only a Firefox of its own.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:net";
import { after, afterEach, test } from "node:test";
import puppeteer from "puppeteer-core";
import { coloursOf, createStore, isSettled, squeezed } from "./explorer.mjs";
import { Fleet, SERVICES, chartsOf } from "./fleet.mjs";
import { serve } from "./server.mjs";

// Whatever Firefox asks of another host ends here.
const deadEnd = createServer((socket) => socket.destroy()).listen(0, "127.0.0.1").unref();
await once(deadEnd, "listening");
const launching = puppeteer.launch({
  browser: "firefox", executablePath: process.env.FIREFOX ?? "/usr/bin/firefox-esr", defaultViewport: { width: 1400, height: 1000 },
  extraPrefsFirefox: {
    "network.proxy.type": 1, "network.proxy.socks": "127.0.0.1", "network.proxy.socks_port": deadEnd.address().port,
    "network.proxy.failover_direct": false, "network.proxy.allow_bypass": false, "network.dns.disabled": true,
    "toolkit.telemetry.enabled": false, "datareporting.policy.dataSubmissionEnabled": false, "app.update.disabledForTesting": true,
    "dom.ipc.processPrelaunch.enabled": false,
  },
});
after(async () => (await launching).close());

const fleet = new Fleet(await createStore("explorer_firefox"));
const server = await serve("explorer_firefox");
await fleet.pushUntil(Date.now());
const [page] = await (await launching).pages();
const faults = [];

page.on("pageerror", (error) => faults.push(error.message));
afterEach(() => assert.deepEqual(faults.splice(0), []));

const panel = (title) => `section[aria-label="${title}"]`;
const settled = () => page.waitForFunction(isSettled);
const textsOf = async (selector) => (await page.$$eval(selector, (all) => all.map((element) => element.innerText))).map(squeezed);

async function open(query) {
  await fleet.pushUntil(Date.now());
  await page.goto(`${server.url}/?${query}`);
  await settled();
}

async function pointAt(part, depth) {
  const { x, y, width } = await (await page.$("canvas")).boundingBox();

  await page.mouse.move(Math.round(x + part * width), Math.round(y + 20 * depth + 10));
  return (await textsOf(".tooltip"))[0];
}

test("Firefox: every bar of the overview and of a timeline is true", async () => {
  await open("since=15m");
  fleet.checkOverview(await page.$eval(panel("Costs"), chartsOf), 15e3);
  assert.match(String(await textsOf(`${panel("What changed")} tbody tr`)), /^medium process_cpu \+.* lex ?\+[\d.]+%$/);
  await open("view=explore&since=15m&group=service_name");
  fleet.check((await page.$eval(panel("Timeline"), chartsOf))[0], Object.keys(SERVICES), 15e3);
});

test("Firefox: the flame graph is drawn, zooms and searches", async () => {
  // Ten minutes of three pods, each with 0.2 cores in lex.
  await open(`view=explore&service=fast&since=${new Date(fleet.start).toISOString()}&until=${new Date(fleet.start + 600e3).toISOString()}`);
  assert.equal((await page.$eval("canvas", coloursOf, 2)).length, 2);
  assert.match(await pointAt(0.9, 2), /^render /);
  assert.match(await pointAt(0.1, 2), /^parse total 6 min /);
  await page.mouse.down();
  await page.mouse.up();
  assert.match(await pointAt(0.9, 3), /^lex total 6 min /);
  await page.keyboard.type("/lex");
  assert.match(String(await textsOf("tbody tr")), /^lex 6 min [\d.]+% 6 min [\d.]+%$/);
  assert.deepEqual(await page.$eval("canvas", coloursOf, 3), ["#d07cf0"]);
});

test("Firefox: a comparison across the deploy names the slowdown", async () => {
  await open("view=compare&service=medium&since=30m");
  assert.match(String(await textsOf(`${panel("Changes")} tbody tr`)), /lex 0.2 cores 0.6 cores \+200.0%/);
  assert.deepEqual(await page.$eval("canvas", coloursOf, 2), ["#ec7360", "#e4e5e8"]);
  // One pod's last profile of the old version runs 7 seconds past the deploy.
  assert.match(await pointAt(0.1, 3), /^lex baseline 0.2 cores comparison 0.(6|59\d) cores /);
});
