// What the text says of a declaration or a constructor: where it is, its comment and its signature.

import type { Constructor, Declaration, Global } from "../core/declarations.js";
import type { NameTarget } from "../lower/listener.js";
import type { Module, Program } from "../program/program.js";
import { type Span, spanText } from "../source/source.js";
import { tokenize } from "../syntax/lexer.js";
import * as T from "../syntax/tokens.js";
import { nesting } from "./tokens.js";

export type Declared = Declaration | Constructor;

export type DeclaredKind = Declaration["kind"] | "constructor";

export function kindOf(declared: Declared): DeclaredKind {
  return "kind" in declared ? declared.kind : "constructor";
}

/** What a global or a constructor's name stands for. For a filled law, that is the law. */
export function declarationOf({ book }: Program, target: NameTarget): Global | Constructor | undefined {
  if (target.kind === "global") return book.global(target.name);
  return target.kind === "constructor" ? book.constructorNamed(target.name) : undefined;
}

export function moduleHolding({ modules }: Program, { span, inBase }: Declared): Module {
  return modules.find((module) => module.path === span.source.path && module.inBase === inBase) as Module;
}

/** The comment lines right above it, without their `#`. Empty if there are none. */
export function commentOf({ span: { source, start } }: Declared): string {
  const { line, column } = source.position(start);
  if (source.lineText(line).search(/\S/) !== column - 1) return "";
  const lines: string[] = [];
  for (let above = line - 1; above >= 1; above--) {
    const comment = /^\s*#+ ?(.*)$/s.exec(source.lineText(above));
    if (comment === null) break;
    lines.push(comment[1].trimEnd());
  }
  return lines.reverse().join("\n").trim();
}

/** A def or a fill up to the colon before its body. All of a law, a datatype or a constructor. */
export function signatureSpan(declared: Declared): Span {
  const { span, nameSpan } = declared;
  if (!("body" in declared)) return span;
  const { source } = span;
  // A result type may hold colons of its own, as in `@x: A -> B`, and then the core type says where it ends.
  const typeEnd = declared.kind === "def" ? declared.type.span.end : nameSpan.end;
  let depth = 0;
  let end = nameSpan.end;
  for (const token of tokenize(source.text, nameSpan.end, span.end)) {
    if (depth === 0 && token.tokenType === T.Colon && token.startOffset >= typeEnd) break;
    depth += nesting(token);
    end = T.endOf(token);
  }
  return source.span(span.start, end);
}

/** The text of `signatureSpan`, with LF between its lines. */
export function signatureOf(declared: Declared): string {
  return spanText(signatureSpan(declared)).replaceAll("\r\n", "\n");
}
