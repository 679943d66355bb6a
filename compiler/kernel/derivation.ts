// A check, recorded as a tree: each term that was checked, with its context, mode and type.

import type { Term } from "../core/terms.js";
import type { Observer } from "./observer.js";
import type { Instance } from "./templates.js";
import type { Context, Value } from "./values.js";

/**
 * `parts` are in the order of checking. A part is erased exactly when it is dead and its parent is live.
 *
 * | Term | Parts |
 * | --- | --- |
 * | lambda | the body, whose context ends with the new variable |
 * | matcher | the arm, against a function type over the fields; then the default, unless `check.last-default` |
 * | call | the callee, then each argument, those of a template included. Or, by `core.beta`, see below |
 * | constructor, datatype | each field or argument |
 * | let | each value, then the body |
 * | annotation | the type, then the term |
 * | rewrite | the evidence, the motive, the body |
 * | function type, equation, kind, meet | domain and codomain; type, left and right; the grade; both sides |
 * | literal | none at Base's own type. At any other, the fields of its outermost constructor |
 *
 * A call of a literal lambda is contracted first, and a literal of another type is opened, so `term` is the result.
 */
export type Derivation = {
  readonly term: Term;
  readonly context: Context;
  readonly live: boolean;
  /** The type it was checked against, if it was. */
  readonly goal: Value | undefined;
  /** The type it infers, if it has an inference rule. */
  inferred: Value | undefined;
  /** For a live call of a template, outside any template's generic check. */
  instance: Instance | undefined;
  readonly parts: Derivation[];
};

/** After a rejection, the trees stop at the term that failed. */
export class Recorder implements Observer {
  /** The outermost terms: a def's type and then its tree, or a datatype's parameters, kind and fields. */
  readonly roots: Derivation[] = [];
  private readonly open: Derivation[] = [];

  enter(term: Term, context: Context, live: boolean, goal: Value | undefined): void {
    const derivation: Derivation = { term, context, live, goal, inferred: undefined, instance: undefined, parts: [] };
    (this.open.at(-1)?.parts ?? this.roots).push(derivation);
    this.open.push(derivation);
  }

  inferred(type: Value): void {
    this.open[this.open.length - 1].inferred = type;
  }

  instantiated(instance: Instance): void {
    this.open[this.open.length - 1].instance = instance;
  }

  leave(): void {
    this.open.pop();
  }
}
