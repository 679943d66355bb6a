// Fetches packages with all that they import, and only then stores them, each after its imports.

import { dirname, join } from "pathe";
import { PACKAGE_HASH, PACKAGE_NAME } from "../program/locator.js";
import { Source } from "../source/source.js";
import { parseHeader } from "../syntax/header.js";
import type { Hub, PackageFile } from "./client.js";
import { HubError } from "./error.js";
import type { Store } from "./store.js";

export type Installation = Readonly<{
  hub: Hub;
  store: Store;
  /** The packages that come with bendts, which are never fetched. */
  shipped: readonly string[];
  onProgress: (name: string, done: number, total: number) => void;
}>;

/** `files` is absent where only the name is new. */
export type Added = Readonly<{ name: string; hash: string; files: readonly PackageFile[] | undefined }>;

const MOST_PACKAGES = 1000;

/** A hash must be long enough to verify a manifest against. */
export function isPackage(text: string): boolean {
  return PACKAGE_NAME.test(text) || /^0x[0-9a-f]{32,64}$/.test(text);
}

/** `wanted` holds names and hashes. Gives what the store lacks, each after its imports, and writes nothing. */
export async function fetchPackages(
  wanted: readonly string[],
  { hub, store, shipped, onProgress }: Installation,
): Promise<Added[]> {
  const added: Added[] = [];
  const seenNames = new Set(shipped);
  const seenHashes = new Set<string>();
  const gather = async (name: string, importer?: string): Promise<void> => {
    if (seenNames.has(name)) return;
    if (seenNames.add(name).size > MOST_PACKAGES) throw new HubError(`more than ${MOST_PACKAGES} packages are needed`);
    const label = importer === undefined ? name : `${name} (which ${importer} imports)`;
    if (!isPackage(name)) throw new HubError(`${label} is too short a hash to verify a package against`);
    const known = PACKAGE_HASH.test(name) ? name : store.hashOf(name);
    const hash = known ?? (await hub.resolve(name, label));
    let files: PackageFile[] | undefined;
    if (!seenHashes.has(hash)) {
      seenHashes.add(hash);
      const stored = store.sourcesOf(hash);
      if (stored === undefined) files = await hub.download(hash, label, (done, total) => onProgress(name, done, total));
      for (const imported of importedPackages(hash, files ?? stored ?? [])) await gather(imported, name);
    }
    if (files !== undefined || known === undefined) added.push({ name, hash, files });
  };
  try {
    for (const name of wanted) await gather(name);
  } finally {
    hub.close();
  }
  return added;
}

export function install(store: Store, added: readonly Added[]): void {
  for (const { hash, files } of added) if (files !== undefined) store.addPackage(hash, files);
  for (const { name, hash } of added) if (name !== hash) store.addName(name, hash);
}

/** Those that a package's files name, or reach by a relative path, other than the package itself. */
function importedPackages(hash: string, files: readonly PackageFile[]): string[] {
  const sources = files.filter(({ path }) => path.endsWith(".bend")).sort((a, b) => (a.path < b.path ? -1 : 1));
  return sources.flatMap(({ path, bytes }) =>
    parseHeader(new Source(path, bytes.toString())).imports.flatMap((line) => {
      if (line.kind === "base") return [];
      const [first, next] = (line.path.startsWith(".") ? join(hash, dirname(path), line.path) : line.path).split("/");
      const isNamed = next !== undefined && (PACKAGE_NAME.test(first) || PACKAGE_HASH.test(first));
      return isNamed && first !== hash ? [first] : [];
    }),
  );
}
