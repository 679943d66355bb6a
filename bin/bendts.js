#!/usr/bin/env node
// Starts the command's bundle from V8's code cache. This folder is CommonJS because Node's ES loader is slower to start.

const { existsSync, readFileSync, renameSync, writeFileSync } = require("node:fs");
const { join } = require("node:path");
const { Script } = require("node:vm");

const folder = join(__dirname, "../dist/cli");
const bundle = join(folder, "main.cjs");
const cache = join(folder, `${process.arch}-${process.versions.v8}.cache`);

if (!existsSync(bundle)) {
  console.error("bendts is not built yet: run `npm ci && npm run build` in its folder");
  process.exit(2);
}

const cachedData = existsSync(cache) ? readFileSync(cache) : undefined;
const code = `(function (module, require, __dirname) {${readFileSync(bundle, "utf8")}\n})`;
const script = new Script(code, { filename: bundle, cachedData });
const loaded = { exports: {} };
script.runInThisContext()(loaded, require, folder);

// Saved after the run, the cache also holds the functions that were compiled on the way.
if (cachedData === undefined && process.argv[2] === "check") process.on("exit", saveCache);
loaded.exports.main();

function saveCache() {
  try {
    writeFileSync(`${cache}.${process.pid}`, script.createCachedData());
    renameSync(`${cache}.${process.pid}`, cache);
  } catch {
    // A read-only installation only starts more slowly.
  }
}
