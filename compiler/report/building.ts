// What can stop a program that checks from being built or run, and what a build warns of.

import type { Def, Law } from "../core/declarations.js";
import type { Diagnostic } from "../source/diagnostic.js";
import type { Source, Span } from "../source/source.js";
import { quoted } from "./wording.js";

function unrunnable(message: string, span: Span, hint: string): Diagnostic {
  return { severity: "error", code: "unrunnable-main", message, span, hint };
}

export function noMain(source: Source): Diagnostic {
  const hint = "add one, such as `def main() -> U32:`, or use `bendts check` for a file that only proves";
  return unrunnable("there is no `main` to run", source.span(0, 0), hint);
}

export function foreignMain({ nameSpan }: Def | Law): Diagnostic {
  return unrunnable("`main` is foreign", nameSpan, "call it from a `main` that is written in Bend");
}

export function mainWithParameters({ nameSpan }: Def | Law): Diagnostic {
  return unrunnable("`main` takes parameters", nameSpan, "read the command line with `IO.args`");
}

/** `part` is what has no text, as in "a function". */
export function unprintableMain({ nameSpan }: Def | Law, part: string): Diagnostic {
  const message = `the value of \`main\` cannot be printed, as it holds ${part}`;
  return unrunnable(message, nameSpan, "return data, or an `IO` action that prints");
}

export function badScript(message: string, span: Span, hint?: string): Diagnostic {
  return { severity: "error", code: "foreign-script", message, span, hint };
}

export function noScript({ name }: Def | Law, span: Span): Diagnostic {
  const hint = 'add a line such as `import "./effect.js"` to its body';
  return badScript(`${quoted(name.text)} has no JavaScript to run`, span, hint);
}

export function unknownIdentity(written: string, span: Span): Diagnostic {
  return badScript(`this script has ${quoted(written)}, but no def or constructor has that name`, span);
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
