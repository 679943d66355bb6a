// What the library's functions do, wherever they run. Everything that goes in or out is plain data.

import { resolve } from "pathe";
import { canBeBuilt } from "../program/program.js";
import type { Workspace } from "../program/workspace.js";
import { diagnose } from "../report/describe.js";
import { eachOnce } from "../report/each-once.js";
import { diagnosticJson } from "../report/json.js";
import { displayPath } from "../report/paths.js";
import { renderDiagnostics } from "../report/terminal.js";
import type { Diagnostic } from "../source/diagnostic.js";
import type { BuildOptions, BuildResult, CheckOptions, CheckResult, Reported } from "./api.js";

/** Gives a workspace that sees `sources`, which are by absolute path. */
export type Open = (sources: Readonly<Record<string, string>>, budget: number) => Workspace;

export async function check(open: Open, entry: string, options: CheckOptions): Promise<CheckResult> {
  const program = opened(open, options).check(entryPath(entry));
  return { verdict: program.verdict, ...reported(diagnose(program)) };
}

export async function build(
  open: Open,
  entry: string | readonly string[],
  options: BuildOptions,
): Promise<BuildResult> {
  // The back end brings ts-morph, which a program that only checks should not have to load.
  const { buildPrograms, CompileError, stemOf } = await import("./back-end.js");
  const workspace = opened(open, options);
  const paths = new Set([entry].flat().map(entryPath));
  const programs = [...paths].map((path) => workspace.check(path));
  if (new Set(programs.map(({ entry }) => stemOf(entry.path).toLowerCase())).size < programs.length) {
    throw new RangeError("two entry files have the same name, so they would be written to the same module");
  }
  const found = eachOnce(programs.map(diagnose));
  if (!programs.every(canBeBuilt)) return { ok: false, files: {}, ...reported(found) };

  const { outDir = "out", js, kernels = true } = options;
  try {
    const { files, warnings } = buildPrograms(programs, { host: workspace.host, folder: resolve(outDir), js, kernels });
    const texts = Object.fromEntries(files.map(({ path, text }) => [path, text]));
    return { ok: true, files: texts, ...reported([...found, ...warnings]) };
  } catch (error) {
    if (!(error instanceof CompileError)) throw error;
    return { ok: false, files: {}, ...reported([...found, error.diagnostic]) };
  }
}

function entryPath(entry: string): string {
  if (typeof entry !== "string") throw new TypeError("an entry must be a string: the path of one file");
  return resolve(entry);
}

function opened(open: Open, { sources = {}, budget = 1 }: CheckOptions): Workspace {
  if (!(budget > 0 && Number.isFinite(budget))) throw new RangeError(`budget must be a positive number, not ${budget}`);
  const texts = Object.entries(sources).map(([path, text]) => {
    if (typeof text !== "string") throw new TypeError(`the source of ${path} must be a string`);
    return [resolve(path), text];
  });
  return open(Object.fromEntries(texts), budget);
}

function reported(diagnostics: readonly Diagnostic[]): Reported {
  return {
    diagnostics: diagnostics.map((diagnostic) => diagnosticJson(diagnostic, displayPath)),
    report: renderDiagnostics(diagnostics, { displayPath }),
  };
}
