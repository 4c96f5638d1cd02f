// The programs of docs/programs.md, as they stand and without their cast.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import net from "node:net";
import { tmpdir } from "node:os";
import { after, test } from "node:test";
import { promisify } from "node:util";
import { gunzipSync } from "node:zlib";
import { connect, examples } from "../node/database.mjs";

const page = readFileSync(new URL("../../docs/programs.md", import.meta.url), "utf8");
const block = (language) => page.split(`\n\`\`\`${language}\n`)[1].split("\n```\n")[0];
const db = await connect("programs");
await db.query(block("sql"));

const directory = mkdtempSync(`${tmpdir()}/programs-`);
after(() => rmSync(directory, { recursive: true }));
copyFileSync(new URL("profiles/cpu-000.pb.gz", examples), `${directory}/cpu.pb.gz`);
symlinkSync(new URL("../node/node_modules", import.meta.url), `${directory}/node_modules`);

// JDBC cannot use the cluster's Unix socket.
const relay = net.createServer((client) => {
  const server = net.connect(`${process.env.PGHOST}/.s.PGSQL.${process.env.PGPORT}`);
  client.on("error", () => server.destroy()).pipe(server.on("error", () => client.destroy())).pipe(client);
});
await once(relay.listen(0, "127.0.0.1").unref(), "listening");
const url = `jdbc:postgresql://127.0.0.1:${relay.address().port}/programs?user=${process.env.PGUSER}`;

const run = (program, ...flags) => promisify(execFile)(program, flags, { cwd: directory, env: { ...process.env, PGDATABASE: "programs" } });
const drivers = {
  psycopg: { language: "python", file: "example.py", start: (file) => run("/usr/bin/python3", file) },
  pgx: {
    language: "go",
    file: "example.go",
    start: (file) => run("go", "build", "-C", new URL(".", import.meta.url).pathname, "-o", `${file}.out`, file).then(() => run(`${file}.out`)),
  },
  "node-postgres": { language: "js", file: "example.mjs", start: (file) => run(process.execPath, file) },
  JDBC: { language: "java", file: "Example.java", start: (file) => run("java", "-cp", "/usr/share/java/postgresql.jar", file, url) },
};

// Runs a driver's example on a table that has the second profile.  Gives what it printed and saved.
async function runExample(driver, edit = (source) => source) {
  const { language, file, start } = drivers[driver];

  await db.query("TRUNCATE runs; INSERT INTO runs SELECT profile FROM captures WHERE id = 2");
  rmSync(`${directory}/all.pb.gz`, { force: true });
  writeFileSync(`${directory}/${file}`, edit(block(language)));
  const { stdout } = await start(`${directory}/${file}`);
  return { printed: stdout, saved: readFileSync(`${directory}/all.pb.gz`) };
}

const both = "(SELECT sum(profile ORDER BY id DESC) FROM captures WHERE id <= 2)";
const isBoth = (file) => db.value(`SELECT pprof_import($1) = ${both}`, [file]);
const uncast = (replacement) => (source) => source.replace('::bytea FROM runs"', ` FROM runs"${replacement}`);

for (const driver of Object.keys(drivers)) {
  test(`${driver}: writes a profile, saves a file and prints a report`, async () => {
    const { printed, saved } = await runExample(driver);
    const { rows } = await db.query(`SELECT name, flat FROM pprof_top(${both}) LIMIT 3`);

    assert.equal(await isBoth(gunzipSync(saved)), true);
    assert.equal(printed, rows.map(({ name, flat }) => `${name} ${flat}\n`).join(""));
    assert.match(printed, /deflate \d+$/m);
  });
}

for (const driver of ["pgx", "node-postgres", "JDBC"]) {
  test(`${driver}: without the cast it saves text, which still loads`, async () => {
    const { saved } = await runExample(driver, uncast(""));

    assert.match(saved.toString(), /^\\x1f8b[0-9a-f]+$/);
    assert.equal(await isBoth(saved), true);
    await db.query("TRUNCATE runs");
    await run("pgpprof", "load", "--table", "runs", "all.pb.gz");
    assert.equal(await db.value(`SELECT profile = ${both} FROM runs`), true);
  });
}

test("psycopg: without the cast it gets a str", async () => {
  await assert.rejects(runExample("psycopg", uncast("")), /TypeError.*'str'/);
});

for (const [driver, option] of [["psycopg", "binary=True"], ["pgx", "pgx.QueryResultFormats{1}"]]) {
  test(`${driver}: a binary result is the file`, async () => {
    assert.equal(await isBoth(gunzipSync((await runExample(driver, uncast(`, ${option}`))).saved)), true);
  });
}

test("node-postgres: a binary result is spoiled, and then refused", async () => {
  const { rows } = await db.query({ text: "SELECT profile FROM captures WHERE id = $1", values: [1], binary: true });

  await assert.rejects(isBoth(Buffer.from(rows[0].profile)), { code: "22P03", hint: /read as text/ });
});
