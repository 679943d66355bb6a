// Which file an import means, and what that file is called in one program (`import.path`, `import.real-path`).

import { dirname, join, relative } from "pathe";
import type { Host } from "./host.js";
import type { LoadFault } from "./problems.js";

const WORD = /^[A-Za-z_][A-Za-z0-9_-]*$/;
export const PACKAGE_HASH = /^0x[0-9a-f]+$/;
export const PACKAGE_NAME = /^[a-z][a-z0-9-]{0,63}@(0|[1-9]\d*)(\.(0|[1-9]\d*)){3}$/;
const NAMED_HASH = /^0x[0-9a-f]{32}$/;
const LOCAL_PACKAGES = "bend_packages";
const EXTENSION = ".bend";

export type Place = Readonly<{ path: string; label: string; package: string | undefined }>;

export class Locator {
  /** The real folder of each named package met so far. A symbolic link may have put it anywhere. */
  private readonly packageFolders = new Map<string, string>();
  /** The files of a package import the same few neighbours again and again. */
  private readonly located = new Map<string, Place | LoadFault>();
  private readonly bendLib: string | undefined;
  private readonly stdlib: string | undefined;

  constructor(
    private readonly host: Host,
    private readonly entryFolder: string,
  ) {
    this.bendLib = host.realPath(host.bendLib);
    this.stdlib = host.realPath(host.stdlib);
  }

  /** The file that the path `written` in `importer` stands for. */
  locate(written: string, importer: Place): Place | LoadFault {
    const key = `${written} ${importer.package} ${importer.path.slice(0, importer.path.lastIndexOf("/"))}`;
    const place = this.located.get(key) ?? this.search(written, importer);
    this.located.set(key, place);
    return place;
  }

  private search(written: string, importer: Place): Place | LoadFault {
    const isDownloaded = PACKAGE_HASH.test(importer.package ?? "");
    const found = this.follow(written, dirname(importer.path), isDownloaded);
    if (typeof found !== "string") return found;
    const path = this.host.realPath(found);
    if (path === undefined) {
      return { code: "unreadable-file", path: found, reason: "missing", siblings: this.host.list(dirname(found)) };
    }
    if (isDownloaded && !partsBelow(this.bendLib, path) && !this.shippedParts(path)) {
      return { code: "package-boundary", flaw: "leaves", path };
    }
    return this.place(path);
  }

  /** The path of a file from the stdlib folder, if it belongs to a shipped package. */
  shippedPath(path: string): string | undefined {
    return this.shippedParts(path)?.join("/");
  }

  private follow(written: string, folder: string, isDownloaded: boolean): string | LoadFault {
    if (!written.endsWith(EXTENSION)) return { code: "import-path", flaw: "extension", part: written };
    const parts = written.slice(0, -EXTENSION.length).split("/");
    const [first] = parts;
    const inPackage = parts.length > 1 && (first.includes("@") || first.startsWith("0x"));
    const isAbsolute = parts.length > 1 && first === "";
    if (inPackage && !PACKAGE_NAME.test(first) && !PACKAGE_HASH.test(first)) {
      return { code: "import-path", flaw: "package", part: first };
    }
    const words = inPackage || isAbsolute ? parts.slice(1) : withoutParents(first === "." ? parts.slice(1) : parts);
    const part = words.length === 0 ? first : words.find((word) => !WORD.test(word));
    if (part !== undefined) return { code: "import-path", flaw: "word", part };

    if (isAbsolute) return written;
    if (!inPackage) return join(folder, written);
    const home = this.packageFolder(first, isDownloaded ? undefined : folder);
    return typeof home === "string" ? join(home, written.slice(first.length)) : home;
  }

  /** `import.local-package` and `import.package`. */
  packageFolder(name: string, from: string | undefined): string | LoadFault {
    if (PACKAGE_HASH.test(name)) return this.downloaded(name, name);
    const local = this.host.realPath(join(this.host.stdlib, name)) ?? (from && this.nearestLocalPackage(name, from));
    if (local) {
      this.packageFolders.set(local, name);
      return local;
    }
    const path = join(this.host.bendLib, "names", name);
    const hash = this.host.read(path);
    if (typeof hash !== "string" && hash.reason === "missing") return this.missingPackage(name);
    const isHash = typeof hash === "string" && NAMED_HASH.test(hash.trim());
    return isHash ? this.downloaded(hash.trim(), name) : { code: "damaged-package", name, path };
  }

  private nearestLocalPackage(name: string, from: string): string | undefined {
    for (let folder = from; ; folder = dirname(folder)) {
      const found = this.host.realPath(join(folder, LOCAL_PACKAGES, name));
      if (found !== undefined || dirname(folder) === folder) return found;
    }
  }

  private downloaded(hash: string, name: string): string | LoadFault {
    return this.host.realPath(join(this.host.bendLib, hash)) ?? this.missingPackage(name);
  }

  private missingPackage(name: string): LoadFault {
    return { code: "missing-package", name, shipped: shippedPackages(this.host) };
  }

  private place(path: string): Place | LoadFault {
    const downloaded = partsBelow(this.bendLib, path);
    if (downloaded && !(downloaded.length > 1 && PACKAGE_HASH.test(downloaded[0]))) {
      return { code: "package-boundary", flaw: "stray", path };
    }
    const packaged = downloaded ?? this.shippedParts(path) ?? this.localPackageParts(path);
    const label = (packaged?.join("/") ?? relative(this.entryFolder, path)).replace(/\.bend$/, "");
    const parts = label.split("/");
    const part = (packaged ? parts.slice(1) : withoutParents(parts)).find((word) => !WORD.test(word));
    return part === undefined ? { path, label, package: packaged?.[0] } : { code: "import-namespace", path, part };
  }

  private shippedParts(path: string): string[] | undefined {
    const parts = partsBelow(this.stdlib, path);
    return parts && PACKAGE_NAME.test(parts[0]) ? parts : undefined;
  }

  private localPackageParts(path: string): string[] | undefined {
    const parts = path.split("/");
    const at = parts.findLastIndex((part, index) => parts[index - 1] === LOCAL_PACKAGES && PACKAGE_NAME.test(part));
    if (at >= 0) return parts.slice(at);
    for (const [folder, name] of this.packageFolders) {
      const inside = partsBelow(folder, path);
      if (inside) return [name, ...inside];
    }
    return undefined;
  }
}

/** Each as `name@version`. */
export function shippedPackages(host: Host): string[] {
  return host.list(host.stdlib).filter((name) => PACKAGE_NAME.test(name));
}

function partsBelow(folder: string | undefined, path: string): string[] | undefined {
  return folder !== undefined && path.startsWith(`${folder}/`) ? path.slice(folder.length + 1).split("/") : undefined;
}

/** The last part is a file's stem, so it stays even if it is `..`. */
function withoutParents(parts: readonly string[]): string[] {
  return parts.slice(parts.findIndex((part, index) => part !== ".." || index === parts.length - 1));
}
