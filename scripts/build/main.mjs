// `npm run build` makes dist/. `--quick` leaves out the declarations and the browser's library, and keeps the names
// of functions, for profiling.

import { rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { bundleCommand, bundleLibraries } from "./bundles.mjs";
import { writeDeclarations } from "./declarations.mjs";
import { runNode } from "./run-node.mjs";
import { writeSnapshot } from "./snapshot.mjs";

/** ensure.mjs takes a build to be whole and fresh if no source is newer than this file. */
const STAMP = "dist/built";

const { values: options } = parseArgs({ options: { quick: { type: "boolean" } } });
process.chdir(fileURLToPath(new URL("../..", import.meta.url)));

async function buildCommand() {
  await Promise.all([bundleCommand(options), writeSnapshot()]);
  // A command's first run fills its code cache, so it is one that uses most of the language.
  for (const command of options.quick ? ["check"] : ["check", "run"]) {
    await runNode("bin/bendts.js", command, "scripts/build/warm-up.bend").catch(({ message }) => console.warn(message));
  }
}

rmSync(STAMP, { force: true });
const libraries = bundleLibraries(options);
const steps = [libraries, libraries.then(buildCommand, buildCommand), options.quick || writeDeclarations()];
const failures = (await Promise.allSettled(steps)).filter(({ status }) => status === "rejected");
// esbuild has printed its own errors.
for (const { reason } of failures) if (!reason.errors) console.error(reason.message);
if (failures.length > 0) process.exitCode = 1;
else if (!options.quick) writeFileSync(STAMP, "");
