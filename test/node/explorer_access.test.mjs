// What the explorer says when it has nothing to show: the commands that it gives are run.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { after, test } from "node:test";
import { follow, noteOf, range, squeezed, startExplorer } from "./explorer.mjs";
import { serve } from "./server.mjs";

const { db, open } = await startExplorer("explorer_access");
const refresh = (page) => follow(page.getByRole("button", { name: "Refresh" }));
const titleOf = (page) => page.locator(".notice h2").innerText();

// Curl reads the password that it asks for from its input, if it has no terminal.
async function sendFirst(page) {
  execFileSync("setsid", ["-w", "sh", "-c", await page.locator("pre", { hasText: "curl" }).innerText()], { env: { ...process.env, no_proxy: "*" }, input: "secret\n", stdio: "pipe" });
  await refresh(page);
  await page.getByRole("link", { name: "hello" }).waitFor();
}

async function obey(page) {
  await db.query(await page.locator(".notice pre").first().innerText());
  await refresh(page);
}

test("with no extension, no store and no profile, the page says what to do, and that works", async () => {
  await db.query("DROP SCHEMA profiles CASCADE; DROP EXTENSION pprof CASCADE");
  const page = await open("");

  await db.query(/CREATE EXTENSION pprof;/.exec(await page.locator("main").innerText())[0]);
  await refresh(page);
  assert.equal(await titleOf(page), "There is no store “profiles” yet");
  await obey(page);
  assert.equal(await titleOf(page), "No profiles yet");
  await sendFirst(page);
});

test("so it does under --auth, for a role with no grant", async () => {
  await db.query(`DROP SCHEMA profiles CASCADE; SELECT pprof_create_store();
    DROP ROLE IF EXISTS "o'hara"; CREATE ROLE "o'hara" LOGIN PASSWORD 'secret'`);
  const rules = await db.value("SHOW hba_file");
  const former = readFileSync(rules);

  // The server refuses a login that PostgreSQL did not check.
  writeFileSync(rules, `local explorer_access "o'hara" scram-sha-256\n${former}`);
  after(() => writeFileSync(rules, former));
  await db.query("SELECT pg_reload_conf()");
  const { url } = await serve("explorer_access", "--auth");
  const page = await open("", { url, httpCredentials: { username: "o'hara", password: "secret" } });

  assert.deepEqual([await titleOf(page), await page.locator(".role").innerText()], ["You may not read these profiles", "Logged in as o'hara"]);
  await obey(page);
  assert.match(await page.locator(".notice").innerText(), /The role o'hara may not add any/);
  await obey(page);
  await sendFirst(page);
});

test("while the database is away there is one plain message, and one retry", async () => {
  const sockets = new Set();
  let isAway = false;
  const relay = createServer((client) => {
    if (isAway) return client.destroy();
    const server = connect(`${process.env.PGHOST}/.s.PGSQL.${process.env.PGPORT}`);

    for (const socket of [client, server]) sockets.add(socket.on("error", () => {}).unref());
    client.pipe(server).pipe(client);
  }).listen(0, "127.0.0.1").unref();

  await once(relay, "listening");
  await db.ingest({ service_name: "api" }, "main 1000");
  const { url } = await serve("explorer_access", "--host", "127.0.0.1", "--port", relay.address().port);
  const page = await open(`view=explore&service=api&${range}`, { url });

  isAway = true;
  for (const socket of sockets) socket.destroy();
  // This asks in several panels at once.
  await follow(page.getByLabel("My code"));
  assert.deepEqual((await page.getByRole("alert").allInnerTexts()).map(squeezed), ["The database is not answering. Try again"]);
  isAway = false;
  await follow(page.getByRole("button", { name: "Try again" }));
  assert.deepEqual([await page.getByRole("alert").count(), await noteOf(page, "Flame graph")], [0, "1 min in all"]);
});
