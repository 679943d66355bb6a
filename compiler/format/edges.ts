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

/** The part of `node` that ends where it does, if there is one. */
function lastPart(node: Body): Body | undefined {
  switch (node.kind) {
    case "block":
      return node.result;
    case "match":
      return node.cases.at(-1)?.body;
    case "lambda":
    case "rewrite":
    case "forall":
    case "exists":
      return node.body;
    case "do":
      return node.result.value;
    case "operation":
      return node.right;
    case "successor":
    case "plus":
      return node.term;
    case "index":
      return node.value;
    default:
      return undefined;
  }
}

export function endsIn(node: Body, test: (part: Body) => boolean): boolean {
  for (let part: Body | undefined = node; part !== undefined; part = lastPart(part)) if (test(part)) return true;
  return false;
}

/** Whether a name after `term`, on its line, would be read as a further left side (`layout.let-line`). */
export function endsInBody(term: Term): boolean {
  return endsIn(term, ({ kind }) => kind === "lambda" || kind === "rewrite");
}

/** Whether a token after `term` must stay out of the column of its statements (`do.step`). */
export function endsInDo(term: Term): boolean {
  return endsIn(term, ({ kind }) => kind === "do");
}

/** Whether a `;` after `term` might turn its last words into a write statement (`layout.write`). */
export function endsInWrite(term: Term): boolean {
  return endsInBody(term) && endsIn(term, (part) => part.kind === "index" && part.value !== undefined);
}

/** Whether a comma after `node` would turn its comparison into type arguments (`op.less`). */
export function endsInLess(node: Body): boolean {
  return endsIn(node, (part) => part.kind === "operation" && part.operator.spelling === "<");
}
