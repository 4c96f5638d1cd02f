// The program that agent.test.mjs profiles. It reports its CPU time, how long it was busy, and how long it ran.
import { once } from "node:events";
import { setTimeout } from "node:timers/promises";
import Pyroscope from "@pyroscope/nodejs";

function busyWork() {
  let sum = 0;
  for (let i = 0; i < 1e7; i++) sum += Math.sqrt(i);
  return sum;
}

function waitForOthers() {
  process.send({});
  return once(process, "message");
}

await waitForOthers();
Pyroscope.init();
const launch = performance.now();
Pyroscope.start();
await waitForOthers();
const start = performance.now();
let [cpu, busy] = [0, 0];

globalThis.kept = new Array(1000000).fill(0);
while (performance.now() - start < 3000) {
  const [before, used] = [performance.now(), process.cpuUsage()];
  globalThis.kept[0] += busyWork();
  const { user, system } = process.cpuUsage(used);
  cpu += (user + system) / 1e6;
  busy += (performance.now() - before) / 1000;
  await setTimeout(40);
}

// V8 counts the time that its profiler takes to start.
process.send({ cpu, busy, elapsed: (performance.now() - launch) / 1000 });

// This uploads at once, instead of after a minute.
await Pyroscope.stop();
