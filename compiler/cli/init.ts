// `bendts init`. It only ever adds: a file that exists is kept, and so is every setting of a `package.json`.

import { existsSync, lstatSync, readFileSync } from "node:fs";
import { basename, join, relative, resolve } from "pathe";
import own from "../../package.json" with { type: "json" };
import { isFolder } from "../node/folders.js";
import { installation } from "../node/installation.js";
import { writeWhole } from "../node/write-file.js";
import { displayPath } from "../report/paths.js";
import { STARTER_FILES, STARTER_SCRIPTS } from "./starter.js";
import { print, SUCCESS, UsageError } from "./terminal.js";

type Section = Readonly<Record<string, string>>;
type Manifest = Readonly<{ scripts?: Section; dependencies?: Section; devDependencies?: Section }>;

const TOOLS: Section = { tsx: own.devDependencies.tsx, typescript: own.devDependencies.typescript };

export function init(given = "."): number {
  const folder = resolve(given);
  if (existsSync(folder) && !isFolder(folder)) throw new UsageError(`${given} is a file, not a folder`);
  const isNew = !existsSync(join(folder, "src/main.bend"));
  for (const [path, text] of Object.entries(STARTER_FILES)) create(join(folder, path), text);

  const path = join(folder, "package.json");
  const installedInto = isNew ? manifestThatInstalledBendts(path) : undefined;
  if (installedInto !== undefined) {
    extend(path, installedInto);
  } else if (!create(path, asJson(freshManifest(folder))) && isNew) {
    print(`\nAdd these to package.json:\n${asJson(requirements(folder))}`);
  }
  print(`\nNext${given === "." ? "" : `, in ${given}`}:\n  npm install\n  npm start`);
  return SUCCESS;
}

/** Whether the file was made. */
function create(path: string, text: string): boolean {
  const isNew = lstatSync(path, { throwIfNoEntry: false }) === undefined;
  if (isNew) writeWhole(path, text);
  print(`${isNew ? "created" : "kept   "} ${displayPath(path)}`);
  return isNew;
}

function freshManifest(folder: string): object {
  const words = basename(folder)
    .toLowerCase()
    .match(/[a-z0-9]+/g);
  return { name: words?.join("-") ?? "bend-project", private: true, type: "module", ...requirements(folder) };
}

/** The project depends on this very copy of bendts, which may have come from a tarball or from git. */
function requirements(folder: string): Manifest {
  const dependencies = { bendts: `file:${relative(folder, installation)}` };
  return { scripts: STARTER_SCRIPTS, dependencies, devDependencies: TOOLS };
}

/** Installing bendts makes a `package.json`, so that one is part of starting a project. Any other is left alone. */
function manifestThatInstalledBendts(path: string): Manifest | undefined {
  try {
    const manifest: Manifest = JSON.parse(readFileSync(path, "utf8"));
    return (manifest.dependencies?.bendts ?? manifest.devDependencies?.bendts) ? manifest : undefined;
  } catch {
    return undefined;
  }
}

function extend(path: string, manifest: Manifest): void {
  const lacking = (wanted: Section, present: Section = {}): Section =>
    Object.fromEntries(Object.entries(wanted).filter(([name]) => !(name in present)));
  const { scripts, dependencies, devDependencies } = manifest;
  const extended = {
    ...manifest,
    scripts: { ...scripts, ...lacking(STARTER_SCRIPTS, scripts) },
    devDependencies: { ...devDependencies, ...lacking(TOOLS, { ...dependencies, ...devDependencies }) },
  };
  writeWhole(path, asJson(extended));
  print(`added scripts and tools to ${displayPath(path)}`);
}

function asJson(value: object): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
