// The immediate subterms of a term, for whatever walks or rebuilds terms without caring for their meaning.

import { call, type Term } from "./terms.js";

/** Rebuilds `term` from new subterms. `change` is also told how many binders stand between `term` and the subterm. */
export function mapSubterms(term: Term, change: (subterm: Term, binders: number) => Term): Term {
  const here = (subterm: Term): Term => change(subterm, 0);
  switch (term.kind) {
    case "meet":
      return { ...term, left: here(term.left), right: here(term.right) };
    case "kind":
      return { ...term, grade: here(term.grade) };
    case "functionType":
      return { ...term, domain: here(term.domain), codomain: change(term.codomain, 1) };
    case "lambda":
      return { ...term, body: change(term.body, 1) };
    case "call":
      return call(here(term.callee), term.args.map(here), term.span);
    case "datatype":
      return { ...term, args: term.args.map(here) };
    case "constructor":
      return { ...term, fields: term.fields.map(here) };
    case "matcher":
      return { ...term, arm: here(term.arm), otherwise: here(term.otherwise) };
    case "equation":
      return { ...term, left: here(term.left), right: here(term.right), type: here(term.type) };
    case "rewrite":
      return { ...term, evidence: here(term.evidence), motive: here(term.motive), body: here(term.body) };
    case "let":
      return { ...term, values: term.values.map(here), body: change(term.body, term.binders.length) };
    case "annotation":
      return { ...term, term: here(term.term), type: here(term.type) };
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
