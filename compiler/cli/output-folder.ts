// Writes a build into its folder, all of it or none. A manifest in the folder holds a digest of each file that bendts
// wrote, so that a rebuild replaces or removes those files, while they are unedited, and no others.

import { hash } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { WriteError, writing } from "../node/write-file.js";

export const MANIFEST = ".bendts-manifest.json";
const MANIFEST_VERSION = 1;
const STAGE = ".bendts-staging-";

/** `path` is relative to the folder, with `/` between its parts. */
type File = Readonly<{ path: string; text: string }>;
type Digests = ReadonlyMap<string, string>;

/** Git may have changed the line ends of committed output, which is no edit. */
function digest(text: string): string {
  return hash("sha256", text.replaceAll("\r\n", "\n")).slice(0, 32);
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
    throw new WriteError(`${path} was written by a newer bendts; upgrade, or build into another folder`);
  }
  const isInside = (file: string): boolean => resolve(folder, file).startsWith(resolve(folder) + sep);
  if (version !== MANIFEST_VERSION || typeof files !== "object" || !files || !Object.keys(files).every(isInside)) {
    throw new WriteError(`${path} is damaged; restore it, or delete it along with the generated files`);
  }
  return new Map(Object.entries(files));
}

/** The staging folders of builds that were killed. Any file that a manifest in one lists may already be in place. */
function abandonedStages(folder: string): string[] {
  const names = fs.existsSync(folder) ? fs.readdirSync(folder) : [];
  return names.filter((name) => name.startsWith(STAGE)).map((name) => join(folder, name));
}

/** Removes `folder` and those above it, up to but not including `top`, for as long as they are empty. */
function prune(folder: string, top: string): void {
  for (let at = folder; relative(top, at) !== "" && fs.readdirSync(at).length === 0; at = dirname(at)) fs.rmdirSync(at);
}

/** New files gather in a staging folder. Every later step is a rename, so a failure part-way can be undone. */
class Swap {
  private readonly steps: (() => void)[] = [];
  private readonly stagedFolders = new Set<string>();
  /** The files and whole folders that will move in. */
  private readonly arrivals = new Set<string>();
  private stage: string | undefined;

  constructor(private readonly folder: string) {}

  /** `arrival` is the file's path, or that of a new folder that holds it. */
  add({ path, text }: File, arrival: string): void {
    const staged = `${this.openStage()}/new/${path}`;
    const parent = dirname(staged);
    if (!this.stagedFolders.has(parent)) fs.mkdirSync(parent, { recursive: true });
    this.stagedFolders.add(parent);
    fs.writeFileSync(staged, text);
    this.arrivals.add(arrival);
  }

  commit(removed: readonly string[], manifest: string): void {
    if (this.arrivals.size + removed.length === 0) return;
    const { folder } = this;
    const stage = this.openStage();
    fs.writeFileSync(join(stage, "draft"), manifest);
    fs.renameSync(join(stage, "draft"), join(stage, MANIFEST));
    for (const [index, path] of removed.entries()) this.move(join(folder, path), join(stage, `removed-${index}`));
    for (const [index, path] of [...this.arrivals].entries()) {
      const [target, backup] = [join(folder, path), join(stage, `old-${index}`)];
      this.makeFolder(dirname(target));
      // A copy, so that there is no moment at which the file is missing.
      if (fs.existsSync(target)) {
        fs.copyFileSync(target, backup);
        this.steps.push(() => fs.renameSync(backup, target));
      }
      this.move(join(stage, "new", path), target);
    }
    fs.rmSync(stage, { recursive: true });
  }

  undo(): void {
    for (const step of this.steps.reverse()) step();
  }

  private openStage(): string {
    if (this.stage !== undefined) return this.stage;
    this.makeFolder(this.folder);
    const stage = fs.mkdtempSync(join(this.folder, STAGE));
    this.steps.push(() => fs.rmSync(stage, { recursive: true }));
    this.stage = stage;
    return stage;
  }

  private makeFolder(path: string): void {
    const first = fs.mkdirSync(path, { recursive: true });
    if (first !== undefined) this.steps.push(() => prune(path, dirname(first)));
  }

  private move(source: string, target: string): void {
    fs.renameSync(source, target);
    this.steps.push(() => fs.renameSync(target, source));
  }
}

/**
 * Makes `files` the build in `folder`. They are taken one at a time, so a large site need not fit in memory.
 * A file that is already right is not touched, so watchers stay quiet.
 */
export function writeOutput(folder: string, files: Iterable<File>): void {
  writing(folder, () => update(folder, files));
}

function update(folder: string, files: Iterable<File>): void {
  const stages = abandonedStages(folder);
  const earlier = [folder, ...stages].map(readManifest);
  const listed = new Set(earlier.flatMap((digests) => [...digests.keys()]));
  const isOurs = (path: string, found = digestAt(join(folder, path))): boolean =>
    found !== undefined && earlier.some((digests) => digests.get(path) === found);
  const after = new Map<string, string>();
  const swap = new Swap(folder);
  const vacancies = new Map<string, boolean>();
  const offer = (file: File, wanted: string): void => {
    const [top] = file.path.split("/", 1);
    if (!vacancies.has(top)) vacancies.set(top, digestAt(join(folder, top)) === undefined);
    const path = `${folder}${sep}${file.path}`;
    const found = vacancies.get(top) ? undefined : digestAt(path);
    if (found === wanted) return;
    if (found !== undefined && !isOurs(file.path, found) && file.path !== MANIFEST) {
      const cause = listed.has(file.path) ? "has been edited since bendts wrote it" : "was not written by bendts";
      throw new WriteError(`${path} ${cause}; move or delete it, or build into another folder`);
    }
    swap.add(file, vacancies.get(top) ? top : file.path);
  };

  let removed: string[];
  try {
    for (const file of files) {
      const wanted = digest(file.text);
      after.set(file.path, wanted);
      offer(file, wanted);
    }
    const text = `${JSON.stringify({ version: MANIFEST_VERSION, files: Object.fromEntries(after) }, null, 2)}\n`;
    offer({ path: MANIFEST, text }, digest(text));
    removed = [...listed].filter((path) => !after.has(path) && isOurs(path));
    swap.commit(removed, text);
  } catch (error) {
    swap.undo();
    throw error;
  }
  for (const stage of stages) fs.rmSync(stage, { recursive: true, force: true });
  for (const parent of new Set(removed.map((path) => dirname(join(folder, path))))) {
    if (fs.existsSync(parent)) prune(parent, folder);
  }
}
