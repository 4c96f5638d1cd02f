// Pyroscope's agents for Go, Python, Java and Rust, at their own intervals, and the OpenTelemetry Collector's exporter.
//
// Each program is busy for a small part of its time. In each round it prints times in seconds: the CPU that it used,
// how long it was busy, and for Java how long a thread waited for a lock.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { connect } from "../node/database.mjs";
import { serve } from "../node/server.mjs";

const agents = process.env.PPROF_AGENTS;
const db = await connect("agents");
await db.query("SELECT pprof_create_store()");
const server = await serve("agents");

// Adds the rounds that the program prints to a list.
function start(name, [command, ...flags], settings, rounds) {
  const child = spawn(command, flags, {
    cwd: process.env.PPROF_SANDBOX,
    env: { PATH: process.env.PATH, PYROSCOPE_SERVER_ADDRESS: server.url, PYROSCOPE_APPLICATION_NAME: name, ...settings },
    stdio: ["ignore", "pipe", "inherit"],
  });
  createInterface(child.stdout).on("line", (line) => {
    const [cpu, busy, waited] = line.split(" ").map(Number);
    if (/^\d/.test(line)) rounds.push({ at: Date.now(), cpu, busy, waited });
  });
  return child;
}

const of = (name, service) => `${name}{service_name="${service}"}`;

// Whether so many processes have sent each type for the moment "until", or a later one.
const haveSent = (service, types, processes, until) =>
  db.value(
    `SELECT bool_and(sent >= $3) FROM unnest($2::text[]) AS type, LATERAL (
       SELECT count(*) AS sent FROM profiles.snapshots JOIN profiles.sources s ON s.id = source_id
       WHERE labels @> jsonb_build_object('service_name', $1::text, '__name__', type)
         AND CASE WHEN is_delta THEN at ELSE at + make_interval(secs => seconds) END >= $4) AS late`,
    [service, types, processes, until],
  );

// Runs a service until the store has 30 whole seconds of it. They start after its first upload, which may cover the
// time before it started. If they never come, the tests say what is missing.
async function run(service, command, { copies = 1, processes = copies, types = ["process_cpu"], settings } = {}) {
  const rounds = [];
  const children = Array.from({ length: copies }, () => start(service, command, settings, rounds));
  const deadline = Date.now() + 90000;
  let since, until;
  try {
    while (Date.now() < deadline && rounds.length < 4 * processes) await setTimeout(200);
    since = new Date(Math.ceil(Date.now() / 10000) * 10000);
    until = new Date(+since + 30000);
    while (Date.now() < deadline && !(await haveSent(service, types, processes, until))) await setTimeout(1000);
  } finally {
    for (const child of children) child.kill();
  }
  const perSecond = (clock) => rounds.filter(({ at }) => at >= since && at < until).reduce((sum, round) => sum + round[clock], 0) / 30;
  return { service, processes, since, until, cpu: perSecond("cpu"), busy: perSecond("busy"), waited: perSecond("waited") };
}

const skip = process.env.PPROF_QUICK_AGENTS ? "it takes minutes to build" : false;
const jvm = ["java", `-javaagent:${agents}/agent.jar`, "-XX:TieredStopAtLevel=1", "-cp", `${agents}/bin`, "Busy"];
const gunicorn = [
  `${agents}/python/bin/gunicorn`,
  ...["--workers", "4", "--bind", "unix:gunicorn.socket", "--no-control-socket", "--log-level", "warning"],
  ...["--pythonpath", fileURLToPath(new URL(".", import.meta.url)), "busy"],
];

// The processes of a service all have the same labels.
const [go, python, java, javaWall, rust, collector] = await Promise.all([
  run("go", [`${agents}/bin/busy`], { copies: 2, types: ["process_cpu", "memory", "mutex", "block"] }),
  run("python", gunicorn, { processes: 4, settings: { PYTHONDONTWRITEBYTECODE: "1" } }),
  run("java", jvm, { types: ["process_cpu", "mutex"], settings: { PYROSCOPE_PROFILER_ALLOC: "512k", PYROSCOPE_PROFILER_LOCK: "10ms" } }),
  run("java_wall", jvm, { types: ["wall"], settings: { PYROSCOPE_PROFILER_EVENT: "wall" } }),
  skip || run("rust", [`${agents}/bin/rust`]),
  skip || run("collector", [`${agents}/bin/collector`]),
]);

function between(actual, low, high = low) {
  assert.ok(actual > 0.75 * low && actual < 1.25 * high, `${actual} is not near ${low} to ${high}`);
}

const rate = ({ service, since, until }, type, sampleType, name) =>
  db.value("SELECT rate FROM pprof_timeline($1, $2, $3, NULL, $4, $5)", [of(type, service), since, until, sampleType, name]);

