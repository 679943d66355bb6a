// From values back to terms, for whoever shows a type to a person. No verdict depends on this file.

import { literalNames, root } from "../core/names.js";
import { type Binder, call, type Term } from "../core/terms.js";
import { Source } from "../source/source.js";
import type { Evaluator } from "./evaluator.js";
import { type Environment, extend, type Natural, type Value, variable } from "./values.js";

export type QuoteOptions = Readonly<{
  /** Normalise. Otherwise calls stay folded, and a let's variable keeps its name. */
  reduce?: boolean;
  /** What lies past this many nodes becomes the hole `…`. */
  maxNodes?: number;
}>;

/** `sugar.succ`: more successors than this are written as a sum. */
const MOST_SUCCESSORS = 256;
const span = new Source("", "").span(0, 0);
const CUT: Term = { kind: "hole", span, name: "…" };

/** `value` as a term in a context of `depth` variables. */
export function quote(evaluator: Evaluator, value: Value, depth: number, options: QuoteOptions = {}): Term {
  return new Quoter(evaluator, options.reduce ?? false, options.maxNodes ?? Number.POSITIVE_INFINITY).term(
    value,
    depth,
  );
}

class Quoter {
  constructor(
    private readonly evaluator: Evaluator,
    private readonly reduces: boolean,
    private nodesLeft: number,
  ) {}

  term(start: Value, depth: number): Term {
    if (this.nodesLeft-- <= 0) return CUT;
    const { evaluator } = this;
    evaluator.budget.spend();
    const value = this.reduces ? evaluator.whnf(start) : evaluator.asWritten(start);
    const here = (part: Value): Term => this.term(part, depth);
    const inside = (term: Term, environment: Environment): Term => here(evaluator.evaluate(term, environment));
    const under = (binder: Binder, body: (argument: Value) => Value): Term =>
      this.term(body(variable(binder, depth)), depth + 1);
    switch (value.kind) {
      case "variable":
        return value.level < 0 || value.level >= depth
          ? CUT
          : { kind: "variable", span, index: depth - 1 - value.level };
      case "annotated":
        return here(value.variable !== undefined && value.variable.level < depth ? value.variable : value.value);
      case "thunk":
        return here(evaluator.open(value));
      case "call": {
        const callee: Term = { kind: "global", span, name: value.definition.name, offloaded: false };
        return call(callee, value.args.map(here), span);
      }
      case "application":
        return call(this.callee(value.head, depth), value.args.map(here), span);
      case "constructor":
        return { kind: "constructor", span, name: value.name, fields: value.fields.map(here) };
      case "datatype":
        if (value.args.length + value.excluded.length === 0)
          return { kind: "global", span, name: value.name, offloaded: false };
        return { kind: "datatype", span, name: value.name, args: value.args.map(here), excluded: value.excluded };
      case "functionType":
        return {
          kind: "functionType",
          span,
          binder: value.binder,
          domain: here(value.domain),
          codomain: under(value.binder, value.codomain),
        };
      case "lambda": {
        const { binder, body } = value.term;
        return {
          kind: "lambda",
          span,
          binder,
          body: under(binder, (x) => evaluator.evaluate(body, extend(value.environment, x))),
        };
      }
      case "matcher": {
        const { term, environment } = value;
        if (term.kind === "emptyMatcher") return term;
        return { ...term, arm: inside(term.arm, environment), otherwise: inside(term.otherwise, environment) };
      }
      case "rewrite": {
        const { term, environment } = value;
        return {
          ...term,
          evidence: here(value.evidence),
          motive: inside(term.motive, environment),
          body: inside(term.body, environment),
        };
      }
      case "equation":
        return { kind: "equation", span, left: here(value.left), right: here(value.right), type: here(value.type) };
      case "meet":
        return { kind: "meet", span, left: here(value.left), right: here(value.right) };
      case "kind":
        return { kind: "kind", span, grade: here(value.grade) };
      case "nat":
        return this.natural(value, depth);
      case "string":
        return { kind: "string", span, codes: value.codes.slice(value.offset) };
      case "u32":
      case "f32":
      case "grade":
      case "hole":
      case "quant":
      case "refl":
        return { ...value, span };
    }
  }

  /** A folded callee keeps its annotation, without which a matcher or a lambda could not be called. */
  private callee(head: Value, depth: number): Term {
    if (this.reduces || head.kind !== "annotated" || head.variable !== undefined) return this.term(head, depth);
    return { kind: "annotation", span, term: this.term(head.value, depth), type: this.term(head.type, depth) };
  }

  private natural({ count, base }: Natural, depth: number): Term {
    const literal: Term = { kind: "nat", span, value: count };
    if (base === undefined) return literal;
    let term = this.term(base, depth);
    if (term.kind === "nat" && Number.isSafeInteger(count + term.value)) return { ...term, value: count + term.value };
    if (count > MOST_SUCCESSORS) {
      return call({ kind: "global", span, name: root.name("Nat.add"), offloaded: false }, [literal, term], span);
    }
    for (let added = 0; added < count; added++)
      term = { kind: "constructor", span, name: literalNames.Succ, fields: [term] };
    return term;
  }
}
