// The immediate subterms of a term, for whatever walks or rebuilds terms without caring for their meaning.

import { call, type Term } from "./terms.js";

/** Rebuilds `term` from new subterms. `change` is also told how many binders stand between `term` and the subterm. */
export function mapSubterms(term: Term, change: (subterm: Term, binders: number) => Term): Term {
  const here = (subterm: Term): Term => change(subterm, 0);
  // A copy made by spreading would have a shape of its own, and slow down all code that reads terms.
  const { kind, span } = term;
  switch (kind) {
    case "meet":
      return { kind, span, left: here(term.left), right: here(term.right) };
    case "kind":
      return { kind, span, grade: here(term.grade) };
    case "functionType":
      return { kind, span, binder: term.binder, domain: here(term.domain), codomain: change(term.codomain, 1) };
    case "lambda":
      return { kind, span, binder: term.binder, body: change(term.body, 1) };
    case "call":
      return call(here(term.callee), term.args.map(here), span);
    case "datatype":
      return { kind, span, name: term.name, args: term.args.map(here), excluded: term.excluded };
    case "constructor": {
      const { name, rebuilds } = term;
      const fields = term.fields.map(here);
      return rebuilds === undefined ? { kind, span, name, fields } : { kind, span, name, fields, rebuilds };
    }
    case "matcher": {
      const { name, scrutinee, patternSpan } = term;
      return { kind, span, name, arm: here(term.arm), otherwise: here(term.otherwise), scrutinee, patternSpan };
    }
    case "equation":
      return { kind, span, left: here(term.left), right: here(term.right), type: here(term.type) };
    case "rewrite":
      return { kind, span, evidence: here(term.evidence), motive: here(term.motive), body: here(term.body) };
    case "let": {
      const { binders } = term;
      return { kind, span, binders, values: term.values.map(here), body: change(term.body, binders.length) };
    }
    case "annotation":
      return { kind, span, term: here(term.term), type: here(term.type) };
    case "variable":
    case "global":
    case "quant":
    case "grade":
    case "nat":
    case "u32":
    case "f32":
    case "string":
    case "emptyMatcher":
    case "refl":
    case "hole":
    case "strayMark":
      return term;
  }
}

export function subterms(term: Term): Term[] {
  const found: Term[] = [];
  mapSubterms(term, (subterm) => {
    found.push(subterm);
    return subterm;
  });
  return found;
}
