// A pgpprof serve of the test's own, on a free port of loopback.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { after } from "node:test";

// Gives the server's URL, the lines that it logs, and a function that stops it before the test's end.
export async function serve(database, ...flags) {
  const usual = ["--no-maintain", "--listen", "127.0.0.1:0", "--dbname", database];
  const server = spawn("pgpprof", ["serve", ...usual, ...flags], { stdio: ["ignore", "ignore", "pipe"] });
  const closed = once(server, "close");
  const stop = () => (server.kill(), closed);
  const log = [];

  after(stop);
  const url = await new Promise((resolve, reject) => {
    createInterface(server.stderr).on("line", (line) => {
      const address = /listening on (\S+)/.exec(line);
      if (address) resolve(address[1]);
      else log.push(line);
    });
    closed.then(() => reject(new Error(`pgpprof serve ended:\n${log.join("\n")}`)), reject);
  });
  return { url, log, stop };
}
