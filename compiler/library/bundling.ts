// The job of the bundler plugins. It is no part of the library's interface.

import { resolve } from "pathe";
import type { Workspace } from "../program/workspace.js";
import { diagnose } from "../report/describe.js";
import { displayPath } from "../report/paths.js";
import { renderDiagnostics } from "../report/terminal.js";
import type { Diagnostic, Severity } from "../source/diagnostic.js";

/** `text` is as the terminal shows it. Columns count from 0, as bundlers have them. */
export type Message = Readonly<{ severity: Severity; text: string; file: string; line: number; column: number }>;

export type BundleResult = Readonly<{
  /** Absent if the program cannot be built. */
  output?: Readonly<{ code: string; map: string; declarations: string }>;
  messages: readonly Message[];
  /** Every file that was looked for, found or not. */
  inputs: readonly string[];
}>;

function messageOf(diagnostic: Diagnostic): Message {
  const { source, start } = diagnostic.span;
  const { line, column } = source.position(start);
  const text = renderDiagnostics([diagnostic], { displayPath });
  return { severity: diagnostic.severity, text, file: source.path, line, column: column - 1 };
}

export async function bundle(workspace: Workspace, entry: string, kernels: boolean): Promise<BundleResult> {
  const program = workspace.check(resolve(entry));
  const found = diagnose(program);
  const { files, host } = workspace;
  const result = (more: readonly Diagnostic[], output?: BundleResult["output"]): BundleResult => ({
    output,
    messages: [...found, ...more].map(messageOf),
    inputs: [...files.requested].filter((path) => !path.startsWith(`${host.stdlib}/`)),
  });
  if (program.verdict !== "ok" && program.verdict !== "unsafe") return result([]);

  const { bundleProgram, CompileError } = await import("./back-end.js");
  try {
    const { warnings, ...output } = bundleProgram(program, files.scriptHost, { kernels });
    return result(warnings, output);
  } catch (error) {
    if (!(error instanceof CompileError)) throw error;
    return result([error.diagnostic]);
  }
}
