// The job of the bundler plugins. It is no part of the library's interface.

import { resolve } from "pathe";
import { canBeBuilt } from "../program/program.js";
import type { Workspace } from "../program/workspace.js";
import { harmless } from "../report/columns.js";
import { diagnose } from "../report/describe.js";
import { displayPath } from "../report/paths.js";
import { renderDiagnostic } from "../report/terminal.js";
import type { Diagnostic, Severity } from "../source/diagnostic.js";
import type { Span } from "../source/source.js";

/** `column` counts UTF-16 units from 0. `marked` is the part of the span that lies on its first line. */
export type Place = Readonly<{ file: string; line: number; column: number; lineText: string; marked: string }>;

export type Message = Readonly<{
  severity: Severity;
  place: Place;
  /** As the terminal shows it, with the source lines. */
  report: string;
  /** The same in parts, for a bundler that draws the source lines itself. */
  headline: string;
  notes: readonly Readonly<{ text: string; place?: Place }>[];
}>;

export type BundleResult = Readonly<{
  /** Absent if the program cannot be built. */
  output?: Readonly<{ code: string; map: string; declarations: string }>;
  messages: readonly Message[];
  /** Every file that was looked for, found or not. */
  inputs: readonly string[];
}>;

function placeOf({ source, start, end }: Span): Place {
  const { line, column } = source.position(start);
  const lineText = source.lineText(line);
  const marked = lineText.slice(column - 1).slice(0, end - start);
  return { file: source.path, line, column: column - 1, lineText, marked };
}

function messageOf(diagnostic: Diagnostic): Message {
  const { severity, code, message, span, label, related = [], hint } = diagnostic;
  const [headline, ...details] = message.split("\n");
  const note = (text: string | undefined) => (text ? [{ text: text.split("\n").map(harmless).join("\n") }] : []);
  return {
    severity,
    place: placeOf(span),
    report: renderDiagnostic(diagnostic, { displayPath }),
    headline: `${severity}[${code}]: ${harmless(headline)}`,
    notes: [
      ...note(label),
      ...related.map((other) => ({ text: harmless(other.message), place: placeOf(other.span) })),
      ...note(details.join("\n")),
      ...note(hint && `hint: ${hint}`),
    ],
  };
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
  if (!canBeBuilt(program)) return result([]);

  const { bundleProgram, CompileError } = await import("./back-end.js");
  try {
    const { warnings, ...output } = bundleProgram(program, files.scriptHost, { kernels });
    return result(warnings, output);
  } catch (error) {
    if (!(error instanceof CompileError)) throw error;
    return result([error.diagnostic]);
  }
}
