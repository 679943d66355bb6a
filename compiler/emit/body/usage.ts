// How a function uses its variables, which decides which need a name of their own and which a loop may overwrite.

import type { Expression, Func, Label, Match, Variable } from "../../ir/expressions.js";
import { bindersOf, forEachPart, freeVariables, mapTails, walk } from "../../ir/traverse.js";

type Facts = {
  count: number;
  /** The loops and lambdas round its binder. */
  depth: number;
  /** The node that its last use in the text is a part of. */
  lastUser?: Expression;
  /** Some use lies in a loop or a lambda that its binder is outside. */
  isUsedWithin?: boolean;
  /** It is tested for its constructor. */
  isMatched?: boolean;
  /** Something reads from it later than the IR says, or needs it to be a name. */
  isPinned?: boolean;
  isResult?: boolean;
};

/** A use of a variable that does nothing but give values to others. */
type Idle = readonly [source: Variable, targets: readonly Variable[]];

export class Usage {
  readonly callees = new Set<Func>();
  private readonly facts = new Map<Variable, Facts>();

  constructor({ body }: Func) {
    const matches: Match[] = [];
    const copies: Idle[] = [];
    const pending: (readonly [node: Expression, depth: number, parent?: Expression])[] = [[body, 0]];
    for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
      const [node, depth, parent] = next;
      if (node.kind === "variable") this.use(node, depth, parent);
      else if (node.kind === "call") this.callees.add(node.callee);
      else if (node.kind === "match") matches.push(node);
      else if (node.kind === "let" && node.value.kind === "variable") copies.push([node.value, [node.variable]]);
      else if (node.kind === "jump" || node.kind === "loop") {
        for (const [at, arg] of node.args.entries()) {
          const target = node.label.parameters[at];
          if (arg.kind === "variable" && arg !== target) copies.push([arg, [target]]);
        }
      }
      const repeats = node.kind === "lambda" || node.kind === "loop";
      for (const binder of bindersOf(node)) this.of(binder).depth = repeats ? depth + 1 : depth;
      const parts: (typeof next)[] = [];
      forEachPart(node, (part) => parts.push([part, repeats && part === node.body ? depth + 1 : depth, node]));
      for (const part of parts.reverse()) pending.push(part);
    }
    const idle: Idle[] = [];
    for (const { scrutinee, arms, otherwise } of matches) {
      const facts = Object.assign(this.of(scrutinee), { isPinned: true });
      if (arms.length > 1 || otherwise !== undefined) facts.isMatched = true;
      else idle.push([scrutinee, arms[0].fields]);
    }
    this.discount([...idle, ...copies].reverse());
  }

  /** Takes back each use that only feeds unused variables, which may leave others unused in turn. */
  private discount(uses: readonly Idle[]): void {
    for (let left = uses, before = Number.POSITIVE_INFINITY; left.length < before; ) {
      before = left.length;
      left = left.filter(([source, targets]) => {
        const isNeeded = targets.some((target) => this.count(target) > 0);
        // The use that is taken back may have been the last.
        if (!isNeeded) Object.assign(this.of(source), { count: this.count(source) - 1, lastUser: undefined });
        return isNeeded;
      });
    }
  }

  count(variable: Variable): number {
    return this.facts.get(variable)?.count ?? 0;
  }

  isMatched(variable: Variable): boolean {
    return this.of(variable).isMatched === true;
  }

  /** Makes a variable of the printer's own count as used. */
  add(variable: Variable): void {
    Object.assign(this.of(variable), { count: 1, isPinned: true });
  }

  /** Whether its value may be written at its one use, in place of its name. */
  isMovable(variable: Variable): boolean {
    const { count, isUsedWithin, isPinned } = this.of(variable);
    return count === 1 && !isUsedWithin && !isPinned;
  }

  /** Whether its one use only hands it on, to a jump or as the result, so that its name tells a reader nothing. */
  isHandedOn(variable: Variable): boolean {
    return this.isJumpArgument(variable) || (this.isMovable(variable) && this.of(variable).isResult === true);
  }

  isJumpArgument(variable: Variable): boolean {
    return this.isMovable(variable) && this.of(variable).lastUser?.kind === "jump";
  }

  /** Says that `value` is computed later than it stands. */
  postpone(value: Expression): void {
    for (const variable of freeVariables(value)) this.of(variable).isPinned = true;
  }

  /** Whether nothing needs the variable once `loop` has started from it. */
  isSpentBy(variable: Variable, loop: Extract<Expression, { kind: "loop" }>): boolean {
    const { lastUser, isUsedWithin, isPinned } = this.of(variable);
    const isPassedOnce = loop.args.indexOf(variable) === loop.args.lastIndexOf(variable);
    return lastUser === loop && isPassedOnce && !isUsedWithin && !isPinned;
  }

  private of(variable: Variable): Facts {
    const facts = this.facts.get(variable) ?? { count: 0, depth: 0 };
    this.facts.set(variable, facts);
    return facts;
  }

  private use(variable: Variable, depth: number, user: Expression | undefined): void {
    // A loop's parameter that a jump passes on as it is, is not read there.
    if (user?.kind === "jump" && user.args.every((arg, at) => arg !== variable || user.label.parameters[at] === arg)) {
      return;
    }
    const facts = this.of(variable);
    facts.count++;
    facts.lastUser = user;
    facts.isUsedWithin ||= depth > facts.depth;
    const isCell = user?.kind === "operation" && ["read", "write"].includes(user.primitive.name);
    facts.isPinned ||= isCell && user.args[0] === variable;
    if (user?.kind !== "match" && user?.kind !== "let") return;
    mapTails(user, (tail) => {
      facts.isResult ||= tail === variable;
      return tail;
    });
  }
}

/** Whether evaluating `expression` neither depends on what happened before nor changes what happens after. */
export function isPure(expression: Expression): boolean {
  switch (expression.kind) {
    case "variable":
    case "literal":
    case "lambda":
      return true;
    case "operation":
      return expression.primitive.effect === "pure" && expression.args.every(isPure);
    case "construct":
      return expression.args.every(isPure);
    case "if":
      return isPure(expression.condition) && isPure(expression.yes) && isPure(expression.no);
    default:
      return false;
  }
}

export function contains(expression: Expression, test: (node: Expression) => boolean): boolean {
  let found = false;
  walk(expression, (node) => {
    found ||= test(node);
  });
  return found;
}

/** The loop's parameters that a lambda in `body` holds on to, and which the next turn must therefore not change. */
export function capturedIn(body: Expression, { parameters }: Label): Variable[] {
  const inLambdas = new Set<Expression>();
  walk(body, (node) => {
    if (node.kind === "lambda" && !inLambdas.has(node)) walk(node, (part) => inLambdas.add(part));
  });
  return parameters.filter((parameter) => inLambdas.has(parameter));
}
