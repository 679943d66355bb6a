// What the paths on a command line stand for.

import { resolve } from "pathe";
import { isFolder, sourcesUnder } from "../node/folders.js";
import { entryFiles } from "../program/entries.js";
import type { Workspace } from "../program/workspace.js";
import { UsageError } from "./terminal.js";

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
