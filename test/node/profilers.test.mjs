// The importers on what the real profilers write.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { connect, examples } from "./database.mjs";

const db = await connect("profilers");
const scratch = process.env.PPROF_SANDBOX;
const busy = "function busyWork() { let x = 0; for (let i = 0; i < 3e7; i++) x += Math.sqrt(i); return x; }";

test("node --cpu-prof", async () => {
  execFileSync("node", ["--cpu-prof", `--cpu-prof-dir=${scratch}`, "--cpu-prof-name=a.cpuprofile", "-e", `${busy} busyWork(); busyWork();`]);
  const text = readFileSync(`${scratch}/a.cpuprofile`, "utf8");
  const { nodes, samples } = JSON.parse(text);
  const hits = (name) => samples.filter((id) => nodes.find((node) => node.id === id).callFrame.functionName === name).length;
  assert.ok(hits("busyWork") > 0);
  assert.equal(await db.value("SELECT flat::int FROM pprof_function(pprof_from_cpuprofile($1), 'busyWork', 'samples')", [text]), hits("busyWork"));
  assert.equal(await db.value("SELECT pprof_total(pprof_from_cpuprofile($1), 'samples')::int", [text]), samples.length - hits("(idle)"));
});

for (const flags of [["-g"], []]) {
  test(`perf record ${flags}`, async (context) => {
    const data = `${scratch}/perf.data`;
    const record = ["record", "-N", "-e", "cpu-clock", ...flags, "-o", data, "node", "-e", `${busy} busyWork();`];
    if (spawnSync("perf", record).status !== 0) return context.skip("perf cannot record here");
    const script = (...more) => execFileSync("perf", ["script", "-i", data, ...more], { encoding: "utf8", maxBuffer: 1 << 30, stdio: "pipe" });
    const total = script("-G", "-F", "period").trim().split(/\s+/).reduce((sum, period) => sum + Number(period), 0);
    assert.ok(total > 0);
    for (const text of [script("--header"), script("-F", "+pid")]) {
      assert.equal(Number(await db.value("SELECT pprof_total(pprof_import($1))", [Buffer.from(text)])), total);
      assert.equal(Number(await db.value("SELECT sum(value) FROM pprof_samples(pprof_from_perf($1)) WHERE stack <> '{}'", [text])), total);
    }
  });
}

test("the example profiles a Node service into the store", { skip: parseInt(process.versions.node) < 20 }, async () => {
  await db.query("SELECT pprof_create_store()");
  const service = `${busy} const timer = setInterval(busyWork, 50); setTimeout(() => clearInterval(timer), 2500);`;
  execFileSync("node", ["--import", new URL("node-profiler.mjs", examples).href, "-e", service], {
    env: { ...process.env, PGDATABASE: "profilers", SERVICE_NAME: "web", PROFILE_SECONDS: "1" },
    stdio: "pipe",
  });
  assert.equal(await db.value(`SELECT name FROM pprof_top(pprof_query('process_cpu{service_name="web"}'))`), "busyWork");
});
