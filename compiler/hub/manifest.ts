// A package's manifest: one line for each file, with its digest and a path that stays inside the package.

import { HubError } from "./error.js";

export type ManifestEntry = Readonly<{ digest: string; path: string }>;

const LINE = /^([0-9a-f]{32,64}) (.+)$/;
/** Windows reads `\` and `:` as parts of a path, and drops a last dot or space, which would make `.. ` a parent. */
const UNSAFE_PART = /^$|[. ]$|[\\:\p{Cc}]/u;
const LONGEST_PATH = 1024;

export function parseManifest(text: string, label: string): ManifestEntry[] {
  const refuse = (what: string, found: string): never => {
    throw new HubError(`the manifest of ${label} has ${what}: ${JSON.stringify(found.slice(0, 200))}`);
  };
  const lines = text.split(/\r?\n/).filter((line) => line !== "");
  if (lines.length === 0) throw new HubError(`the manifest of ${label} lists no files`);
  const kinds = new Map<string, "file" | "folder">();
  return lines.map((line) => {
    const [, digest, path] = LINE.exec(line) ?? refuse("a line that is not a digest and a path", line);
    const parts = path.toLowerCase().normalize().split("/");
    if (path.length > LONGEST_PATH || parts.some((part) => UNSAFE_PART.test(part))) {
      refuse("a path that is not in normal form", path);
    }
    parts.forEach((_, index) => {
      const prefix = parts.slice(0, index + 1).join("/");
      const kind = index === parts.length - 1 ? "file" : "folder";
      if (kinds.has(prefix) && (kind === "file" || kinds.get(prefix) === "file"))
        refuse("a path that clashes with another", path);
      kinds.set(prefix, kind);
    });
    return { digest, path };
  });
}
