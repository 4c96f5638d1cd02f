// What the default rules must make of a program in test/owners, with no configuration.
import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";

export const programs = fileURLToPath(new URL("../owners", import.meta.url));

// "own" has all of the program's packages, and "libraries" some others. "callers" do little but call those.
export async function checkOwners(db, profile, { own, libraries, callers }) {
  const top = async (expression, granularity) =>
    (await db.query(`SELECT name, flat::float8, cum::float8 FROM (SELECT $1::pprof) AS t (p), pprof_top(${expression}, NULL, $2)`, [profile, granularity])).rows;
  const owned = `pprof_filter(pprof_attribute(p, '[{"owner": "me"}]'), labels => '{"__owner__": "me"}')`;

  const packages = (await top("p", "packages")).map((row) => row.name);
  for (const name of libraries) assert.ok(packages.includes(name), `${name} is not among ${packages}`);
  const charged = (await top(owned, "packages")).filter((row) => row.flat > 0);
  assert.deepEqual(charged.map((row) => row.name).filter((name) => !own.includes(name)), []);

  const [before, after] = [await top("p", "functions"), await top(owned, "functions")];
  for (const name of callers) {
    const [plain, attributed] = [before, after].map((rows) => rows.find((row) => row.name === name));
    assert.ok(plain?.flat < plain?.cum, `${name} calls nothing`);
    assert.equal(attributed.flat, plain.cum, name);
  }
}

export const go = {
  own: ["main", "github.com/acme/shop/cart"],
  libraries: ["regexp/syntax", "example.com/digest"],
  callers: ["github.com/acme/shop/cart.ViaStandard", "github.com/acme/shop/cart.ViaDependency"],
};

export const python = {
  own: ["shop.cart", "shop", "main", "python.main"],
  libraries: ["fractions", "pip._vendor.packaging.version"],
  callers: ["via_standard", "via_dependency"],
};
