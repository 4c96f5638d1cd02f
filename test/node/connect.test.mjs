// A real Connect client makes the calls of Alloy, Grafana's data source, Profiles Drilldown and profilecli.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { gunzipSync, gzipSync } from "node:zlib";
import { create, createFileRegistry, fromBinary, toBinary } from "@bufbuild/protobuf";
import { FileDescriptorSetSchema } from "@bufbuild/protobuf/wkt";
import { Code, createClient } from "@connectrpc/connect";
import { compressionGzip, createConnectTransport } from "@connectrpc/connect-node";
import { connect } from "./database.mjs";
import { descriptors } from "./descriptors.mjs";
import { serve } from "./server.mjs";

const db = await connect("connect_client");
await db.query("SELECT pprof_create_store()");
const { url } = await serve("connect_client");
const registry = createFileRegistry(fromBinary(FileDescriptorSetSchema, readFileSync(descriptors)));

const CPU = "process_cpu:cpu:nanoseconds:cpu:nanoseconds";
const SPAN = "00000000000000ab";
const origin = Math.floor(Date.now() / 60000) * 60000 - 600000;
const range = { start: BigInt(origin - 60000), end: BigInt(origin + 60000) };

const pairs = (labels) => Object.entries(labels).map(([name, value]) => ({ name, value }));
const unpair = ({ labels }) => Object.fromEntries(labels.map(({ name, value }) => [name, value]));
const rows = async (text, values) => (await db.query({ text, values, rowMode: "array" })).rows;

// A pprof file that is made without the extension, from stacks such as ["a;b", 3, span].
function profile(seconds, stacks) {
  const names = [...new Set(stacks.flatMap(([stack]) => stack.split(";")))];
  const stringTable = ["", "cpu", "nanoseconds", "span_id", SPAN, ...names];
  const id = (name) => BigInt(stringTable.indexOf(name));
  const type = { type: id("cpu"), unit: id("nanoseconds") };

  return encode({
    stringTable,
    sampleType: [type],
    periodType: type,
    timeNanos: BigInt(origin + seconds * 1000) * 1000000n,
    durationNanos: 10000000000n,
    function: names.map((name) => ({ id: id(name), name: id(name) })),
    location: names.map((name) => ({ id: id(name), line: [{ functionId: id(name) }] })),
    sample: stacks.map(([stack, value, span]) => ({
      locationId: stack.split(";").reverse().map(id),
      value: [BigInt(value)],
      label: span ? [{ key: id("span_id"), str: id(span) }] : [],
    })),
  });
}

function encode(fields) {
  const schema = registry.getMessage("google.v1.Profile");
  return toBinary(schema, create(schema, fields));
}

// Each level's bars, as the name and then the numbers.
function bars({ names, levels }, width = 4) {
  return levels.map((level) => {
    const values = level.values.map(Number);
    return Array.from({ length: values.length / width }, (_, bar) => {
      const numbers = values.slice(bar * width, (bar + 1) * width);
      return [names[numbers.pop()], ...numbers].join(" ");
    });
  });
}

const BOTH_PODS = [["total 0 15 0"], ["a 0 11 1", "d 0 4 4"], ["b 1 8 8", "c 0 2 2"]];
const DIFF = [["total 0 10 0 0 5 0"], ["a 0 6 1 0 5 0", "d 0 4 4 0 0 0"], ["b 1 3 3 0 5 5", "c 0 2 2 0 0 0"]];

