// `npm run build` makes dist/. With `--quick` it leaves out the type declarations, and keeps names for profiling.

import { execFile } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { parseArgs, promisify } from "node:util";
import { bundleCommand, bundleLibraries } from "./bundles.mjs";
import { writeSnapshot } from "./snapshot.mjs";

const { values: options } = parseArgs({ options: { quick: { type: "boolean" } } });
process.chdir(fileURLToPath(new URL("../..", import.meta.url)));

const STAMP = "dist/built";
rmSync(STAMP, { force: true });

async function node(...args) {
  try {
    await promisify(execFile)(process.execPath, args);
  } catch (error) {
    throw new Error(`${args.join(" ")} failed:\n${error.stdout}${error.stderr}`);
  }
}

async function buildCommand() {
  await Promise.all([bundleCommand(options), writeSnapshot()]);
  // The first check fills the code cache, so it is one that uses most of the language.
  await node("bin/bendts.js", "check", "scripts/build/warm-up.bend").catch((error) => console.warn(error.message));
}

async function writeDeclarations() {
  rmSync("dist/types", { recursive: true, force: true });
  await node("node_modules/typescript/bin/tsc", "--project", "scripts/build/tsconfig.json");
}

const steps = await Promise.allSettled([buildCommand(), bundleLibraries(), options.quick || writeDeclarations()]);
for (const { reason } of steps.filter(({ status }) => status === "rejected")) {
  // esbuild has printed its own errors.
  if (!reason.errors) console.error(reason.message);
  process.exitCode = 1;
}
// ensure.mjs takes a build for whole and fresh if no source is newer than this file.
if (!process.exitCode && !options.quick) writeFileSync(STAMP, "");
