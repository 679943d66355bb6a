// How a term begins and ends, which decides what may stand next to it without being read as part of it.

import type { Body, Statement, Term } from "../syntax/tree.js";

/** The atom that `node` starts with. A `match` or a `-x` has none. */
function firstAtom(node: Body | Statement): Term | undefined {
  switch (node.kind) {
    case "match":
      return undefined;
    case "block":
      return firstAtom(node.statements[0]);
    case "let":
      return node.erased ? undefined : firstAtom(node.lefts[0]);
    case "write":
    case "index":
      return firstAtom(node.array);
    case "call":
      return firstAtom(node.callee);
    case "typeApplication":
      return firstAtom(node.head);
    case "operation":
      return firstAtom(node.left);
    case "lambda":
      return firstAtom(node.binder);
    default:
      return node;
  }
}

const wordKinds = new Set(["name", "constructor", "Type", "Data", "Quant", "Kind", "do"]);

/** Whether `node` would continue the term above it, as the operator `&` or `+` (`layout.continue`). */
export function continuesLine(node: Body | Statement): boolean {
  const atom = firstAtom(node);
  if (atom?.kind === "plus") return !wordKinds.has(firstAtom(atom.term)?.kind ?? "");
  return atom?.kind === "grade" || atom?.kind === "exists";
}

/** Whether `term` would be a call or an index of a term before it on its line (`layout.suffix`). */
export function startsWithBracket(term: Term): boolean {
  const kind = firstAtom(term)?.kind;
  return kind === "group" || kind === "list" || kind === "array";
}

export function startsWithPlus(term: Term): boolean {
  return firstAtom(term)?.kind === "plus";
}

/** The body that `term` ends in, if it does. A name or a `;` after one would be read as part of it. */
export function lastBody(term: Term): Body | undefined {
  switch (term.kind) {
    case "lambda":
    case "rewrite":
      return term.body;
    case "do":
      return lastBody(term.result.value);
    case "operation":
      return lastBody(term.right);
    case "forall":
    case "exists":
      return lastBody(term.body);
    case "successor":
    case "plus":
      return lastBody(term.term);
    case "index":
      return term.value && lastBody(term.value);
    default:
      return undefined;
  }
}

/** Whether a `;` after `term` would turn its last words into a write statement (`layout.write`). */
export function endsInWrite(term: Term): boolean {
  const body = lastBody(term);
  if (body === undefined || body.kind === "block" || body.kind === "match") return false;
  return (body.kind === "index" && body.value !== undefined) || endsInWrite(body);
}
