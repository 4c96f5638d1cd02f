// The schemas of Pyroscope's calls, for clients that read them at run time.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

// The path of a FileDescriptorSet.
export const descriptors = `${process.env.PPROF_SANDBOX}/descriptors.${process.pid}`;

execFileSync("protoc-c", ["--include_imports", `--descriptor_set_out=${descriptors}`, "querier.proto", "push.proto"], {
  cwd: fileURLToPath(new URL("../../proto", import.meta.url)),
});