for (const encoding of ["binary", "json"]) {
  describe(encoding, () => {
    const transport = createConnectTransport({
      baseUrl: url,
      httpVersion: "1.1",
      useBinaryFormat: encoding === "binary",
      sendCompression: compressionGzip,
      defaultTimeoutMs: 60000,
    });
    const pusher = createClient(registry.getService("push.v1.PusherService"), transport);
    const querier = createClient(registry.getService("querier.v1.QuerierService"), transport);
    const series = (labels, ...files) => ({
      labels: pairs({ __name__: "process_cpu", service_name: encoding, ...labels }),
      samples: files.map((rawProfile) => ({ rawProfile })),
    });
    const selector = `{service_name="${encoding}",}`;
    const query = { profileTypeID: CPU, labelSelector: selector, ...range };
    const ofPod = (pod) => ({ ...query, labelSelector: `{service_name="${encoding}",pod="${pod}"}` });
    const stored = `pprof_query('process_cpu{service_name="${encoding}"}')`;

    test("Push stores a batch, and its repeat counts once", async () => {
      const batch = [
        series({ pod: "one", "k8s.zone": "é" }, profile(1, [["a", 1], ["a;b", 3, SPAN]]), profile(20, [["a;c", 2], ["d", 4]])),
        series({ pod: "two" }, profile(15, [["a;b", 5]])),
      ];
      await pusher.push({ series: batch });
      await pusher.push({ series: batch });
      assert.deepEqual(await rows(`SELECT name, flat::int, cum::int FROM pprof_top(${stored}) ORDER BY name`), [
        ["a", 1, 11], ["b", 8, 8], ["c", 2, 2], ["d", 4, 4],
      ]);
    });

    test("the data source's Save & test, and its editor", async () => {
      assert.deepEqual((await querier.profileTypes({ start: 1000n, end: 4000n })).profileTypes, []);
      const type = (await querier.profileTypes(range)).profileTypes.find(({ ID }) => ID === CPU);
      assert.equal([type.name, type.sampleType, type.sampleUnit, type.periodType, type.periodUnit].join(":"), CPU);

      const request = { matchers: [`{__profile_type__="${CPU}", }`, selector], ...range };
      const shown = async (options) => (await querier.labelNames(request, options)).names.filter((name) => !name.startsWith("__"));
      assert.deepEqual(await shown(), ["pod", "service_name"]);
      assert.deepEqual(await shown({ headers: { Accept: "*/*; allow-utf8-labelnames=true" } }), ["k8s.zone", "pod", "service_name"]);
      assert.deepEqual((await querier.labelValues({ name: "pod", ...request })).names, ["one", "two"]);
      assert.deepEqual((await querier.labelValues({ name: "k8s.zone", ...request })).names, ["é"]);
    });

    test("graphs, with each point at the end of its bucket", async () => {
      const graph = async (more) =>
        (await querier.selectSeries({ ...query, step: 15, ...more })).series.map((one) => [
          unpair(one),
          ...one.points.map(({ timestamp, value }) => [(Number(timestamp) - origin) / 1000, value]),
        ]);
      assert.deepEqual(await graph(), [[{}, [15, 9], [30, 6]]]);
      assert.deepEqual(await graph({ groupBy: ["pod"] }), [[{ pod: "one" }, [15, 4], [30, 6]], [{ pod: "two" }, [15, 5]]]);
      assert.deepEqual(await graph({ groupBy: ["pod"], limit: 1n }), [[{ pod: "one" }, [15, 4], [30, 6]]]);
      assert.deepEqual(await graph(ofPod("none")), []);
    });

    test("flame graphs, of everything and of a span", async () => {
      const { flamegraph } = await querier.selectMergeStacktraces({ ...query, maxNodes: 16384n });
      assert.deepEqual(bars(flamegraph), BOTH_PODS);
      assert.deepEqual([flamegraph.total, flamegraph.maxSelf], [15n, 8n]);
      const span = await querier.selectMergeSpanProfile({ ...query, spanSelector: [SPAN] });
      assert.deepEqual(bars(span.flamegraph), [["total 0 3 0"], ["a 0 3 0"], ["b 0 3 3"]]);
      assert.deepEqual(bars((await querier.selectMergeStacktraces(ofPod("none"))).flamegraph), [["total 0 0 0"]]);
    });

    test("Drilldown loads", async () => {
      const stats = await querier.getProfileStats({});
      assert.equal(stats.dataIngested, true);
      assert.ok(stats.oldestProfileTime <= origin + 1000 && stats.newestProfileTime >= origin + 20000);
      const { labelsSet } = await querier.series({ labelNames: ["service_name", "__profile_type__"], ...range });
      assert.deepEqual(
        labelsSet.map(unpair).filter((labels) => labels.service_name === encoding),
        [{ __profile_type__: CPU, service_name: encoding }],
      );
    });

    test("Drilldown's diff, and a function's details", async () => {
      const { flamegraph } = await querier.diff({ left: ofPod("one"), right: ofPod("two") });
      assert.deepEqual(bars(flamegraph, 7), DIFF);
      assert.deepEqual([flamegraph.leftTicks, flamegraph.rightTicks, flamegraph.total], [10n, 5n, 15n]);
      const details = await querier.selectMergeProfile({ ...query, stackTraceSelector: { callSite: [{ name: "a" }, { name: "c" }] } });
      assert.deepEqual(await rows("SELECT stack, value::int FROM pprof_samples($1)", [encode(details)]), [[["a", "c"], 2]]);
    });

    test("profilecli's tree", async () => {
      const node = (name, self, ...children) => [name.length, ...Buffer.from(name), self, children.length, ...children.flat()];
      const { tree } = await querier.selectMergeStacktraces({ ...ofPod("two"), format: 2 });
      assert.deepEqual([...tree], node("", 0, node("a", 0, node("b", 5))));
    });

    test("profilecli uploads a real profile, and every function comes back as SQL has it", async () => {
      const [[file]] = await rows("SELECT pprof_to_bytea(profile) FROM captures ORDER BY id LIMIT 1");
      const message = fromBinary(registry.getMessage("google.v1.Profile"), gunzipSync(file));
      const rawProfile = gzipSync(encode({ ...message, timeNanos: BigInt(origin) * 1000000n }));
      await pusher.push({ series: [series({ service_name: `real-${encoding}` }, rawProfile)] });

      const top = (profile) => rows("SELECT name, flat, cum FROM pprof_top($1, 'cpu') ORDER BY name", [profile]);
      const expected = await top(file);
      const real = { ...query, labelSelector: `{service_name="real-${encoding}"}` };
      assert.ok(expected.length > 10);
      assert.deepEqual(await top(encode(await querier.selectMergeProfile(real))), expected);
      assert.deepEqual(await top(encode((await querier.selectMergeStacktraces({ ...real, format: 4 })).pprof.profile)), expected);

      const selves = new Map(expected.map(([name]) => [name, 0]));
      const { names, levels } = (await querier.selectMergeStacktraces(real)).flamegraph;
      for (const { values } of levels.slice(1)) {
        for (let at = 0; at < values.length; at += 4) {
          selves.set(names[values[at + 3]], selves.get(names[values[at + 3]]) + Number(values[at + 2]));
        }
      }
      assert.deepEqual([...selves], expected.map(([name, flat]) => [name, Number(flat)]));
    });

    test("a refusal has a code and a reason", async () => {
      const refused = (call, message, code = Code.InvalidArgument) => assert.rejects(call, { code, message });
      await refused(pusher.push({ series: [series({}, Buffer.from("no profile"))] }), /profile/);
      await refused(pusher.push({ series: [{ ...series({}, profile(1, [["a", 1]])), labels: [] }] }), /__name__/);
      await refused(querier.selectSeries({ ...query, step: 15, labelSelector: "{pod=" }), /selector/);
      await refused(querier.selectMergeStacktraces({ ...query, profileTypeID: "cpu" }), /type/i);
      await refused(querier.selectMergeStacktraces({ ...query, format: 3 }), /dot/i, Code.Unimplemented);
    });
  });
}

