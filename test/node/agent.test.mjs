// Pyroscope's Node agent, with only its address and a name set.
import assert from "node:assert/strict";
import { fork } from "node:child_process";
import { on, once } from "node:events";
import net from "node:net";
import { after, test } from "node:test";
import { connect } from "./database.mjs";
import { serve } from "./server.mjs";

const db = await connect("node_agent");
await db.query("SELECT pprof_create_store()");
const server = await serve("node_agent");

// The agent names no replica, so each needs an address of its own, as a pod has.
async function relayFrom(localAddress) {
  const { hostname: host, port } = new URL(server.url);
  const relay = net.createServer((agent) => {
    const onward = net.connect({ host, port, localAddress });
    agent.on("error", () => onward.destroy()).pipe(onward).pipe(agent);
  });
  after(() => relay.close());
  await once(relay.listen(0, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${relay.address().port}`;
}

async function load(name, instance, settings) {
  const child = fork(new URL("busy.mjs", import.meta.url), {
    execArgv: ["--no-turbo-inlining"],
    env: { PYROSCOPE_SERVER_ADDRESS: await relayFrom(instance), PYROSCOPE_APPLICATION_NAME: name, ...settings },
  });
  after(() => child.kill());
  return { instance, child, exited: once(child, "exit"), messages: on(child, "message", { close: ["disconnect"] }) };
}

function between(actual, low, high = low) {
  assert.ok(actual > 0.75 * low && actual < 1.25 * high, `${actual} is not near ${low} to ${high}`);
}

// They start and stop together, since rates add up only while both run. The agent sends a heap only at its interval.
const programs = await Promise.all([
  load("web", "127.0.0.2"),
  load("web", "127.0.0.3"),
  load("hasty", "127.0.0.4", { PYROSCOPE_FLUSH_INTERVAL_MS: "2000" }),
]);
const hearFromAll = () => Promise.all(programs.map(async ({ instance, messages }) => ({ instance, ...(await messages.next()).value[0] })));
for (const step of ["profile", "work"]) {
  await hearFromAll();
  for (const { child } of programs) child.send(step);
}
const replicas = (await hearFromAll()).slice(0, 2);
await Promise.all(programs.map(({ exited }) => exited));

const web = (instance) => `wall{service_name="web", instance=~"${instance}"}`;
const top = (instance) => db.value("SELECT name FROM pprof_top(pprof_query($1), 'wall')", [web(instance)]);
const rate = async (instance) =>
  db.value("SELECT rate FROM pprof_timeline($1, NULL, NULL, NULL, 'wall', $2)", [web(instance), await top(instance)]);

// On a crowded machine, the agent sees only some of the time that the program waits for a core.
test("the busy function is on top, with the share of time that the program measured", async () => {
  for (const { instance, cpu, busy, elapsed } of replicas) {
    assert.match(await top(instance), /:busyWork:/);
    between(await rate(instance), cpu / elapsed, busy / elapsed);
  }
});

test("two replicas add up", async () => {
  between(await rate(".+"), (await rate(replicas[0].instance)) + (await rate(replicas[1].instance)));
});

test("its profiles have Pyroscope's type ids, and none was refused", async () => {
  assert.deepEqual(await db.value(`SELECT pprof_pyroscope_query('LabelValues', '{"name": "__profile_type__"}') -> 'names'`), [
    "memory:inuse_objects:count:inuse_space:bytes",
    "memory:inuse_space:bytes:inuse_space:bytes",
    "wall:samples:count:wall:nanoseconds",
    "wall:wall:nanoseconds:wall:nanoseconds",
  ]);
  assert.deepEqual(server.log, []);
});
