// Pyroscope's agents for Go, Python and Java, at their own intervals.
//
// Each program is busy for a tenth of its time. After each round it prints three times in seconds: the CPU that
// it used, how long it was busy, and how long the round took.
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

function start(name, [command, ...flags], settings) {
  const child = spawn(command, flags, {
    cwd: process.env.PPROF_SANDBOX,
    env: { PATH: process.env.PATH, PYROSCOPE_SERVER_ADDRESS: server.url, PYROSCOPE_APPLICATION_NAME: name, ...settings },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const program = { child, cpu: 0, busy: 0, elapsed: 0 };
  createInterface(child.stdout).on("line", (line) => {
    if (!/^\d/.test(line)) return;
    const [cpu, busy, elapsed] = line.split(" ").map(Number);
    program.since ??= new Date();
    program.cpu += cpu;
    program.busy += busy;
    program.elapsed += elapsed;
  });
  return program;
}

// Runs the programs until a condition on the store holds. If it never does, the tests say what is missing.
async function runUntil(programs, condition) {
  const deadline = Date.now() + 75000;
  try {
    while (Date.now() < deadline && programs.every(({ child }) => child.exitCode === null) && !(await condition(...programs))) {
      await setTimeout(1000);
    }
  } finally {
    for (const { child } of programs) child.kill("SIGKILL");
  }
  return programs;
}

const of = (name, service) => `${name}{service_name="${service}"}`;
const uploads = (selector, since) =>
  db.value("SELECT coalesce(sum(profiles), 0)::int FROM pprof_timeline($1, $2, NULL, NULL)", [selector, since]);
async function have(count, service, names, since) {
  for (const name of names) if ((await uploads(of(name, service), since)) < count) return false;
  return true;
}

// The first upload of Python and of Java covers the start of the process, so theirs are judged by the next three.
// On a busy machine, the hundred samples of one alone can be a third off.
const haveNext = (service, names) => (program) => program.since && have(3, service, names, program.since);
const secondsProfiled = (replica) =>
  db.value(
    `SELECT extract(epoch FROM sum(pprof_duration(profile)))::float8 FROM profiles.profile_list
     WHERE type = 'process_cpu' AND labels ->> 'replica' = $1`,
    [replica],
  );
const [go, [python], [java]] = await Promise.all([
  // Go's __session_id__ is a hash of the host's name, so replicas on one host need a label.
  runUntil(
    [1, 2].map((replica) => start(`go{replica=${replica}}`, [`${agents}/bin/busy`])),
    async () => (await secondsProfiled(1)) && (await secondsProfiled(2)) && have(2, "go", ["memory", "mutex", "block", "goroutine"]),
  ),
  runUntil(
    [start("python", [`${agents}/python/bin/python`, fileURLToPath(new URL("busy.py", import.meta.url))])],
    haveNext("python", ["process_cpu"]),
  ),
  runUntil(
    [
      start("java", ["java", `-javaagent:${agents}/agent.jar`, "-XX:TieredStopAtLevel=1", "-cp", `${agents}/bin`, "Busy"], {
        PYROSCOPE_PROFILER_ALLOC: "512k",
        PYROSCOPE_PROFILER_LOCK: "10ms",
      }),
    ],
    haveNext("java", ["process_cpu", "memory", "mutex"]),
  ),
]);

function between(actual, low, high = low) {
  assert.ok(actual > 0.75 * low && actual < 1.25 * high, `${actual} is not near ${low} to ${high}`);
}

async function busiest(service, since) {
  const selector = of("process_cpu", service);
  const name = await db.value("SELECT name FROM pprof_top(pprof_query($1, $2), 'cpu')", [selector, since]);
  return { name, cores: await db.value("SELECT rate FROM pprof_timeline($1, $2, NULL, NULL, 'cpu', $3)", [selector, since, name]) };
}

const query = (method, request) => db.value("SELECT pprof_pyroscope_query($1, $2)", [method, request]);
const typeIds = async (service) => (await query("LabelValues", { name: "__profile_type__", matchers: [of("", service)] })).names;

// A function's total in the flame graph that Grafana would show.
async function total(service, profileTypeID, name) {
  const { names, levels } = (await query("SelectMergeStacktraces", { profileTypeID, labelSelector: of("", service) })).flamegraph;
  return levels.flatMap(({ values }) => values).reduce((sum, value, at, all) => sum + (at % 4 === 1 && names[all[at + 2]] === name ? value : 0), 0);
}

// The agent skips a tick that comes early, so one replica's uploads can cover 30 seconds and the other's only 15.
test("Go: the busy function is on top, and two replicas' cores add up", async (context) => {
  const { name, cores } = await busiest("go");
  const seconds = [await secondsProfiled(1), await secondsProfiled(2)];
  const measured = go.reduce((sum, { cpu, elapsed }, at) => sum + (cpu / elapsed) * seconds[at], 0) / Math.max(...seconds);
  context.diagnostic(`${cores} cores, and ${measured} by the programs' clocks, over ${seconds.join(" and ")} seconds`);
  assert.ok(seconds.every(Boolean), "a replica has no CPU profile");
  assert.equal(name, "main.busyWork");
  between(cores, measured);
});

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

// It samples by the wall clock, and so also counts the time that a busy thread waits for a core.
test("Python: the busy function is on top, with its cores", async (context) => {
  const { name, cores } = await busiest("python", python.since);
  context.diagnostic(`${cores} cores, and ${python.cpu / python.elapsed} to ${python.busy / python.elapsed} by the program's clocks`);
  assert.equal(name, "busy_work");
  between(cores, python.cpu / python.elapsed, python.busy / python.elapsed);
  assert.deepEqual(await typeIds("python"), ["process_cpu:cpu:nanoseconds:cpu:nanoseconds"]);
});

test("Java: the busy function is on top, with its cores", async (context) => {
  const { name, cores } = await busiest("java", java.since);
  context.diagnostic(`${cores} cores, and ${java.cpu / java.elapsed} by the program's clock`);
  assert.equal(name, "Busy.busyWork");
  between(cores, java.cpu / java.elapsed);
});

test("Java: allocations and locks, under Pyroscope's type ids", async () => {
  const ids = await typeIds("java");
  assert.ok(ids.includes("process_cpu:cpu:nanoseconds:cpu:nanoseconds"), `${ids}`);
  assert.ok((await total("java", "memory:alloc_in_new_tlab_bytes:bytes:space:bytes", "Busy.allocate")) >= 4 << 20, `${ids}`);
  const waits = await total("java", "mutex:contentions:count:mutex:count", "Busy.contend");
  between((await total("java", "mutex:delay:nanoseconds:mutex:count", "Busy.contend")) / waits, 0.05e9, 0.5e9);
});

test("no upload was refused", () => assert.deepEqual(server.log, []));
