// `bendts check`

import { resolve } from "pathe";
import { TuningHost } from "../node/engine.js";
import type { Verdict } from "../program/program.js";
import type { Workspace } from "../program/workspace.js";
import { eachOnce } from "../report/each-once.js";
import { checkReport } from "../report/json.js";
import { displayPath } from "../report/paths.js";
import { plural } from "../report/wording.js";
import type { Diagnostic } from "../source/diagnostic.js";
import { entriesOf } from "./paths.js";
import { type BudgetOption, commandWorkspace, diagnosticsOf, printDiagnostics, whyUnreadable } from "./programs.js";
import { FAILURE, print, printError, SUCCESS, WRONG_CALL } from "./terminal.js";

export type CheckOptions = BudgetOption & Readonly<{ json?: boolean; watch?: boolean }>;

type Result = Readonly<{
  file: string;
  verdict: Verdict;
  diagnostics: readonly Diagnostic[];
  unreadable: string | undefined;
}>;

export async function check(paths: string[], options: CheckOptions): Promise<number> {
  const workspace = commandWorkspace(options, options.watch ? undefined : new TuningHost());
  const round = (): Promise<number> => checkOnce(workspace, paths, options);
  // Left to itself, Node would first finish collecting garbage and optimising code.
  if (!options.watch) process.exit(await round());
  return (await import("./watch.js")).watch(workspace, paths, round);
}

async function checkOnce(workspace: Workspace, paths: readonly string[], { json }: CheckOptions): Promise<number> {
  const results: Result[] = [];
  for (const file of entriesOf(workspace, paths)) {
    const program = workspace.check(resolve(file));
    const diagnostics = await diagnosticsOf(program);
    results.push({ file, verdict: program.verdict, diagnostics, unreadable: whyUnreadable(program, file) });
  }
  for (const { unreadable } of results) if (unreadable !== undefined) printError(`error: ${unreadable}`);
  if (json) print(JSON.stringify(checkReport(results, displayPath)));
  else await printResults(results.filter(({ unreadable }) => unreadable === undefined));

  if (results.some(({ unreadable }) => unreadable !== undefined)) return WRONG_CALL;
  return results.every(({ verdict }) => verdict === "ok") ? SUCCESS : FAILURE;
}

async function printResults(results: readonly Result[]): Promise<void> {
  await printDiagnostics(eachOnce(results.map(({ diagnostics }) => diagnostics)));
  if (results.length > 0) print(results.map((result) => `${result.file}: ${summary(result)}`).join("\n"));
}

function summary({ verdict, diagnostics }: Result): string {
  return verdict === "error"
    ? plural(diagnostics.filter(({ severity }) => severity === "error").length, "error")
    : verdict;
}
