// `$BEND_LIB`: the packages that have been downloaded. Each appears in it whole or not at all.

import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, normalize } from "pathe";
import { writeWhole, writing } from "../node/write-file.js";
import type { PackageFile } from "./client.js";

export class Store {
  constructor(readonly folder: string) {}

  /** The hash that a name is known to stand for. A damaged record counts as none, so that it is fetched again. */
  hashOf(name: string): string | undefined {
    const path = join(this.folder, "names", name);
    return existsSync(path) ? /^\s*(0x[0-9a-f]{32})\s*$/.exec(readFileSync(path, "utf8"))?.[1] : undefined;
  }

  /** The Bend files of a package, if it is here. */
  sourcesOf(hash: string): PackageFile[] | undefined {
    const home = join(this.folder, hash);
    if (!existsSync(home)) return undefined;
    return readdirSync(home, { recursive: true, withFileTypes: true })
      .filter((item) => item.isFile() && item.name.endsWith(".bend"))
      .map((item) => normalize(join(item.parentPath, item.name)))
      .map((path) => ({ path: path.slice(home.length + 1), bytes: readFileSync(path) }));
  }

  addPackage(hash: string, files: readonly PackageFile[]): void {
    writing(this.folder, () => this.moveIn(hash, files));
  }

  private moveIn(hash: string, files: readonly PackageFile[]): void {
    mkdirSync(this.folder, { recursive: true });
    const staging = mkdtempSync(join(this.folder, ".adding-"));
    const home = join(this.folder, hash);
    try {
      for (const { path, bytes } of files) {
        const target = join(staging, hash, path);
        mkdirSync(dirname(target), { recursive: true });
        writeFileSync(target, bytes, { flush: true });
      }
      renameSync(join(staging, hash), home);
    } catch (error) {
      // Another `add` got there first, and with the same hash it wrote the same files.
      if (!existsSync(home)) throw error;
    } finally {
      rmSync(staging, { recursive: true, force: true });
    }
  }

  addName(name: string, hash: string): void {
    writeWhole(join(this.folder, "names", name), `${hash}\n`);
  }
}
