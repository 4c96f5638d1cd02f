// The programs of test/node/owners.test.mjs that need another registry, or a long build.
import { execFileSync, spawnSync } from "node:child_process";
import { test } from "node:test";
import { connect } from "../node/database.mjs";
import { checkOwners, go, programs, python } from "../node/owners.mjs";
import { serve } from "../node/server.mjs";

const db = await connect("agents_owners");
const scratch = process.env.PPROF_SANDBOX;

test("Go, with -trimpath", () => checkOwners(db, execFileSync("go", ["run", "-trimpath", "."], { cwd: `${programs}/go` }), go));

test("Python, by Pyroscope's agent", async () => {
  await db.query("SELECT pprof_create_store()");
  const { url } = await serve("agents_owners");
  const code = `import pyroscope; pyroscope.configure(server_address="${url}", application_name="shop"); import main; pyroscope.shutdown()`;
  execFileSync(`${process.env.PPROF_AGENTS}/python/bin/python`, ["-B", "-c", code], { cwd: `${programs}/python` });
  await checkOwners(db, await db.value("SELECT pprof_query('process_cpu')"), python);
});

test("Rust, by perf", { skip: spawnSync("cargo", ["--version"]).status !== 0 }, async (context) => {
  const [target, data] = [`${scratch}/shop`, `${scratch}/shop.data`];
  execFileSync("cargo", ["build", "-q", "--locked", "--target-dir", target], {
    cwd: `${programs}/rust`,
    env: { ...process.env, RUSTFLAGS: "-C force-frame-pointers=yes" },
  });
  if (spawnSync("perf", ["record", "-N", "-g", "-F", "99", "-e", "cpu-clock", "-o", data, `${target}/debug/shop`]).status !== 0) {
    return context.skip("perf cannot record here");
  }
  const text = execFileSync("perf", ["script", "-F", "+srcline", "--full-source-path", "-i", data], { maxBuffer: 1 << 30, stdio: "pipe" });
  await checkOwners(db, await db.value("SELECT pprof_import($1)", [text]), {
    own: ["shop"],
    libraries: ["core", "alloc", "adler2"],
    callers: ["shop::via_standard", "shop::via_dependency"],
  });
});
