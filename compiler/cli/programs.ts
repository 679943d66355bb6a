// What every command that checks a program shares: the workspace, the entry file, and showing what is wrong.

import { resolve } from "pathe";
import { openWorkspace } from "../node/workspace.js";
import type { Host } from "../program/host.js";
import type { Program } from "../program/program.js";
import type { Workspace } from "../program/workspace.js";
import { cannotRead } from "../report/loading.js";
import { displayPath } from "../report/paths.js";
import type { Diagnostic } from "../source/diagnostic.js";
import { onLargeStack } from "./large-stack.js";
import { printError, UsageError, usesColour } from "./terminal.js";

export type BudgetOption = Readonly<{ budget?: number }>;

/** On the main thread it lets a stack overflow through, for the frame to run the command again. */
export function commandWorkspace({ budget }: BudgetOption = {}, host?: Host): Workspace {
  return openWorkspace({ host, budget, overflow: onLargeStack() ? "report" : "throw" });
}

/** Checks the file at a path from the command line. One that cannot be read is a wrong call. */
export function checkEntry(workspace: Workspace, path: string): Program {
  const program = workspace.check(resolve(path));
  const complaint = whyUnreadable(program, path);
  if (complaint !== undefined) throw new UsageError(complaint);
  return program;
}

/** A file past the limit on size is readable: it gets a verdict. */
export function whyUnreadable({ entry, findings }: Program, path: string): string | undefined {
  const problem = findings[0]?.problem;
  const isEntry = problem?.code === "unreadable-file" && problem.path === entry.path;
  return isEntry && problem.reason !== "too-large" ? cannotRead(path, problem.reason) : undefined;
}

/** The code that words problems is loaded only for a program that has some. */
export async function diagnosticsOf(program: Program): Promise<Diagnostic[]> {
  if (program.verdict === "ok" && program.findings.length === 0) return [];
  return (await import("../report/describe.js")).diagnose(program);
}

/** Writes them to standard error, each followed by a blank line. */
export async function printDiagnostics(diagnostics: readonly Diagnostic[]): Promise<void> {
  if (diagnostics.length === 0) return;
  const { renderDiagnostics } = await import("../report/terminal.js");
  printError(`${renderDiagnostics(diagnostics, { colour: usesColour(2), displayPath })}\n`);
}
