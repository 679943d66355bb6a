// Writes a build into its folder, all of it or none. A manifest in the folder holds a digest of each file that bendts
// wrote, so that a rebuild replaces or removes those files, while they are unedited, and no others.

import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";

export const MANIFEST = ".bendts-manifest.json";
const MANIFEST_VERSION = 1;

/** `path` is relative to the folder, with `/` between its parts. */
type File = Readonly<{ path: string; text: string }>;
type Digests = ReadonlyMap<string, string>;

/** The folder cannot take the build, for a reason that the user can put right. */
export class OutputError extends Error {}

/** Git may have changed the line ends of committed output, which is no edit. */
function digest(text: string): string {
  return createHash("sha256").update(text.replaceAll("\r\n", "\n")).digest("hex").slice(0, 32);
}

/** The digest of what is at `path`: undefined for nothing, and one that no text has for a folder or a link. */
function digestAt(path: string): string | undefined {
  const stats = fs.lstatSync(path, { throwIfNoEntry: false });
  if (stats === undefined) return undefined;
  return stats.isFile() ? digest(fs.readFileSync(path, "utf8")) : "not a file";
}

function parseManifest(text: string): Readonly<{ version?: unknown; files?: unknown }> {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    return {};
  }
}

function readManifest(folder: string): Digests {
  const path = join(folder, MANIFEST);
  if (!fs.existsSync(path)) return new Map();
  const { version, files } = parseManifest(new TextDecoder().decode(fs.readFileSync(path)));
  if (typeof version === "number" && version > MANIFEST_VERSION) {
    throw new OutputError(`${path} was written by a newer bendts; upgrade, or build into another folder`);
  }
  const isInside = (file: string): boolean => resolve(folder, file).startsWith(resolve(folder) + sep);
  if (version !== MANIFEST_VERSION || typeof files !== "object" || !files || !Object.keys(files).every(isInside)) {
    throw new OutputError(`${path} is damaged; restore it, or delete it along with the generated files`);
  }
  return new Map(Object.entries(files));
}

/** Removes `folder` and those above it, up to but not including `top`, for as long as they are empty. */
function prune(folder: string, top: string): void {
  for (let at = folder; relative(top, at) !== "" && fs.readdirSync(at).length === 0; at = dirname(at)) fs.rmdirSync(at);
}

/** Every step is a rename into or out of a staging folder, so a failure part-way can be undone. */
function swapIn(folder: string, written: readonly File[], removed: readonly string[]): void {
  const undo: (() => void)[] = [];
  const makeFolder = (path: string): void => {
    const first = fs.mkdirSync(path, { recursive: true });
    if (first !== undefined) undo.push(() => prune(path, dirname(first)));
  };
  const move = (source: string, target: string): void => {
    fs.renameSync(source, target);
    undo.push(() => fs.renameSync(target, source));
  };
  try {
    makeFolder(folder);
    const stage = fs.mkdtempSync(join(folder, ".bendts-staging-"));
    undo.push(() => fs.rmSync(stage, { recursive: true }));
    for (const [index, file] of written.entries()) fs.writeFileSync(join(stage, `new-${index}`), file.text);
    for (const [index, path] of [...removed, ...written.map((file) => file.path)].entries()) {
      if (fs.existsSync(join(folder, path))) move(join(folder, path), join(stage, `old-${index}`));
    }
    for (const [index, file] of written.entries()) {
      makeFolder(dirname(join(folder, file.path)));
      move(join(stage, `new-${index}`), join(folder, file.path));
    }
    fs.rmSync(stage, { recursive: true });
  } catch (error) {
    for (const step of undo.reverse()) step();
    throw error;
  }
  for (const parent of removed.map((path) => dirname(join(folder, path)))) {
    if (fs.existsSync(parent)) prune(parent, folder);
  }
}

/** Makes `files` the build in `folder`. A file that is already right is not touched, so watchers stay quiet. */
export function writeOutput(folder: string, files: readonly File[]): void {
  const before = readManifest(folder);
  const after: Digests = new Map(files.map(({ path, text }) => [path, digest(text)]));
  const manifest = { version: MANIFEST_VERSION, files: Object.fromEntries(after) };
  const written = [...files, { path: MANIFEST, text: `${JSON.stringify(manifest, null, 2)}\n` }].filter((file) => {
    const path = join(folder, file.path);
    const found = digestAt(path);
    if (found === digest(file.text)) return false;
    if (found === undefined || found === before.get(file.path) || file.path === MANIFEST) return true;
    const cause = before.has(file.path) ? "has been edited since bendts wrote it" : "was not written by bendts";
    throw new OutputError(`${path} ${cause}; move or delete it, or build into another folder`);
  });
  const removed = [...before.keys()].filter(
    (path) => !after.has(path) && digestAt(join(folder, path)) === before.get(path),
  );
  if (written.length + removed.length > 0) swapIn(folder, written, removed);
}
