// Real programs, each with its own code, the standard library and a dependency. Others are in test/agents.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { connect } from "./database.mjs";
import { checkOwners, go, programs, python } from "./owners.mjs";

const db = await connect("owners");
const scratch = process.env.PPROF_SANDBOX;
const imported = (file, format = null) => db.value("SELECT pprof_import($1, $2)", [readFileSync(file), format]);

test("Go, with a vendored module", () => checkOwners(db, execFileSync("go", ["run", "."], { cwd: `${programs}/go` }), go));

test("Java", async () => {
  const file = `${scratch}/cart.jfr`;
  execFileSync("java", ["-XX:TieredStopAtLevel=1", "-cp", "/usr/share/java/commons-lang3.jar", `${programs}/Cart.java`, file]);
  await checkOwners(db, await imported(file), {
    own: ["com.acme.shop"],
    libraries: ["java.util.regex", "org.apache.commons.lang3"],
    callers: ["com/acme/shop/Cart.viaStandard", "com/acme/shop/Cart.viaDependency"],
  });
});

const spy = `${process.env.PPROF_TOOLS}/py-spy/bin`;
for (const flags of [[], ["--full-filenames"]]) {
  test(`Python, by py-spy ${flags}`, { skip: !existsSync(spy) }, async () => {
    const file = `${scratch}/cart${flags}.txt`;

    // py-spy may fail to reap a program that it has recorded well.
    spawnSync(`${spy}/py-spy`, ["record", "--format", "raw", "--output", file, ...flags, "--", `${spy}/python`, "-B", `${programs}/python/main.py`]);
    await checkOwners(db, await imported(file, "py-spy"), python);
  });
}

test("Node", async () => {
  const program = fileURLToPath(new URL("cart.mjs", import.meta.url));
  execFileSync("node", ["--no-opt", "--cpu-prof", `--cpu-prof-dir=${scratch}`, "--cpu-prof-name=cart.cpuprofile", program]);
  await checkOwners(db, await imported(`${scratch}/cart.cpuprofile`), {
    own: [program],
    libraries: ["node:fs", "@bufbuild/protobuf"],
    callers: ["viaStandard", "viaDependency"],
  });
});
