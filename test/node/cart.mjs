// The program that owners.test.mjs profiles.
import { readFileSync } from "node:fs";
import { BinaryWriter } from "@bufbuild/protobuf/wire";

function viaStandard() {
  for (let i = 0; i < 100; i++) readFileSync(new URL(import.meta.url));
}

function viaDependency() {
  const writer = new BinaryWriter();
  for (let i = 0; i < 1000; i++) writer.string("text").uint64(i);
  writer.finish();
}

for (let i = 0; i < 100; i++) {
  viaStandard();
  viaDependency();
}
