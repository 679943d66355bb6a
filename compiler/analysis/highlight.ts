// What each piece of a module's text is, for colouring it and for linking its names.

import type { TokenType } from "chevrotain";
import type { Quantity } from "../core/terms.js";
import type { Module, Program } from "../program/program.js";
import type { Source } from "../source/source.js";
import { parseHeader } from "../syntax/header.js";
import { tokenize } from "../syntax/lexer.js";
import * as T from "../syntax/tokens.js";
import { declarationOf } from "./declared.js";
import { writtenNames } from "./names.js";
import type { NameOccurrence } from "./occurrences.js";
import { noteQuantities } from "./quantities.js";

export type TokenClass =
  | "keyword"
  | "comment"
  | "string"
  | "number"
  | "hole"
  | "alias"
  | "type"
  | "constructor"
  | "function"
  | "law"
  | "variable";

export type Highlight = Readonly<{
  start: number;
  end: number;
  class: TokenClass;
  occurrence?: NameOccurrence;
  /** Of a variable. */
  quantity?: Quantity;
}>;

const CLASSES = new Map<TokenType, TokenClass>([
  ...[...T.keywords.values()].map((type) => [type, "keyword"] as const),
  ...[T.Type, T.Data, T.Kind, T.Quant].map((type) => [type, "type"] as const),
  ...[T.F32, T.Nat, T.NatPlus, T.U32, T.Grade].map((type) => [type, "number"] as const),
  [T.Text, "string"],
  [T.Char, "string"],
]);

const GLOBAL_CLASSES = { datatype: "type", def: "function", law: "law" } as const;

/** In order, and never overlapping. Punctuation, operators and names that stand for nothing are left out. */
export function highlightsOf(program: Program, module: Module): Highlight[] {
  const all = [...lexicalHighlights(module.source), ...nameHighlights(program, module)];
  all.sort((a, b) => a.start - b.start);
  return all.filter(({ start }, index) => index === 0 || all[index - 1].end <= start);
}

function nameHighlights(program: Program, module: Module): Highlight[] {
  const quantities = new Map<number, Quantity>();
  for (const declaration of module.declarations) noteQuantities(program.book, declaration, quantities);
  const names = writtenNames({ program, module });
  for (const { span, target } of names) {
    const quantity = quantities.get(span.start);
    if (target.kind === "local" && quantity !== undefined) quantities.set(target.binder.start, quantity);
  }
  return names.flatMap((occurrence): Highlight | [] => {
    const { target, span } = occurrence;
    const piece = { start: span.start, end: span.end, occurrence };
    if (target.kind === "alias") return { ...piece, class: "alias" };
    if (target.kind === "local") {
      const { start } = target.binder;
      const marked = module.source.text[start - 1] === "+" ? "reusable" : "affine";
      return { ...piece, class: "variable", quantity: quantities.get(start) ?? marked };
    }
    const declared = declarationOf(program, target);
    if (declared === undefined) return [];
    return { ...piece, class: "kind" in declared ? GLOBAL_CLASSES[declared.kind] : "constructor" };
  });
}

function lexicalHighlights(source: Source): Highlight[] {
  const { text } = source;
  const header = parseHeader(source);
  const found: Highlight[] = [];
  let done = 0;
  const add = (start: number, end: number, kind: TokenClass | undefined): void => {
    // The lexer skips comments, so they are what lies between its tokens.
    for (const { index, 0: comment } of text.slice(done, start).matchAll(/#[^\r\n]*/g)) {
      found.push({ start: done + index, end: done + index + comment.length, class: "comment" });
    }
    if (kind !== undefined) found.push({ start, end, class: kind });
    done = end;
  };

  for (const line of header.imports) {
    add(line.span.start, line.span.start + "import".length, "keyword");
    if (line.kind === "base") continue;
    add(line.pathSpan.start, line.pathSpan.end, "string");
    const as = text.indexOf("as", done);
    add(as, as + "as".length, "keyword");
  }
  const tokens = tokenize(text, header.end, text.length);
  for (let index = 0; index < tokens.length; index++) {
    const { tokenType, startOffset } = tokens[index];
    const next = tokens[index + 1];
    const isHole = tokenType === T.Question && next?.tokenType === T.Name;
    const isUnsafe = tokenType === T.At && next?.image === "unsafe" && tokens[index + 2]?.tokenType === T.Def;
    if (isHole || isUnsafe) add(startOffset, T.endOf(tokens[++index]), isHole ? "hole" : "keyword");
    else add(startOffset, T.endOf(tokens[index]), CLASSES.get(tokenType));
  }
  add(text.length, text.length, undefined);
  return found;
}
