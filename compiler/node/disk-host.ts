// The real file system, as the compiler sees it.

import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { join, normalize, resolve } from "pathe";
import { type Host, MAX_FILE_BYTES, type Unreadable } from "../program/host.js";
import { installation } from "./installation.js";

const REASONS: ReadonlyMap<string | undefined, Unreadable["reason"]> = new Map([
  ["ENOENT", "missing"],
  ["ENOTDIR", "missing"],
  ["ELOOP", "missing"],
  ["ENAMETOOLONG", "missing"],
  ["ERR_ENCODING_INVALID_ENCODED_DATA", "not-text"],
]);

export class DiskHost implements Host {
  readonly stdlib = join(installation, "stdlib");
  private readonly decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

  constructor(private readonly chosenLib = process.env.BEND_LIB) {}

  get bendLib(): string {
    return resolve(this.chosenLib || join(process.getBuiltinModule("node:os").homedir(), ".bend/lib"));
  }

  read(path: string): string | Unreadable {
    try {
      const file = statSync(path);
      if (!file.isFile()) return { reason: "not-a-file" };
      return file.size > MAX_FILE_BYTES ? { reason: "too-large" } : this.decoder.decode(readFileSync(path));
    } catch (error) {
      return { reason: REASONS.get((error as NodeJS.ErrnoException).code) ?? "denied" };
    }
  }

  realPath(path: string): string | undefined {
    try {
      return normalize(realpathSync.native(path));
    } catch {
      return undefined;
    }
  }

  list(folder: string): readonly string[] {
    try {
      return readdirSync(folder);
    } catch {
      return [];
    }
  }
}
