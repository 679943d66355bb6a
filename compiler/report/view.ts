// The kernel's values as a reader sees them in one context: printed, reduced and compared on a small budget.
// Nothing here hangs or throws. A question that takes too long has the answer `undefined`, or "no".

import type { Book } from "../core/book.js";
import type { Name } from "../core/names.js";
import { type Layout, layOutTerm } from "../core/print.js";
import type { Binder, Term } from "../core/terms.js";
import { Conversion } from "../kernel/conversion.js";
import type { Evaluator } from "../kernel/evaluator.js";
import { LimitReached } from "../kernel/problems.js";
import { quote } from "../kernel/quote.js";
import { type Context, depthOf, type Local, type Value, variable, type Whnf } from "../kernel/values.js";
import { quoted } from "./wording.js";

const STEP_BUDGET = 50_000;
const NODE_BUDGET = 400;

export class View {
  /** Outermost first. */
  readonly locals: readonly Local[];
  /** The name shown for each local. A nameless one is numbered, so that two of them can be told apart. */
  readonly names: readonly string[];

  constructor(
    readonly evaluator: Evaluator,
    readonly context: Context,
    readonly spell: (name: Name) => string,
  ) {
    const locals: Local[] = [];
    for (let local = context; local !== undefined; local = local.parent) locals.push(local);
    this.locals = locals.reverse();
    this.names = locals.map(({ binder, level }) => (binder.name === "_" ? `_${level}` : binder.name));
  }

  get book(): Book {
    return this.evaluator.definitions.book;
  }

  /** The view from under one more binder, whose type is of no interest. */
  under(binder: Binder): View {
    const level = depthOf(this.context);
    const value = variable(binder, level);
    const local = { value, parent: this.context, binder, quantity: binder.quantity, level, type: value };
    return new View(this.evaluator, { ...local, isTemplate: false, usedAt: undefined }, this.spell);
  }

  attempt<Result>(question: (evaluator: Evaluator) => Result): Result | undefined {
    try {
      return question(this.evaluator.fork(STEP_BUDGET));
    } catch (error) {
      if (error instanceof LimitReached || error instanceof RangeError) return undefined;
      throw error;
    }
  }

  evaluate(term: Term): Value {
    return this.attempt((evaluator) => evaluator.evaluate(term, this.context)) ?? { kind: "hole", name: "…" };
  }

  /** The outermost form of `value` as it was written, with no def unfolded. */
  expose(value: Value): Value {
    return this.attempt((evaluator) => evaluator.expose(value)) ?? value;
  }

  whnf(value: Value): Whnf | undefined {
    return this.attempt((evaluator) => evaluator.whnf(value));
  }

  equal(a: Value, b: Value): boolean {
    return this.attempt((evaluator) => new Conversion(evaluator).equal(a, b)) ?? false;
  }

  fits(found: Value, expected: Value): boolean {
    return this.attempt((evaluator) => new Conversion(evaluator).fits(found, expected)) ?? false;
  }

  /** `value` in the words in which it was written. */
  folded(value: Value): Term | undefined {
    return this.attempt((evaluator) => quote(evaluator, value, depthOf(this.context), { maxNodes: NODE_BUDGET }));
  }

  reduced(value: Value): Term | undefined {
    const options = { reduce: true, maxNodes: NODE_BUDGET };
    return this.attempt((evaluator) => quote(evaluator, value, depthOf(this.context), options));
  }

  layOut(term: Term | undefined): Layout {
    const options = { scope: this.names, spell: this.spell, book: this.book };
    return (term && this.attempt(() => layOutTerm(term, options))) ?? { text: "…", places: new Map() };
  }

  print(term: Term | undefined): string {
    return this.layOut(term).text;
  }

  show(value: Value): string {
    return this.print(this.folded(value));
  }

  /** `value` for use inside a sentence: quoted, and cut if it is long. */
  mention(value: Value): string {
    const text = this.show(value);
    return quoted(text.length > 80 ? `${text.slice(0, 77)}…` : text);
  }

  name(name: Name): string {
    return quoted(this.spell(name));
  }
}
