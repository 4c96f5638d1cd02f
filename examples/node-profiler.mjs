// Profiles the Node (20 or later) process that imports it into the store, through pgpprof:
//   SERVICE_NAME=web node --import ./node-profiler.mjs server.js
import { spawn } from "node:child_process";
import { Session } from "node:inspector/promises";
import { hostname } from "node:os";
import { setTimeout } from "node:timers/promises";

const seconds = Number(process.env.PROFILE_SECONDS ?? 15);
const labels = [`service_name=${process.env.SERVICE_NAME ?? "node"}`, `instance=${hostname()}:${process.pid}`];

/** @returns {Promise<never>} */
async function profileForever() {
  const session = new Session();
  session.connect();
  await session.post("Profiler.enable");
  await session.post("Profiler.setSamplingInterval", { interval: 10_000 });
  for (;;) {
    await session.post("Profiler.start");
    await setTimeout(seconds * 1000, undefined, { ref: false });
    const { profile } = await session.post("Profiler.stop");
    const load = spawn("pgpprof", ["load", ...labels.map((label) => `--label=${label}`), "-"], {
      stdio: ["pipe", "ignore", "inherit"],
    });
    load.on("error", console.error).stdin.on("error", console.error).end(JSON.stringify(profile));
  }
}

profileForever().catch(console.error);
