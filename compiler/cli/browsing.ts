// What `show`, `search` and `doc` share: the catalogue that a PATH stands for, and how they speak of its definitions.

import { existsSync } from "node:fs";
import { dirname, join, relative, resolve } from "pathe";
import { Catalogue, type Definition, type Entry, type Passage } from "../browse/catalogue.js";
import { linesOf } from "../browse/facts.js";
import { DiskHost } from "../node/disk-host.js";
import { tuneForChecking } from "../node/engine.js";
import { isFolder, sourcesUnder } from "../node/folders.js";
import { Locator, PACKAGE_HASH, PACKAGE_NAME } from "../program/locator.js";
import { MemoryHost } from "../program/memory-host.js";
import type { Workspace } from "../program/workspace.js";
import { harmless } from "../report/columns.js";
import { eachOnce } from "../report/each-once.js";
import { displayPath } from "../report/paths.js";
import { plural } from "../report/wording.js";
import { entriesOf } from "./paths.js";
import { type BudgetOption, checkEntry, commandWorkspace, diagnosticsOf } from "./programs.js";
import { print, printError, UsageError } from "./terminal.js";

export const JSON_VERSION = 1;

/** With `alwaysBase`, Base is listed even if nothing imports it, and the current folder may be empty. */
export async function openCatalogue(
  path: string | undefined,
  { budget, alwaysBase }: BudgetOption & Readonly<{ alwaysBase?: boolean }>,
): Promise<Catalogue> {
  tuneForChecking(100_000); // Reading all of Base is a long check already.
  const host = new MemoryHost({}, new DiskHost());
  const workspace = commandWorkspace({ budget }, host);
  // A package's files are loaded as a user's program would load them: by an import, from the current folder.
  const stubFor = (imported: string): Entry => {
    const stub = resolve(`.importer-${host.files.size}`);
    host.files.set(stub, `import ${imported}\n`);
    return { program: workspace.check(stub), isStub: true };
  };
  const given = path ?? ".";
  const packaged = packageEntries(workspace, given);
  const isEmpty = alwaysBase && path === undefined && sourcesUnder(given).length === 0;
  const entries =
    packaged?.map((file) => stubFor(`${file} as Imported`)) ??
    (isEmpty ? [] : entriesOf(workspace, [given])).map((file) => ({
      program: checkEntry(workspace, file),
      isStub: false,
    }));
  await warnOfErrors(entries);
  if (alwaysBase) entries.push(stubFor("Base"));
  const real = host.realPath(resolve(given)) ?? resolve();
  return new Catalogue(entries, isFolder(real) ? real : dirname(real));
}

/** The import paths of the entry files of `name@version`, or of a part of it. Undefined for an ordinary path. */
function packageEntries(workspace: Workspace, path: string): string[] | undefined {
  const [name, ...inside] = path.split("/");
  if (!PACKAGE_NAME.test(name) && !PACKAGE_HASH.test(name)) {
    if (!/^[\w-]+@[\d.]*$/.test(path) || existsSync(path)) return undefined;
    throw new UsageError(`${path} is not a package: give name@version with four numbers, such as lists@1.0.0.0`);
  }
  const folder = new Locator(workspace.host, resolve()).packageFolder(name, resolve());
  if (typeof folder !== "string") {
    if (existsSync(path)) return undefined;
    throw new UsageError(`the package ${name} is not installed; download it with \`bendts add ${name}\``);
  }
  const part = join(folder, ...inside);
  if (!existsSync(part)) throw new UsageError(`the package ${name} has no ${inside.join("/")}`);
  return entriesOf(workspace, [part]).map((file) => `${name}/${relative(folder, file)}`);
}

async function warnOfErrors(entries: readonly Entry[]): Promise<void> {
  const faulty = entries.filter(({ program }) => program.verdict === "error");
  const diagnostics = eachOnce(await Promise.all(faulty.map(({ program }) => diagnosticsOf(program))));
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  if (errors.length === 0) return;
  const [{ span, message }] = errors;
  const { source, start } = span;
  const inStub = entries.some(({ program, isStub }) => isStub && program.entry.source === source);
  const place = inStub ? source.text.trim() : `${displayPath(source.path)}:${source.position(start).line}`;
  printError(`warning: the program has ${plural(errors.length, "error")}, so definitions may be failing or missing`);
  printError(harmlessLines(`  ${place}: ${message}${errors.length > 1 ? "\n  `bendts check` lists them all" : ""}`));
}

export function placeOf(passage: Passage): { file: string; line: number; endLine: number } {
  return { file: displayPath(passage.file.module.path), ...linesOf(passage) };
}

export function referenceTo(definition: Definition): { name: string; file: string; line: number } {
  const { file, line } = placeOf(definition);
  return { name: definition.name, file, line };
}

/** Prints other people's text, whose control characters a terminal would obey. */
export function printHarmlessly(text: string): void {
  print(harmlessLines(text));
}

function harmlessLines(text: string): string {
  return text.split("\n").map(harmless).join("\n");
}
