// Diagnostics in the form of `check --json`. Users' tools read it: add to it, but never change what is there.

import type { Diagnostic, Severity } from "../source/diagnostic.js";
import type { Span } from "../source/source.js";

/** Lines and columns count from 1, and the end is exclusive. */
export type JsonPlace = { file: string; line: number; column: number; endLine: number; endColumn: number };

export type JsonDiagnostic = JsonPlace & {
  severity: Severity;
  code: string;
  message: string;
  related: (JsonPlace & { message: string })[];
  hint?: string;
  /** Replacements that carry out the hint. They do not overlap. */
  fix?: (JsonPlace & { text: string })[];
};

export type Result<Item> = Readonly<{ file: string; verdict: string; diagnostics: readonly Item[] }>;

type DisplayPath = (path: string) => string;

export function checkReport(
  results: readonly Result<Diagnostic>[],
  displayPath?: DisplayPath,
): { version: 1; results: Result<JsonDiagnostic>[] } {
  return {
    version: 1,
    results: results.map(({ file, verdict, diagnostics }) => ({
      file,
      verdict,
      diagnostics: diagnostics.map((diagnostic) => diagnosticJson(diagnostic, displayPath)),
    })),
  };
}

export function diagnosticJson(diagnostic: Diagnostic, displayPath: DisplayPath = (path) => path): JsonDiagnostic {
  const { severity, code, message, span, related = [], hint, fix } = diagnostic;
  const place = ({ source, start, end }: Span): JsonPlace => {
    const last = source.position(end);
    return { file: displayPath(source.path), ...source.position(start), endLine: last.line, endColumn: last.column };
  };
  return {
    severity,
    code,
    message,
    ...place(span),
    related: related.map((label) => ({ message: label.message, ...place(label.span) })),
    ...(hint !== undefined && { hint }),
    ...(fix !== undefined && { fix: fix.map((edit) => ({ text: edit.text, ...place(edit.span) })) }),
  };
}
