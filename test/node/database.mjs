// A database of the test's own, with the example CPU profiles in "captures".
import { readFileSync, readdirSync } from "node:fs";
import { after } from "node:test";
import pg from "pg";

export const examples = new URL("../../examples/", import.meta.url);

export async function connect(database) {
  const admin = new pg.Client();
  await admin.connect();
  await admin.query(`DROP DATABASE IF EXISTS ${database}`);
  await admin.query(`CREATE DATABASE ${database}`);
  await admin.end();

  const client = new pg.Client({ database });
  await client.connect();
  after(() => client.end());
  await client.query("CREATE EXTENSION pprof; CREATE TABLE captures (id serial, profile pprof)");
  for (const name of readdirSync(new URL("profiles", examples)).filter((name) => name.startsWith("cpu"))) {
    await client.query("INSERT INTO captures (profile) VALUES ($1)", [readFileSync(new URL(`profiles/${name}`, examples))]);
  }
  client.value = async (text, values) => (await client.query({ text, values, rowMode: "array" })).rows[0][0];
  return client;
}
