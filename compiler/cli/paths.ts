// What the paths on a command line stand for.

import { accessSync, constants, readdirSync, type Stats, statSync } from "node:fs";
import { join, resolve } from "pathe";
import { entryFiles } from "../program/entries.js";
import type { Workspace } from "../program/workspace.js";
import { UsageError } from "./terminal.js";

export function isFolder(path: string): boolean {
  return status(path)?.isDirectory() ?? false;
}

export function totalBytes(paths: readonly string[]): number {
  return paths.reduce((sum, path) => sum + (status(path)?.size ?? 0), 0);
}

function status(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

function isReadable(folder: string): boolean {
  try {
    accessSync(folder, constants.R_OK);
    return isFolder(folder);
  } catch {
    return false;
  }
}

/** Whether a search of a folder passes over what has this name. */
export function isSkipped(name: string): boolean {
  return name.startsWith(".") || name === "node_modules" || name === "bend_packages";
}

/** The `.bend` files under a folder, in order. Links to folders are not followed. */
export function sourcesUnder(folder: string, unreadable: "throw" | "skip" = "throw"): string[] {
  if (unreadable === "skip" && !isReadable(folder)) return [];
  const items = readdirSync(folder, { withFileTypes: true }).filter(({ name }) => !isSkipped(name));
  return items
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((item) => {
      const path = join(folder, item.name);
      if (item.isDirectory()) return sourcesUnder(path, unreadable);
      return item.name.endsWith(".bend") ? [path] : [];
    });
}

/** Each file as it was given, and each folder's sources. No path stands for the current folder. */
export function sourceFiles(paths: readonly string[]): string[] {
  return expand(paths, (sources) => sources);
}

/** Like `sourceFiles`, but a folder gives only its entry files. */
export function entriesOf(workspace: Workspace, paths: readonly string[]): string[] {
  return expand(paths, (sources) => {
    const given = new Map(sources.map((path) => [resolve(path), path]));
    return entryFiles(workspace.files, [...given.keys()]).map((path) => given.get(path) ?? path);
  });
}

function expand(paths: readonly string[], choose: (sources: string[]) => string[]): string[] {
  return (paths.length > 0 ? paths : ["."]).flatMap((path) => {
    if (!isFolder(path)) return [path];
    const sources = sourcesUnder(path);
    if (sources.length === 0) throw new UsageError(`there are no .bend files under ${resolve(path)}`);
    return choose(sources);
  });
}
