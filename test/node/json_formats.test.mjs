// The JSON formats as real profilers write them, against plain models and speedscope's own importer.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import { connect } from "./database.mjs";

const db = await connect("json_formats");
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
after(() => browser.close());
const scratch = process.env.PPROF_SANDBOX;

function totals(pairs) {
  const sums = new Map();
  for (const [key, value] of pairs) if (value > 0) sums.set(key, (sums.get(key) ?? 0) + value);
  return sums;
}

async function stacks(file) {
  const text = "SELECT array_to_string(stack, ';'), value::float8 FROM pprof_samples(pprof_import($1))";
  return totals((await db.query({ text, values: [file], rowMode: "array" })).rows);
}

// speedscope exports whatever it has imported as events.
async function throughSpeedscope(path) {
  const page = await browser.newPage();
  await page.goto(new URL("node_modules/speedscope/dist/release/index.html", import.meta.url).href);
  await page.locator("input[type=file]").first().setInputFiles(path);
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Export").click()]);
  return readFileSync(await download.path());
}

function nameOf({ functionName, url, lineNumber, columnNumber }) {
  if (functionName || !url) return functionName || "(anonymous)";
  return `(anonymous ${url}:${lineNumber + 1}${columnNumber > 0 ? `:${columnNumber + 1}` : ""})`;
}

writeFileSync(
  `${scratch}/app.cjs`,
  `function keep() { return Array.from({ length: 20000 }, (_, i) => ({ i })); }
   globalThis.kept = [keep(), keep()];
   [() => { for (const end = Date.now() + 200; Date.now() < end; ); }, () => { for (const end = Date.now() + 200; Date.now() < end; ); }]
     .forEach((f) => f());`,
);
execFileSync("node", ["--cpu-prof", "--cpu-prof-name=app.cpuprofile", "--heap-prof", "--heap-prof-interval=4096", "--heap-prof-name=app.heapprofile", "app.cjs"], { cwd: scratch });

test("node --heap-prof", async () => {
  const file = readFileSync(`${scratch}/app.heapprofile`);
  const below = (node, path) =>
    node.children.flatMap((child) => {
      const stack = [...path, nameOf(child.callFrame)];
      return [[stack.join(";"), child.selfSize], ...below(child, stack)];
    });
  const read = await stacks(file);
  assert.deepEqual(read, totals(below(JSON.parse(file.toString()).head, [])));
  assert.ok(await db.value("SELECT cum > 500000 FROM pprof_function(pprof_import($1), 'keep', 'inuse_space')", [file]));

  // speedscope names the root and the nameless otherwise, so only the values compare.
  const theirs = await stacks(await throughSpeedscope(`${scratch}/app.heapprofile`));
  const total = (sums) => [...sums.values()].reduce((a, b) => a + b);
  assert.equal(total(read), total(theirs));
});

test("node --cpu-prof, in today's form and the old one", async () => {
  const file = readFileSync(`${scratch}/app.cpuprofile`);
  const { nodes, samples, timeDeltas, startTime } = JSON.parse(file.toString());
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const flat = async (bytes) => {
    const text = "SELECT name, flat::int FROM pprof_top(pprof_import($1), 'samples')";
    return totals((await db.query({ text, values: [bytes], rowMode: "array" })).rows);
  };
  const hits = totals(samples.map((id) => [nameOf(byId.get(id).callFrame), 1]));
  hits.delete("(idle)");
  assert.deepEqual(await flat(file), hits);
  assert.equal([...hits.keys()].filter((name) => /app\.cjs:3:/.test(name)).length, 2);

  const nested = ({ id, callFrame, children = [] }) => ({
    ...callFrame,
    id,
    lineNumber: callFrame.lineNumber + 1,
    columnNumber: callFrame.columnNumber + 1,
    children: children.map((child) => nested(byId.get(child))),
  });
  let clock = startTime;
  const timestamps = timeDeltas.map((delta) => (clock += delta));
  assert.deepEqual(await flat(Buffer.from(JSON.stringify({ head: nested(nodes[0]), samples, timestamps }))), hits);
});

test("py-spy --format speedscope", async () => {
  const path = `${scratch}/app.speedscope.json`;
  const tools = `${process.env.PPROF_TOOLS ?? `/var/tmp/pprof-tools-${process.getuid?.()}`}/py-spy/bin`;
  const program = `import threading, time
def spin():
    end = time.time() + 0.7
    while time.time() < end: pass
threading.Thread(target=spin, name="worker").start()
spin()`;
  const recording = spawnSync(`${tools}/py-spy`, ["record", "--format=speedscope", "-o", path, "--", `${tools}/python`, "-c", program], { encoding: "utf8" });
  // Its exit status is 1 whenever it loses the race to reap the program.
  assert.match(`${recording.error ?? recording.stdout + recording.stderr}`, /Wrote speedscope file/);

  const file = readFileSync(path);
  const { profiles, shared } = JSON.parse(file.toString());
  const names = (stack) => stack.map((frame) => shared.frames[frame].name).join(";");
  const read = await stacks(file);
  assert.deepEqual(read, totals(profiles.flatMap(({ samples }) => samples.map((stack) => [names(stack), 1e7]))));
  assert.deepEqual(await stacks(await throughSpeedscope(path)), new Map([...read].filter(([stack]) => stack !== "")));
  assert.deepEqual(
    new Set(await db.value("SELECT array_agg(labels ->> 'thread') FROM pprof_samples(pprof_import($1))", [file])),
    new Set(profiles.map(({ name }) => name)),
  );

  await db.query("SELECT pprof_create_store()");
  execFileSync("pgpprof", ["load", "--type", "process_cpu", "--duration", "4s", path], { env: { ...process.env, PGDATABASE: "json_formats" }, stdio: "pipe" });
  const seconds = profiles.flatMap(({ samples }) => samples).length / 100;
  const cores = await db.value("SELECT rate FROM pprof_timeline('process_cpu', NULL, NULL, NULL)");
  assert.equal(cores.toFixed(4), (seconds / 4).toFixed(4));
});
