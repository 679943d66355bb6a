// Where each module goes in the output folder, and how one names another.

import { basename, dirname, relative } from "pathe";
import type { Module } from "../program/program.js";

export function stemOf(path: string): string {
  return basename(path).replace(/\.bend$/, "");
}

/** The output mirrors the sources round the entry file. Packages go in `packages/`, and `..` becomes `parent`. */
export function wantedPath(module: Module): string {
  if (module.inBase) return "packages/base";
  if (module.label === "") return stemOf(module.path);
  return module.package === undefined ? module.label.replaceAll("../", "parent/") : `packages/${module.label}`;
}

/** Hands out paths that differ even on a file system that ignores case. */
export class Paths {
  private readonly taken = new Set<string>();

  claim(wanted: string): string {
    let path = wanted;
    for (let number = 2; this.taken.has(path.toLowerCase()); number++) path = `${wanted}-${number}`;
    this.taken.add(path.toLowerCase());
    return path;
  }
}

/** The specifier with which the module at `importer` imports the one at `imported`. */
export function specifierOf(imported: string, importer: string): string {
  const path = relative(dirname(`/${importer}`), `/${imported}`);
  return `${path.startsWith("../") ? "" : "./"}${path}.js`;
}
