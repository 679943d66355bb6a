// Installs and builds whatever is missing or stale, so that any npm script works by itself in a fresh clone.
// It imports only Node, as it may run before anything is installed.

import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const SOURCES = ["compiler", "runtime", "stdlib", "scripts/build"];

process.chdir(fileURLToPath(new URL("../..", import.meta.url)));

/** Standard output is left to the script that was asked for. */
function run(command) {
  const { status } = spawnSync(command, { shell: true, stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

function isInstalled() {
  const { dependencies, devDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
  return Object.keys({ ...dependencies, ...devDependencies }).every((name) => existsSync(join("node_modules", name)));
}

function isBuilt() {
  const builtAt = statSync("dist/built", { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const under = (folder) => [folder, ...readdirSync(folder, { recursive: true }).map((path) => join(folder, path))];
  return ["package.json", "package-lock.json", ...SOURCES.flatMap(under)].every(
    (path) => statSync(path).mtimeMs <= builtAt,
  );
}

// npm also prepares an installed copy that is linked to. That has no sources, and is built already.
if (existsSync("compiler")) {
  // With `npm install --global` from git, npm passes its own flag down to here.
  if (!isInstalled()) run("npm ci --include=dev --ignore-scripts --no-audit --no-fund --global=false --dry-run=false");
  if (!isBuilt()) run("npm run --silent build");
}
