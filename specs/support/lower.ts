// Lowers a file by itself, with no checker, against a few declarations that stand in for Base.

import { Book } from "../../compiler/core/book.js";
import { root } from "../../compiler/core/names.js";
import { lowerModule, type NameListener } from "../../compiler/lower/module.js";
import { Source } from "../../compiler/source/source.js";
import { parseHeader } from "../../compiler/syntax/header.js";

const PRELUDE = `
type Nat is Data: Zero{} Succ{pred: Nat}
type Bool is Data: False{} True{}
type List<q, -A: Kind(q)> is Kind(q): Nil{} Con{head: A, tail: List<q, A>}
type Both<-A: Type, -B: Type> is Type: Tuple{first: A, second: B}
def twice(~f: Nat -> Nat, n: Nat) -> Nat: f(f(n))
`;

export function lower(text: string, listener?: NameListener) {
  const scope = { namespace: root, aliases: new Map(), book: new Book(), inBase: false };
  const prelude = new Source("prelude.bend", PRELUDE);
  lowerModule(prelude, parseHeader(prelude), scope);
  const source = new Source("main.bend", text);
  return lowerModule(source, parseHeader(source), { ...scope, listener });
}

export function problemCodes(text: string): string[] {
  return lower(text).problems.map(({ code }) => code);
}

/** The tree of the last def in `text`. */
export function treeOf(text: string) {
  const { declarations, problems } = lower(text);
  const last = declarations.at(-1);
  if (problems.length > 0 || last === undefined || !("body" in last) || last.body.tree === undefined) {
    throw new Error(`${text} does not lower: ${problems.map(({ code }) => code)}`);
  }
  return last.body.tree;
}

/** Core terms and declarations as text that holds every fact but their places. */
export function withoutPlaces(value: unknown): string {
  return JSON.stringify(value, (key, part) => (/span$/i.test(key) || key === "namespace" ? undefined : part));
}
