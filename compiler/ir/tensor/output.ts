// The code that evaluation leaves behind, in blocks that are still open. Any stretch of the work can be an attempt,
// which has a budget and leaves no trace if it is given up.

import type { Span } from "../../source/source.js";
import { type Expression, newVariable, typeOf, type Variable } from "../expressions.js";
import type { Type, Variant } from "../types.js";
import type { Planned } from "./plans.js";
import type { Atom, Value } from "./values.js";

export type Statement =
  | Planned
  | Readonly<{ kind: "let"; span: Span; variable: Variable; value: Expression; isDroppable: boolean }>
  /** Takes apart a value that can only be of this variant. */
  | Readonly<{ kind: "open"; span: Span; scrutinee: Variable; variant: Variant; fields: readonly Variable[] }>;

/** The body of a function, a lambda or a branch. */
export class Block {
  readonly statements: Statement[] = [];
  /** For an atom, what a test showed it to be. For a cell, a closure or the text of a call, the atom that holds it. */
  readonly facts = new Map<Value | string, Value>();

  constructor(readonly outer: Block | undefined) {}

  recall(key: Value | string): Value | undefined {
    let block: Block | undefined = this;
    while (block !== undefined && !block.facts.has(key)) block = block.outer;
    return block?.facts.get(key);
  }
}

/** The steps that an attempt may take, the weight of the statements that it may leave, and how deep it may unfold. */
export type Budget = Readonly<{ steps: number; weight: number; depth?: number }>;

export const UNLIMITED: Required<Budget> = { steps: Infinity, weight: Infinity, depth: Infinity };
/** Each unfolding takes several frames of the host's stack. So many fit its default size. */
const USUAL_DEPTH = 300;

/** One object for every throw, since a new `Error` would cost more than most attempts. */
const GIVE_UP = new Error("an attempt was given up outside any attempt");

export function giveUp(): never {
  throw GIVE_UP;
}

export class Output {
  /** Where code is being written. */
  block = new Block(undefined);
  private readonly undoing: (() => void)[] = [];
  private atoms = 0;
  private depth = 0;
  private steps = 0;
  private weight = 0;
  private limit = UNLIMITED;

  /** The result of `work`, unless it gives up or overruns. Overrunning an outer budget ends the outer attempt. */
  attempt<Result>(budget: Budget, work: () => Result): Result | undefined {
    const { block, depth, limit, weight } = this;
    const mark = this.undoing.length;
    this.limit = {
      steps: Math.min(limit.steps, this.steps + budget.steps),
      weight: Math.min(limit.weight, weight + budget.weight),
      depth: Math.min(limit.depth, depth + (budget.depth ?? USUAL_DEPTH)),
    };
    try {
      return work();
    } catch (error) {
      if (error !== GIVE_UP || this.steps > limit.steps || this.weight > limit.weight) throw error;
      for (const undo of this.undoing.splice(mark).reverse()) undo();
      Object.assign(this, { block, depth, weight });
      return undefined;
    } finally {
      this.limit = limit;
    }
  }

  step(): void {
    if (++this.steps > this.limit.steps) giveUp();
  }

  /** Going too deep spends all the steps that are left, so that no call further up tries the same again. */
  descend(): void {
    if (++this.depth <= this.limit.depth) return;
    this.steps = this.limit.steps + 1;
    giveUp();
  }

  ascend(): void {
    this.depth--;
  }

  within<Result>(block: Block, work: () => Result): Result {
    const outer = this.block;
    this.block = block;
    const result = work();
    this.block = outer;
    return result;
  }

  /** A new variable of the current block. */
  variable(name: string, type: Type): Atom & Readonly<{ expression: Variable }> {
    return this.atom(newVariable(name, type));
  }

  atom(expression: Variable): Atom & Readonly<{ expression: Variable }> {
    return { kind: "atom", expression, key: `#${this.atoms++}`, home: this.block };
  }

  add(statement: Statement, weight: number): void {
    const { statements } = this.block;
    statements.push(statement);
    this.undoing.push(() => statements.pop());
    this.weight += weight;
    if (this.weight > this.limit.weight) giveUp();
  }

  /** Evaluates an expression here. */
  bind(value: Exclude<Expression, Variable>, isDroppable: boolean, type = typeOf(value), weight = 1): Atom {
    const atom = this.variable("", type);
    this.add({ kind: "let", span: value.span, variable: atom.expression, value, isDroppable }, weight);
    return atom;
  }

  learn(key: Value | string, value: Value): void {
    const { facts } = this.block;
    facts.set(key, value);
    this.undoing.push(() => facts.delete(key));
  }

  /** The atom that `make` gave for this key earlier on this path, or gives now. */
  once(key: Value | string, make: () => Atom): Atom {
    const known = this.block.recall(key);
    if (known !== undefined) return known as Atom;
    const made = make();
    this.learn(key, made);
    return made;
  }
}
