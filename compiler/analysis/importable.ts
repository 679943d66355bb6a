// The files that a file could import, each with the path that it would write.

import { dirname, join, relative } from "pathe";
import type { Host } from "../program/host.js";
import { Locator, shippedPackages } from "../program/locator.js";
import { MemoryHost } from "../program/memory-host.js";
import type { Source } from "../source/source.js";
import type { CheckedFile, Project } from "./project.js";

export type Importable = Readonly<{ written: string; source: Source }>;

/** Those of the project, of the packages that the file already uses, and of the shipped packages. */
export function importableFrom(project: Project, { module }: CheckedFile): Importable[] {
  const { host } = project;
  const packages = new Map<string, string>();
  for (const line of module.imports) {
    const [name, ...inside] = line.path.split("/");
    if (line.module?.package === undefined || !/@|^0x/.test(name)) continue;
    packages.set(name, join(line.module.path, ...inside.map(() => "..")));
  }
  for (const name of shippedPackages(host)) packages.set(name, join(host.stdlib, name));

  const found = new Map<string, Importable>();
  for (const source of project.sources()) {
    const path = relative(dirname(module.path), source.path);
    found.set(source.path, { written: path.startsWith("../") ? path : `./${path}`, source });
  }
  for (const [name, folder] of packages) {
    for (const path of filesUnder(host, folder)) {
      const source = project.source(host.realPath(path) ?? path);
      if (source !== undefined) found.set(source.path, { written: `${name}/${relative(folder, path)}`, source });
    }
  }
  found.delete(module.path);
  return [...found.values()].filter(({ written }) => unwritablePart(written) === undefined);
}

/** The name in a path that no import may have, if any. The loader is asked, with no files for it to find. */
export function unwritablePart(written: string): string | undefined {
  const importer = { path: "/main.bend", label: "", package: undefined };
  const found = new Locator(new MemoryHost(), "/").locate(written, importer);
  return "code" in found && found.code === "import-path" ? found.part : undefined;
}

function filesUnder(host: Host, folder: string): string[] {
  return host.list(folder).flatMap((name) => {
    if (name.endsWith(".bend")) return [join(folder, name)];
    return name.includes(".") ? [] : filesUnder(host, join(folder, name));
  });
}