// The busy function is on top, and has the cores that its threads' clocks measured. A cost is one process's.
async function checkCores(context, program, name, most = program.cpu) {
  const range = [of("process_cpu", program.service), program.since, program.until];
  const cores = await rate(program, "process_cpu", "cpu", name);
  const all = await rate(program, "process_cpu", "cpu");
  const cost = await db.value("SELECT cost FROM pprof_query_cost($1, $2, $3, 'cpu')", range);
  context.diagnostic(`${cores} cores, and ${program.cpu} by the CPU clock; ${all} in all, at a cost of ${cost} each`);
  assert.equal(await db.value("SELECT name FROM pprof_top(pprof_query($1, $2, $3), 'cpu')", range), name);
  between(cores, program.cpu, most);
  between(cost * program.processes, all);
}

const query = (method, request) => db.value("SELECT pprof_pyroscope_query($1, $2)", [method, request]);
const typeIds = async (service) => (await query("LabelValues", { name: "__profile_type__", matchers: [of("", service)] })).names;

// A function's total in the flame graph that Grafana would show.
async function total(service, profileTypeID, name) {
  const { names, levels } = (await query("SelectMergeStacktraces", { profileTypeID, labelSelector: of("", service) })).flamegraph;
  return levels.flatMap(({ values }) => values).reduce((sum, value, at, all) => sum + (at % 4 === 1 && names[all[at + 2]] === name ? value : 0), 0);
}

test("Go: two processes' cores add up", (context) => checkCores(context, go, "main.busyWork"));

test("Go: heap, mutex, block and goroutines, under Pyroscope's type ids", async () => {
  assert.deepEqual(await typeIds("go"), [
    "block:contentions:count:contentions:count",
    "block:delay:nanoseconds:contentions:count",
    "goroutine:goroutine:count:goroutine:count",
    "memory:alloc_objects:count:space:bytes",
    "memory:alloc_space:bytes:space:bytes",
    "memory:inuse_objects:count:space:bytes",
    "memory:inuse_space:bytes:space:bytes",
    "mutex:contentions:count:contentions:count",
    "mutex:delay:nanoseconds:contentions:count",
    "process_cpu:cpu:nanoseconds:cpu:nanoseconds",
    "process_cpu:samples:count:cpu:nanoseconds",
  ]);
  between(await total("go", "memory:alloc_space:bytes:space:bytes", "main.allocate"), 2 * (64 << 20));
  between(await total("go", "memory:inuse_space:bytes:space:bytes", "main.allocate"), 2 * (64 << 20));
  assert.equal(await total("go", "mutex:contentions:count:contentions:count", "main.contend"), 2);
  between(await total("go", "block:delay:nanoseconds:contentions:count", "main.contend.func1"), 2e9, 4e9);
  assert.equal(await total("go", "goroutine:goroutine:count:goroutine:count", "main.contend.func1"), 2);
});

test("Go: two processes' heaps add up in every step", async () => {
  const { rows } = await db.query("SELECT value FROM pprof_timeline($1, $2, $3, '5 s', 'inuse_space', 'main.allocate')", [
    of("memory", "go"),
    new Date(+go.since + 20000),
    go.until,
  ]);
  assert.equal(rows.length, 2);
  for (const { value } of rows) between(Number(value), 2 * (64 << 20));
});

// It samples by the wall clock, and so also counts the time that a busy thread waits for a core.
test("Python: the cores of gunicorn's four workers add up", async (context) => {
  await checkCores(context, python, "busy_work", python.busy);
  assert.deepEqual(await typeIds("python"), ["process_cpu:cpu:nanoseconds:cpu:nanoseconds"]);
});

test("Rust: its cores", { skip }, (context) => checkCores(context, rust, "busy::busy_work"));

test("the Collector's exporter: the cores of a process that is mostly idle", { skip }, (context) =>
  checkCores(context, collector, "main.busyWork"),
);

test("Java: its cores", (context) => checkCores(context, java, "Busy.busyWork"));

test("Java: a thread's wall time is a second a second, and a lock's delay what the program waited", async (context) => {
  const [wall, delay] = [await rate(javaWall, "wall", "wall", "Busy.main"), await rate(java, "mutex", "delay", "Busy.contend")];
  context.diagnostic(`${wall} of wall time; ${delay} of delay, and ${java.waited} by the program's clock`);
  between(wall, 1);
  between(delay, java.waited);
});

test("Java: allocations and locks, under Pyroscope's type ids", async () => {
  const ids = await typeIds("java");
  assert.ok(ids.includes("process_cpu:cpu:nanoseconds:cpu:nanoseconds"), `${ids}`);
  assert.ok((await total("java", "memory:alloc_in_new_tlab_bytes:bytes:space:bytes", "Busy.allocate")) >= 4 << 20, `${ids}`);
  const waits = await total("java", "mutex:contentions:count:mutex:count", "Busy.contend");
  between((await total("java", "mutex:delay:nanoseconds:mutex:count", "Busy.contend")) / waits, 0.05e9, 0.5e9);
});

test("no upload was refused", () => assert.deepEqual(server.log, []));
