// The JavaScript in dist/. Every bundle lies two folders below the package, which is how it finds the stdlib.

import { existsSync, readdirSync, rmSync } from "node:fs";
import { build } from "esbuild";

/** What the package exports besides the runtime, by its name in dist/library. */
const LIBRARY_ENTRIES = {};

/** Small, and needed by a plain `check`. Every other dependency is loaded from node_modules by the command that uses it. */
const BUNDLED_PACKAGES = /^(@chevrotain\/|chevrotain$|lodash-es|commander$|js-tokens$|pathe$|picocolors$|fastest-levenshtein$|get-east-asian-width$)/;

export const COMMON = { bundle: true, target: "node20.19", logLevel: "warning", legalComments: "eof" };

/** Decides what stays outside the command's bundle. The launcher's `require` resolves from bin/. */
const externals = {
  name: "externals",
  setup(bundler) {
    bundler.onResolve({ filter: /\/import-module\.js$/ }, () => ({
      path: "../dist/cli/import-module.cjs",
      external: true,
    }));
    // Commander asks for this at once, and needs it only for commands that are other programs. It is slow to load.
    bundler.onResolve({ filter: /^node:child_process$/ }, ({ path, importer }) =>
      importer.includes("commander") ? { path, namespace: "unused" } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: "unused" }, () => ({ contents: "" }));
    bundler.onResolve({ filter: /^[^.]/ }, ({ path }) =>
      BUNDLED_PACKAGES.test(path) ? undefined : { path, external: true },
    );
  },
};

export async function bundleCommand() {
  rmSync("dist/cli", { recursive: true, force: true });
  const script = { ...COMMON, platform: "node", format: "cjs", outdir: "dist/cli", outExtension: { ".js": ".cjs" } };
  await Promise.all([
    build({ ...script, entryPoints: ["compiler/node/import-module.ts"] }),
    build({
      ...script,
      entryPoints: ["./compiler/cli/main.ts"],
      plugins: [externals],
      supported: { "dynamic-import": false },
      define: { "import.meta.dirname": "__dirname" },
      minifyWhitespace: true,
      lineLimit: 200,
    }),
  ]);
}

export async function bundleLibraries() {
  await Promise.all([
    bundleModules("dist/runtime", runtimeEntries(), { platform: "neutral", outbase: "runtime" }),
    bundleModules("dist/library", LIBRARY_ENTRIES, { platform: "node", packages: "external" }),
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
