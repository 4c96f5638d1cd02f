// Equal profiles of several processes, which only the ids of their pushes tell from retries.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import pg from "pg";
import { connect } from "./database.mjs";
import { serve } from "./server.mjs";

const db = await connect("twins");
await db.query("SELECT pprof_create_store()");
const { url } = await serve("twins");

const labelsOf = (service) => ({ __name__: "process_cpu", service_name: service, pod: "a" });
const file = await db.value("SELECT pprof_to_bytea(pprof_from_raw($1))", [
  `PeriodType: cpu nanoseconds\nTime: ${new Date().toISOString().slice(0, 19).replace("T", " ")} +0000 UTC\n` +
    "Duration: 1m0s\nSamples:\ncpu/nanoseconds\n7:\nLocations\nMappings\n",
]);
const total = (service) => db.value("SELECT pprof_total(pprof_query($1))::int", [`process_cpu{service_name="${service}"}`]);

test("serve passes on each profile's id", async () => {
  const labels = Object.entries(labelsOf("served")).map(([name, value]) => ({ name, value }));
  for (const ids of [["a", "b", ""], ["b", "c", "a"]]) {
    const samples = ids.map((ID) => ({ ID, rawProfile: file.toString("base64") }));
    const reply = await fetch(`${url}/push.v1.PusherService/Push`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ series: [{ labels, samples }] }),
    });
    assert.equal(reply.status, 200);
  }
  assert.equal(await total("served"), 3 * 7);
});

test("twins and retries that wait for one another", async (context) => {
  const push = (client, id, at) =>
    client.query("SELECT pprof_ingest($1::bytea::pprof, $2, $3)", [file, { ...labelsOf("racing"), __profile_id__: id }, at]);
  const sessions = ["first", "first", "second", "second", "third"].map((id) => ({ id, client: new pg.Client({ database: "twins" }) }));
  for (const { client } of sessions) {
    await client.connect();
    context.after(() => client.end());
  }

  // With the source there already, they meet at the snapshot's key.
  await push(db, "earlier", new Date(Date.now() - 60000));
  const [first, ...others] = sessions;
  await first.client.query("BEGIN");
  await push(first.client, first.id);
  const waiting = others.map(({ client, id }) => push(client, id));
  while ((await db.value("SELECT count(*)::int FROM pg_stat_activity WHERE datname = 'twins' AND wait_event_type = 'Lock'")) < others.length) {
    await setTimeout(10);
  }
  await first.client.query("COMMIT");
  await Promise.all(waiting);
  assert.equal(await total("racing"), 4 * 7);
});
