// OpenTelemetry's pprofile package and Go's Connect client.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { connect } from "../node/database.mjs";
import { descriptors } from "../node/descriptors.mjs";
import { serve } from "../node/server.mjs";

const db = await connect("go_clients");
await db.query("SELECT pprof_create_store()");
const { url } = await serve("go_clients");

const run = (program, flags, input) => JSON.parse(execFileSync(`${process.env.PPROF_AGENTS}/bin/${program}`, flags, { input, env: {} }));
const call = (method, request, server = url) => run("call", [descriptors, server, method], JSON.stringify(request));
const push = (series, server) => call("push.v1.PusherService.Push", { series }, server);
const cores = (service) => db.value("SELECT rate FROM pprof_timeline($1, NULL, NULL, NULL)", [`process_cpu{service_name="${service}"}`]);

for (const flags of [[], ["-gzip"], ["-json"], ["-json", "-gzip"]]) {
  const service = `otlp${flags.join("")}`;

  test(`${service}: stacks, labels and cores`, async () => {
    assert.deepEqual(run("otlp", ["-url", url, "-service", service, ...flags]), { rejected: 0, message: "" });
    assert.equal(await cores(service), 0.6);
    const total = (matcher) =>
      db.value("SELECT pprof_to_folded(pprof_query($1))", [`process_cpu{service_name="${service}", ${matcher}}`]);
    assert.equal((await total('span_id="00000000000000ab"')).trim(), "main;busyWork 5000000000");
    assert.equal((await total('"thread.name"="worker"')).trim(), "main 1000000000");
  });

  test(`${service}: one refused profile is a partial success`, async () => {
    const { rejected, message } = run("otlp", ["-url", url, "-service", `${service}-oversized`, "-oversized", ...flags]);
    assert.equal(rejected, 1);
    assert.match(message, /label/);
    assert.equal(await cores(`${service}-oversized`), 0.6);
  });
}

const raw = "PeriodType: cpu nanoseconds\nSamples:\ncpu/nanoseconds\n7:\nLocations\nMappings\n";
const file = await db.value("SELECT pprof_to_bytea(pprof_from_raw($1))", [raw]);
const labels = [{ name: "__name__", value: "process_cpu" }, { name: "service_name", value: "alloy" }];
const samples = [{ rawProfile: file.toString("base64") }];
const query = { profileTypeID: "process_cpu:cpu:nanoseconds:cpu:nanoseconds", labelSelector: '{service_name="alloy"}' };

test("Connect: what is pushed can be queried", () => {
  assert.deepEqual(push([{ labels, samples }]), {});
  assert.equal(call("querier.v1.QuerierService.SelectMergeStacktraces", query).flamegraph.total, "7");
});

// Alloy would send it again on almost any other code.
test("Connect: a refusal is invalid_argument, and says why", async () => {
  const small = await serve("go_clients", "--max-size", "1kB");
  for (const [reason, series, server] of [
    [/series|profile/, []],
    [/__name__/, [{ labels: labels.slice(1), samples }]],
    [/twice/, [{ labels: [...labels, labels[1]], samples }]],
    [/profile/, [{ labels, samples: [{ rawProfile: btoa("no profile") }] }]],
    [/1024|1 ?kB/, [{ labels, samples: [{ rawProfile: Buffer.alloc(1 << 20).toString("base64") }] }], small.url],
  ]) {
    const { code, error } = push(series, server);
    assert.equal(code, "invalid_argument", error);
    assert.match(error, reason);
  }
});

test("Connect: with no database, pushes and queries are unavailable", async () => {
  const away = await serve(`host=${process.env.PPROF_SANDBOX}/absent dbname=go_clients`);
  assert.equal(push([{ labels, samples }], away.url).code, "unavailable");
  assert.equal(call("querier.v1.QuerierService.SelectMergeStacktraces", query, away.url).code, "unavailable");
});
