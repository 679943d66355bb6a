// `bendts build`

import { basename, dirname, join, resolve } from "pathe";
import { stemOf } from "../emit/paths.js";
import { CompileError } from "../ir/compile.js";
import { WriteError } from "../node/write-file.js";
import type { Host } from "../program/host.js";
import { canBeBuilt, type Program } from "../program/program.js";
import type { Workspace } from "../program/workspace.js";
import { eachOnce } from "../report/each-once.js";
import { displayPath } from "../report/paths.js";
import { writeOutput } from "./output-folder.js";
import { entriesOf } from "./paths.js";
import { type BudgetOption, checkEntry, commandWorkspace, diagnosticsOf, printDiagnostics } from "./programs.js";
import { FAILURE, print, printError, SUCCESS, UsageError } from "./terminal.js";
import { uninterrupted } from "./uninterrupted.js";

export type BuildOptions = BudgetOption & Readonly<{ out: string; js?: boolean; watch?: boolean; kernels: boolean }>;

export async function build(paths: string[], options: BuildOptions): Promise<number> {
  const workspace = commandWorkspace(options);
  const round = (): Promise<number> => buildOnce(workspace, paths, options);
  if (!options.watch) return round();
  return (await import("./watch.js")).watch(workspace, paths, round);
}

/** The real path that a folder has, or will have once it is made. */
function realFolder(host: Host, path: string): string {
  return host.realPath(path) ?? join(realFolder(host, dirname(path)), basename(path));
}

function checkEntries(workspace: Workspace, paths: readonly string[]): Program[] {
  const byStem = new Map<string, Program>();
  for (const file of entriesOf(workspace, paths)) {
    const program = checkEntry(workspace, file);
    const stem = stemOf(program.entry.path);
    const other = byStem.get(stem.toLowerCase())?.entry.path ?? program.entry.path;
    if (other !== program.entry.path) {
      throw new UsageError(`${displayPath(other)} and ${file} would both be written as ${stem}; rename one of them`);
    }
    byStem.set(stem.toLowerCase(), program);
  }
  return [...byStem.values()];
}

async function buildOnce(workspace: Workspace, paths: readonly string[], options: BuildOptions): Promise<number> {
  const programs = checkEntries(workspace, paths);
  // For an `unsafe` verdict, these say what is taken on trust.
  const diagnostics = eachOnce(await Promise.all(programs.map(diagnosticsOf)));
  if (!programs.every(canBeBuilt)) {
    await printDiagnostics(diagnostics);
    return FAILURE;
  }
  const { buildPrograms } = await import("../emit/build.js");
  const host = workspace.files.scriptHost;
  const { out, js, kernels } = options;
  try {
    const { files, warnings } = buildPrograms(programs, { host, folder: realFolder(host, resolve(out)), js, kernels });
    await printDiagnostics([...diagnostics, ...warnings]);
    await uninterrupted(() => writeOutput(resolve(out), files));
  } catch (error) {
    if (error instanceof CompileError) await printDiagnostics([error.diagnostic]);
    else if (error instanceof WriteError) printError(`error: ${error.message}`);
    else throw error;
    return FAILURE;
  }
  for (const { entry, verdict } of programs) {
    const module = join(out, `${stemOf(entry.path)}.${js ? "js" : "ts"}`);
    print(`${displayPath(entry.path)}: ${verdict}, built as ${module}`);
  }
  return SUCCESS;
}
