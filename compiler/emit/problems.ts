// What can stop a program that checks from being built or run, and what a build warns of.

import type { Def, Law } from "../core/declarations.js";
import { CompileError } from "../ir/compile.js";
import { quoted } from "../report/wording.js";
import type { Diagnostic } from "../source/diagnostic.js";
import type { Span } from "../source/source.js";

export function refuse(code: string, message: string, span: Span, hint?: string): never {
  throw new CompileError({ severity: "error", code, message, span, hint });
}

export function unknownShape({ name, nameSpan }: Def | Law): Diagnostic {
  return {
    severity: "warning",
    code: "unknown-shape",
    message: `${quoted(name.text)} returns a tensor whose shape its arguments do not give, so it will be \`[length]\``,
    span: nameSpan,
    hint: "take each size as a parameter without `-`, or as a dimension of a tensor argument",
  };
}
