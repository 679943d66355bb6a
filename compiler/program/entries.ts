// Which of a folder's files to check, so that each is judged once and together with the files that complete it.

import { dirname } from "pathe";
import { BendFile, type Files } from "./files.js";
import { Locator } from "./locator.js";

/** Those of `paths` that no other of them imports, and any that these do not reach. They keep their order. */
export function entryFiles(files: Files, paths: readonly string[]): string[] {
  const real = new Map(paths.map((path) => [files.host.realPath(path) ?? path, path]));
  const imports = new Map([...real.keys()].map((path) => [path, importsOf(files, path)]));
  const imported = new Set([...imports].flatMap(([path, targets]) => targets.filter((target) => target !== path)));
  const reached = new Set([...real.keys()].filter((path) => !imported.has(path)));
  for (const path of reached) for (const target of imports.get(path) ?? importsOf(files, path)) reached.add(target);
  return [...real].filter(([path]) => !imported.has(path) || !reached.has(path)).map(([, given]) => given);
}

function importsOf(files: Files, path: string): string[] {
  const file = files.open(path);
  if (!(file instanceof BendFile)) return [];
  const locator = new Locator(files.host, dirname(path));
  return file.header.imports.flatMap((line) => {
    const place = line.kind === "file" && locator.locate(line.path, { path, label: "", package: undefined });
    return place && !("code" in place) ? [place.path] : [];
  });
}
