// Checks Base and the shipped packages into dist/snapshot, unless neither they nor the checker have changed.

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { compileFunction } from "node:vm";
import { build } from "esbuild";
import { COMMON, stdlibSources } from "./bundles.mjs";

const FOLDER = "dist/snapshot";
const STAMP = join(FOLDER, "inputs.sha256");

const WRITER = `
  import { DiskHost } from "./compiler/node/disk-host.ts";
  import { writeSnapshot } from "./compiler/program/snapshot/writer.ts";
  export default () => writeSnapshot(new DiskHost());`;

export async function writeSnapshot() {
  const { outputFiles } = await build({
    ...COMMON,
    stdin: { contents: WRITER, resolveDir: "." },
    platform: "node",
    format: "cjs",
    define: { "import.meta.dirname": "__dirname" },
    write: false,
  });
  const code = outputFiles[0].text;
  const stamp = createHash("sha256").update(code).update(JSON.stringify(stdlibSources())).digest("hex");
  if (existsSync(STAMP) && readFileSync(STAMP, "utf8") === stamp) return;

  rmSync(FOLDER, { recursive: true, force: true });
  const writer = { exports: {} };
  compileFunction(code, ["module", "require", "__dirname"])(writer, createRequire(import.meta.url), resolve(FOLDER));
  const { files, omitted } = writer.exports.default();
  for (const [path, text] of files) {
    mkdirSync(dirname(join(FOLDER, path)), { recursive: true });
    writeFileSync(join(FOLDER, path), text);
  }
  for (const path of omitted) console.warn(`stdlib/${path} does not check by itself, so every run reads its source`);
  if (omitted.length === 0) writeFileSync(STAMP, stamp);
}
