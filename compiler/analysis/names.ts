// The written names of a file that may be half typed. Where an error stopped the lowering, they are guessed from the
// tokens.

import { type Name, root } from "../core/names.js";
import type { Table } from "../lower/globals.js";
import type { Module } from "../program/program.js";
import { type Span, spanText } from "../source/source.js";
import { parseHeader } from "../syntax/header.js";
import { declarationTokens } from "../syntax/lexer.js";
import * as T from "../syntax/tokens.js";
import { declarationOf } from "./declared.js";
import { holds } from "./edits.js";
import { type NameOccurrence, type NameTarget, occurrencesOf } from "./occurrences.js";
import type { CheckedFile } from "./project.js";

export type WrittenName = NameOccurrence & Readonly<{ guessed?: true }>;

const known = new WeakMap<Module, readonly WrittenName[]>();

/** In the order of the text. */
export function writtenNames(file: CheckedFile): readonly WrittenName[] {
  const { program, module } = file;
  let names = known.get(module);
  if (names === undefined) {
    const heard = joiningWrites(occurrencesOf(program, module).filter(({ implicit }) => !implicit));
    names = program.verdict === "error" ? withGuesses(file, heard) : heard;
    known.set(module, names);
  }
  return names;
}

/** The name that `offset` lies in, or at the end of. */
export function nameAt(file: CheckedFile, offset: number): WrittenName | undefined {
  const found = writtenNames(file).findLast(({ span }) => span.start <= offset);
  return found !== undefined && offset <= found.span.end ? found : undefined;
}

/** The def that the operator at `offset` stands for. */
export function operatorAt({ program, module }: CheckedFile, offset: number): NameOccurrence | undefined {
  return occurrencesOf(program, module).find(
    ({ span, implicit }) => implicit && holds(span, offset) && /^[^\w\s]+$/.test(spanText(span)),
  );
}

/** What `text` stands for in a file, once all of the program is declared (`name.global`). */
export function resolveText({ program, module }: CheckedFile, kind: Table, text: string): Name {
  const [first, ...rest] = text.split(".");
  const imported = rest.length > 0 ? module.aliases.get(first) : undefined;
  const candidate = imported?.name(rest.join(".")) ?? module.namespace.name(text);
  return [candidate, root.name(text)].find((name) => declarationOf(program, { kind, name })) ?? candidate;
}

/** `a[i] <- v` both uses `a` and binds it again (`layout.write`). To a reader that is one variable. */
function joiningWrites(names: readonly NameOccurrence[]): NameOccurrence[] {
  const originals = new Map<number, NameTarget>();
  const joined: NameOccurrence[] = [];
  for (const name of names) {
    const last = joined.at(-1);
    const target = (name.target.kind === "local" && originals.get(name.target.binder.start)) || name.target;
    if (last?.span.start === name.span.start && target.kind === "local") originals.set(name.span.start, last.target);
    else joined.push(target === name.target ? name : { ...name, target });
  }
  return joined;
}

function withGuesses(file: CheckedFile, heard: readonly NameOccurrence[]): WrittenName[] {
  const { source } = file.module;
  const byStart = new Map(heard.map((name) => [name.span.start, name]));
  const names: WrittenName[] = [...heard];
  for (const tokens of declarationTokens(source.text, parseHeader(source).end)) {
    const locals = new Map<string, Span>();
    for (const [index, token] of tokens.entries()) {
      const isName = token.tokenType === T.Name || token.tokenType === T.ConstructorName;
      const before = tokens[index - 1]?.tokenType;
      if (!isName || token.image === "_" || before === T.Question || (before === T.At && index === 1)) continue;
      const resolved = byStart.get(token.startOffset);
      const found = resolved ? [resolved] : guess(file, token, tokens[index + 1], locals);
      if (resolved === undefined) names.push(...found);
      const { target } = found[0];
      if (target.kind === "local") locals.set(target.name, target.binder);
    }
  }
  return names.sort((a, b) => a.span.start - b.span.start);
}

/** A plain word that stands for nothing yet is taken to be a binder. */
function guess(file: CheckedFile, token: T.Token, next: T.Token, locals: ReadonlyMap<string, Span>): WrittenName[] {
  const { source } = file.module;
  const { image: text, startOffset: start } = token;
  const end = T.endOf(token);
  const guessed = (from: number, to: number, target: NameTarget, declares = false): WrittenName => {
    return {
      span: source.span(from, to),
      role: declares ? "declares" : "refers",
      target,
      implicit: false,
      guessed: true,
    };
  };
  const kind = token.tokenType === T.ConstructorName ? "constructor" : "global";
  const name = resolveText(file, kind, text);
  const isWord = kind === "global" && !text.includes(".") && next.tokenType !== T.OpenParen;
  const binder = kind === "global" ? locals.get(text) : undefined;
  if (binder !== undefined || (isWord && declarationOf(file.program, { kind, name }) === undefined)) {
    return [guessed(start, end, { kind: "local", name: text, binder: binder ?? source.span(start, end) }, !binder)];
  }
  const own = guessed(end - name.text.length, end, { kind, name });
  if (name.text === text) return [own];
  const alias = text.slice(0, text.indexOf("."));
  return [guessed(start, start + alias.length, { kind: "alias", alias, namespace: name.namespace }), own];
}
