// Profiles through node-postgres.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { connect, examples } from "./database.mjs";

const db = await connect("driver");
const file = readFileSync(new URL("profiles/cpu-000.pb.gz", examples));
const isFirst = (parameter) => db.value("SELECT profile = $1 FROM captures WHERE id = 1", [parameter]);

test("a parameter needs no cast, in binary or as text", async () => {
  assert.equal(await db.value("SELECT pprof_type($1)", [file]), "process_cpu");
  assert.equal(await isFirst(`\\x${file.toString("hex")}`), true);
});

test("a result comes back as a file that is equal", async () => {
  const bytes = await db.value("SELECT profile::bytea FROM captures WHERE id = 1");
  assert.equal(await isFirst(gunzipSync(bytes)), true);
  assert.equal(await isFirst(await db.value("SELECT profile FROM captures WHERE id = 1")), true);
});

// node-postgres spoils any binary result by decoding it as UTF-8, so this reads the wire.
test("a binary result is the file", async () => {
  const chunks = [];
  const listen = (chunk) => chunks.push(Buffer.from(chunk));
  db.connection.stream.on("data", listen);
  await db.query({ text: "SELECT profile FROM captures WHERE id = $1", values: [1], binary: true, types: { getTypeParser: () => String } });
  db.connection.stream.off("data", listen);
  const wire = Buffer.concat(chunks);
  const start = wire.indexOf(Buffer.from([0x1f, 0x8b, 8]));
  assert.equal(await isFirst(wire.subarray(start, start + wire.readInt32BE(start - 4))), true);
});

test("the connection outlives a bad file", async () => {
  await assert.rejects(db.value("SELECT pprof_total($1)", [file.subarray(0, 999)]), { code: "22P03" });
  assert.equal(await isFirst(file), true);
});
