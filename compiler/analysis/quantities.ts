// The quantity of each binder of a declaration, read off its terms with no check. A parameter of a fill takes the
// law's, and a pattern's variable its field's (`check.lambda`, `check.field-quantity`).

import type { Book } from "../core/book.js";
import type { Declaration, Parameter } from "../core/declarations.js";
import type { Binder, Quantity, Term } from "../core/terms.js";
import { subterms } from "../core/traverse.js";

/** The parameters that a type spells out. */
export function parametersOf(type: Term | undefined): Parameter[] {
  const parameters: Parameter[] = [];
  for (let rest = type; rest?.kind === "functionType"; rest = rest.codomain) {
    parameters.push({ binder: rest.binder, type: rest.domain });
  }
  return parameters;
}

/** Notes each binder of `declaration` by its offset, and each matched variable by its offset in the `match`. */
export function noteQuantities(book: Book, declaration: Declaration, found: Map<number, Quantity>): void {
  const note = ({ name, span }: Binder, quantity: Quantity): void => {
    if (span.end - span.start === name.length) found.set(span.start, quantity);
  };
  /** Each term, with the quantities of the arguments that it is known to take. */
  const pending: [Term, readonly Quantity[]][] = [];
  if (declaration.kind === "datatype") {
    for (const { binder, type } of declaration.parameters.concat(...declaration.constructors.map((k) => k.fields))) {
      note(binder, binder.quantity);
      pending.push([type, []]);
    }
  } else {
    const claim = book.global(declaration.name);
    const taken = parametersOf(claim?.kind === "datatype" ? undefined : claim?.type).map((p) => p.binder.quantity);
    if (declaration.kind !== "fill") pending.push([declaration.type, []]);
    if (declaration.kind !== "law" && declaration.body.tree) pending.push([declaration.body.tree, taken]);
  }

  for (const [term, taken] of pending) {
    const [next = "affine", ...rest] = taken;
    if (term.kind === "lambda") {
      note(term.binder, next === "affine" ? term.binder.quantity : next);
      pending.push([term.body, rest]);
    } else if (term.kind === "matcher") {
      if (term.scrutinee !== undefined) note(term.scrutinee, next);
      const fields = book.constructorNamed(term.name)?.fields ?? [];
      const inherited = fields.map(({ binder: { quantity } }) =>
        quantity === "erased" || next === "affine" ? quantity : next,
      );
      pending.push([term.arm, [...inherited, ...rest]], [term.otherwise, taken]);
    } else {
      if (term.kind === "functionType") note(term.binder, term.binder.quantity);
      if (term.kind === "let") for (const binder of term.binders) note(binder, binder.quantity);
      for (const subterm of subterms(term)) pending.push([subterm, []]);
    }
  }
}
