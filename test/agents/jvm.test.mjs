// async-profiler and JDK 25's Flight Recorder, on the methods of Costs.java, whose costs are known.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { promisify } from "node:util";
import { connect } from "../node/database.mjs";

const { PPROF_AGENTS, PPROF_ASYNC_PROFILER, PPROF_JDK, PPROF_SANDBOX } = process.env;
const db = await connect("jvm");
await db.query("SELECT pprof_create_store()");

const path = `${PPROF_SANDBOX}/jvm-recording`;
const asyncProfiler = (options) =>
  `-agentpath:${PPROF_ASYNC_PROFILER}/linux-${process.arch}/libasyncProfiler.so=start,quiet,${options},file=${path}`;

// Gives the file that was recorded, and the cost that the method printed.
async function record(method, ...flags) {
  const quick = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xlog:disable"];
  const { stdout } = await promisify(execFile)(`${PPROF_JDK}/bin/java`, [...quick, ...flags, "-cp", `${PPROF_AGENTS}/bin`, "Costs", method, path]);
  return { file: readFileSync(path), truth: Number(/^\d+$/m.exec(stdout)[0]) };
}

// A method's total in the file's profile of this name and sample type.
const total = (file, name, sampleType, method) =>
  db.value(
    `SELECT sum(cum)::float8 FROM pprof_import_all($1), pprof_top(profile, $3)
     WHERE labels ->> '__name__' = $2 AND pprof_to_raw(profile) ~ ('\\m' || $3 || '/') AND name = $4`,
    [file, name, sampleType, `Costs.${method}`],
  );

function near(context, actual, truth) {
  context.diagnostic(`${actual}, and ${truth} in truth`);
  assert.ok(actual > 0.75 * truth && actual < 1.25 * truth, `${actual} is not near ${truth}`);
}

async function checkHiddenClasses(file) {
  const names = await db.value("SELECT array_agg(name) FROM pprof_import_all($1), pprof_top(profile) WHERE name ~ 'Lambda'", [file]);
  assert.ok(names.includes("Costs$$Lambda_.run") && names.some((name) => /LambdaForm\$MH_\.invoke/.test(name)), `${names}`);
  assert.deepEqual(names.filter((name) => /0x|\d{5}/.test(name)), []);
}

for (const [recorder, flag] of [
  ["async-profiler's JFR", asyncProfiler("event=itimer,jfr")],
  ["async-profiler's OTLP", asyncProfiler("event=itimer,otlp")],
]) {
  test(`${recorder}: CPU time, and the same names in every run`, async (context) => {
    const { file, truth } = await record("compute", flag);
    near(context, await total(file, "process_cpu", "cpu", "compute"), truth);
    await checkHiddenClasses(file);
  });
}

test("the JDK's CPU-time sampler", async (context) => {
  const { file, truth } = await record("compute", `-XX:StartFlightRecording:jdk.CPUTimeSample#enabled=true,jdk.CPUTimeSample#throttle=10ms,filename=${path}`);
  near(context, await total(file, "process_cpu", "cpu", "compute"), truth);
  await checkHiddenClasses(file);
});

test("a wall clock beside itimer, pushed with itimer's rate; and no waits for a monitor", async (context) => {
  const { file, truth } = await record("sleep", asyncProfiler("event=itimer,wall=100ms,lock=10ms,jfr"));
  await db.query(`SELECT pprof_pyroscope_ingest('{"name": "sleeper", "format": "jfr", "sampleRate": "100"}', $1)`, [file]);
  near(context, await db.value("SELECT cum::float8 FROM pprof_top(pprof_query('wall', NULL, NULL)) WHERE name = 'Costs.sleep'"), truth);
  assert.equal(await db.value("SELECT pprof_total(profile)::int FROM pprof_import_all($1) WHERE labels ->> '__name__' = 'mutex'", [file]), 0);
});

test("waits that are shorter than the lock interval", async (context) => {
  const { file, truth } = await record("contend", asyncProfiler("lock=10ms,jfr"));
  near(context, await total(file, "mutex", "delay", "enter"), truth);
});

test("mallocs that are smaller than the nativemem interval", async (context) => {
  const { file, truth } = await record("malloc", asyncProfiler("nativemem=1m,nofree,jfr"));
  near(context, await total(file, "memory", "malloc_bytes", "malloc"), truth);
  near(context, await total(file, "memory", "malloc_objects", "malloc"), truth / 1000);
});

test("allocations, as JFR and as OTLP", async (context) => {
  for (const output of ["jfr", "total,otlp"]) {
    const { file, truth } = await record("churn", asyncProfiler(`alloc=128k,${output}`));
    near(context, await total(file, "memory", "alloc_in_new_tlab_bytes", "churn"), truth);
  }
});

test("live objects: their bytes, their count and their class", async (context) => {
  const { file, truth } = await record("retain", asyncProfiler("alloc=256k,live,jfr"));
  near(context, await total(file, "memory", "inuse_space", "retain"), truth);
  const arrays = await db.value(
    `SELECT sum(value)::float8 FROM pprof_import_all($1), pprof_samples(profile) AS sample
     WHERE sample.labels ->> 'class' = 'byte[]' AND 'Costs.retain' = ANY (stack)`,
    [file],
  );
  near(context, arrays, truth / 1000);
});

test("a recording that starts late has none of what was allocated before", async (context) => {
  const { file, truth } = await record("recordLate", "-XX:TLABSize=256k", "-XX:-ResizeTLAB");
  near(context, await total(file, "memory", "alloc_sample_bytes", "recordLate"), truth);
});
