// Files held in memory, by themselves or laid over another host, as an editor's unsaved buffers are.

import type { Host, Unreadable } from "./host.js";

export class MemoryHost implements Host {
  /** Texts by absolute path. Change them freely between checks. */
  readonly files: Map<string, string>;
  readonly stdlib: string;
  readonly bendLib: string;

  constructor(
    files: Readonly<Record<string, string>> = {},
    private readonly beneath?: Host,
  ) {
    this.files = new Map(Object.entries(files));
    this.stdlib = beneath?.stdlib ?? "/stdlib";
    this.bendLib = beneath?.bendLib ?? "/bend-lib";
  }

  read(path: string): string | Unreadable {
    const text = this.files.get(path);
    if (text !== undefined) return text;
    if (this.namesIn(path).length > 0) return { reason: "not-a-file" };
    return this.beneath?.read(path) ?? { reason: "missing" };
  }

  realPath(path: string): string | undefined {
    if (this.files.has(path)) return path;
    return this.beneath?.realPath(path) ?? (this.namesIn(path).length > 0 ? path : undefined);
  }

  list(folder: string): readonly string[] {
    return [...new Set([...this.namesIn(folder), ...(this.beneath?.list(folder) ?? [])])];
  }

  private namesIn(folder: string): string[] {
    const prefix = folder.endsWith("/") ? folder : `${folder}/`;
    const inside = [...this.files.keys()].filter((path) => path.startsWith(prefix));
    return inside.map((path) => path.slice(prefix.length).split("/")[0]);
  }
}
