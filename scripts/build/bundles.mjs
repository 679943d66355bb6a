// The JavaScript in dist/. Every bundle lies two folders below the package, which is how it finds the stdlib.

import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { quickChevrotain } from "./quick-chevrotain.mjs";

/** What the package exports besides the runtime, by its name in dist/library. */
const LIBRARY_ENTRIES = {
  index: "./compiler/library/index.ts",
  worker: "./compiler/library/worker.ts",
  vite: "./compiler/plugin/vite.ts",
  rollup: "./compiler/plugin/rollup.ts",
  esbuild: "./compiler/plugin/esbuild.ts",
};

/** What `bendts doc` copies into a site. */
const SITE_ASSETS = ["./compiler/browse/site/assets/search.ts", "./compiler/browse/site/assets/style.css"];

/** Small, and slow to load file by file. Every other dependency comes from node_modules, when it is used. */
const BUNDLED_PACKAGES = [
  "@chevrotain/",
  "chevrotain",
  "commander",
  "fastest-levenshtein",
  "get-east-asian-width",
  "js-tokens",
  "lodash-es",
  "pathe",
  "picocolors",
];

export const COMMON = { bundle: true, target: "node20.19", logLevel: "warning", legalComments: "eof" };

const externals = {
  name: "externals",
  setup(bundler) {
    bundler.onResolve({ filter: /^[^.]/ }, ({ path }) =>
      BUNDLED_PACKAGES.some((name) => path.startsWith(name)) ? undefined : { path, external: true },
    );
  },
};

/** What else stays outside the command's bundles. The launcher's `require` resolves from bin/. */
const outsideCommand = {
  name: "outside-command",
  setup(bundler) {
    bundler.onResolve({ filter: /\/import-module\.js$/ }, () => ({
      path: "../dist/cli/import-module.cjs",
      external: true,
    }));
    // Commander asks for this at once, and needs it only for commands that are other programs. It is slow to load.
    bundler.onResolve({ filter: /^node:child_process$/ }, ({ path, importer }) =>
      importer.includes("commander") ? { path, namespace: "unused" } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: "unused" }, () => ({ contents: "module.exports = {};" }));
  },
};

/** Leaves out the code of every command but `check`. */
const onlyCheck = {
  name: "only-check",
  setup(bundler) {
    bundler.onResolve({ filter: /^\./ }, ({ path, kind, importer }) =>
      kind === "dynamic-import" && importer.endsWith("commands.ts") && path !== "./check.js"
        ? { path, namespace: "unused" }
        : undefined,
    );
  },
};

/** `check` is run the most and over the soonest, so it has a bundle to itself: reading one costs 6 ms a megabyte. */
export async function bundleCommand({ quick }) {
  rmSync("dist/cli", { recursive: true, force: true });
  const script = { ...COMMON, platform: "node", format: "cjs", outdir: "dist/cli", outExtension: { ".js": ".cjs" } };
  const command = {
    ...script,
    supported: { "dynamic-import": false },
    define: { "import.meta.dirname": "__dirname" },
    minifyWhitespace: true,
    lineLimit: 200,
  };
  const main = "./compiler/cli/main.ts";
  await Promise.all([
    build({ ...script, entryPoints: ["compiler/node/import-module.ts"] }),
    build({ ...command, entryPoints: { main }, plugins: [outsideCommand, quickChevrotain, externals] }),
    build({
      ...command,
      entryPoints: { check: main },
      plugins: [outsideCommand, quickChevrotain, externals, onlyCheck],
      minifyIdentifiers: !quick,
    }),
  ]);
  for (const path of ["dist/cli/main.cjs", "dist/cli/check.cjs"])
    writeFileSync(path, ascii(readFileSync(path, "utf8")));
}

/** The launcher reads a bundle as Latin-1, which needs no decoding. esbuild escapes all but regular expressions. */
function ascii(code) {
  return code.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export async function bundleLibraries({ quick }) {
  await Promise.all([
    bundleModules("dist/runtime", runtimeEntries(), { platform: "neutral", outbase: "runtime" }),
    bundleModules("dist/library", LIBRARY_ENTRIES, { platform: "node", plugins: [externals] }),
    build({ ...COMMON, entryPoints: SITE_ASSETS, outdir: "dist/site", target: "es2022", minify: true }),
    quick ||
      bundleModules(
        "dist/browser",
        { index: "./compiler/library/browser.ts" },
        {
          platform: "browser",
          plugins: [externals],
          minify: true,
          define: { STDLIB_SOURCES: JSON.stringify(Object.fromEntries(stdlibSources())) },
        },
      ),
  ]);
}

/** State that several entries share lands in a shared chunk, so there is one copy of it. */
async function bundleModules(outdir, entryPoints, options) {
  rmSync(outdir, { recursive: true, force: true });
  await build({ ...COMMON, ...options, entryPoints, outdir, format: "esm", splitting: true });
}

function runtimeEntries() {
  const folders = [
    "runtime",
    ...(existsSync("runtime") ? readdirSync("runtime") : []).map((name) => `runtime/${name}`),
  ];
  return folders.map((folder) => `${folder}/index.ts`).filter((path) => existsSync(path));
}

/** Each Bend file of the stdlib in order, as its path from `/stdlib/` and its text. */
export function stdlibSources() {
  const paths = readdirSync("stdlib", { recursive: true }).filter((path) => path.endsWith(".bend"));
  return paths.sort().map((path) => [`/stdlib/${path.replaceAll("\\", "/")}`, readFileSync(`stdlib/${path}`, "utf8")]);
}
