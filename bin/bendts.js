#!/usr/bin/env node
// Starts the command's bundle from V8's code cache. This folder is CommonJS, as Node's ES loader starts slower.

const { existsSync, readFileSync, renameSync, writeFileSync } = require("node:fs");
const { join } = require("node:path");
const { Script } = require("node:vm");

const command = process.argv[2];
const folder = join(__dirname, "../dist/cli");
const bundle = join(folder, command === "check" ? "check.cjs" : "main.cjs");
const isCached = command === "check" || command === "run" || command === "build" || command === "fmt";
const engine = `${process.version}-${process.platform}-${process.arch}`;
const cache = join(folder, `${isCached ? command : "run"}-${engine}.cache`);

if (!existsSync(bundle)) {
  console.error("bendts is not built yet: run `npm ci && npm run build` in its folder");
  process.exit(2);
}

const cachedData = existsSync(cache) ? readFileSync(cache) : undefined;
const code = `(function (module, require, __dirname) {${readFileSync(bundle, "latin1")}\n})`;
const script = new Script(code, { filename: bundle, cachedData });
const loaded = { exports: {} };
script.runInThisContext()(loaded, require, folder);

// Saved after a command's first run, its cache also holds the functions that were compiled on the way.
if (isCached && (cachedData === undefined || script.cachedDataRejected)) {
  loaded.exports.keepDefaultFlags();
  // A worker inherits the flags that the main thread has set by now, and a cache saved under those fits no later run.
  if (require("node:worker_threads").isMainThread) process.on("exit", saveCache);
}
loaded.exports.main();

function saveCache(status) {
  if (status !== 0) return;
  try {
    writeFileSync(`${cache}.${process.pid}`, script.createCachedData());
    renameSync(`${cache}.${process.pid}`, cache);
  } catch {
    // A read-only installation only starts more slowly.
  }
}