describe("what Drilldown fetches by hand", () => {
  const post = (path, body = {}) =>
    fetch(`${url}/${path}`, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });
  const get = async (path, parameters) => (await fetch(`${url}/pyroscope/${path}?${new URLSearchParams(parameters)}`)).json();
  const [from, until] = [range.start, range.end];
  const graph = ({ names, levels }) => ({ names, levels: levels.map((values) => ({ values })) });

  test("settings are the defaults, and optional services are unimplemented", async () => {
    assert.deepEqual(await (await post("settings.v1.SettingsService/Get")).json(), {});
    assert.deepEqual(await (await post("capabilities.v1.FeatureFlagsService/GetFeatureFlags")).json(), {});
    const response = await post("vcs.v1.VCSService/GithubApp");
    assert.deepEqual([response.status, (await response.json()).code], [501, "unimplemented"]);
  });

  test("names in snake_case, and times as numbers", async () => {
    const response = await post("querier.v1.QuerierService/SelectMergeProfile", {
      profile_typeID: CPU,
      label_selector: '{service_name="json"}',
      start: Number(from),
      end: Number(until),
      stack_trace_selector: { call_site: [{ name: "d" }] },
    });
    assert.deepEqual((await response.json()).sample.map(({ value }) => value), [["4"]]);
  });

  test("render and render-diff", async () => {
    const single = await get("render", { query: `${CPU}{service_name="json"}`, from, until });
    assert.deepEqual(bars(graph(single.flamebearer)), BOTH_PODS);
    assert.equal(single.timeline.samples.reduce((sum, value) => sum + value), 15);
    const side = (name, pod) => ({
      [`${name}Query`]: `${CPU}{service_name="json",pod="${pod}"}`,
      [`${name}From`]: from,
      [`${name}Until`]: until,
    });
    const double = await get("render-diff", { ...side("left", "one"), ...side("right", "two") });
    assert.deepEqual(bars(graph(double.flamebearer), 7), DIFF);
    assert.deepEqual([double.leftTicks, double.rightTicks], [10, 5]);
  });
});
