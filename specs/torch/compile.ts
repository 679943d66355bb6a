// Compiles the Bend files of this folder as a user would, and imports what comes out.

import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "bendts";
import type { List, Result, Tensor } from "bendts/runtime";

const MODULES = ["elements", "axes", "layers", "training"];

/** The types of answer.bend. */
export type Any = { $: "Any"; shape: List<number>; tensor: Tensor };
export type Answer = Result<{ $: string; message: string }, List<Any>>;
export type Compiled = Record<string, (...args: unknown[]) => Answer>;

export async function compile(options: { kernels: boolean }): Promise<Compiled> {
  // Only inside the package does `bendts/runtime` resolve.
  const parent = join(import.meta.dirname, "out");
  mkdirSync(parent, { recursive: true });
  const outDir = mkdtempSync(join(parent, "run-"));
  try {
    const entries = MODULES.map((name) => join(import.meta.dirname, `${name}.bend`));
    const { ok, report, files } = await build(entries, { ...options, outDir, js: true });
    if (!ok) throw new Error(report);
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(outDir, path)), { recursive: true });
      writeFileSync(join(outDir, path), text);
    }
    const modules = MODULES.map((name) => import(pathToFileURL(join(outDir, `${name}.js`)).href));
    return Object.assign({}, ...(await Promise.all(modules)));
  } finally {
    rmSync(outDir, { recursive: true, force: true });
  }
}
