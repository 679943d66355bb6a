// The job of the bundler plugins. It is no part of the library's interface.

import { resolve } from "pathe";
import type { Host } from "../program/host.js";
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
  const inputs = new Set(workspace.files.requested);
  const result = (more: readonly Diagnostic[], output?: BundleResult["output"]): BundleResult => ({
    output,
    messages: [...found, ...more].map(messageOf),
    inputs: [...inputs].filter((path) => !path.startsWith(`${workspace.host.stdlib}/`)),
  });
  if (program.verdict !== "ok" && program.verdict !== "unsafe") return result([]);

  // Foreign scripts are inputs too, and only the back end reads them.
  const host: Host = Object.assign(Object.create(workspace.host), {
    read: (path: string) => inputs.add(path) && workspace.host.read(path),
  });
  const { bundleProgram, CompileError } = await import("./back-end.js");
  try {
    const { warnings, ...output } = bundleProgram(program, host, { kernels });
    return result(warnings, output);
  } catch (error) {
    if (!(error instanceof CompileError)) throw error;
    return result([error.diagnostic]);
  }
}
