// The last pass: from flat code back to expressions as a person would write them. A temporary with one use moves into
// that use, if that keeps the order of effects, and a join point that only picks a value becomes a conditional.

import { Builder } from "../builder.js";
import {
  type Expression,
  type If,
  isControl,
  type Join,
  type Label,
  type Let,
  typeOf,
  type Variable,
} from "../expressions.js";
import { primitives } from "../primitives.js";
import type { Summaries } from "../simplify/summaries.js";
import { countUses, forEachPart, joinLets, mapOperands, mapTails } from "../traverse.js";

/** Deeper expressions keep their temporaries. */
const DEEPEST = 24;

type Nested = Readonly<{ expression: Expression; isPure: boolean; depth: number }>;
type Statement = Nested & Readonly<{ binding: Omit<Let, "value" | "body"> }> & { isMoved: boolean };

export function nestExpressions(body: Expression, summaries: Summaries): Expression {
  return new Nesting(countUses(body), summaries).body(body);
}

class Nesting {
  constructor(
    private readonly uses: ReadonlyMap<Variable, number>,
    private readonly summaries: Summaries,
  ) {}

  body(start: Expression): Expression {
    const run = new Run(this);
    let rest = start;
    while (rest.kind === "let" || (rest.kind === "join" && this.picksValue(rest))) {
      if (rest.kind === "let") {
        run.add(rest.variable, rest.value, rest.span);
        rest = rest.body;
      } else {
        // The lets before the first test run on every path, so they are no part of the conditional.
        let inner = rest.body;
        for (; inner.kind === "let"; inner = inner.body) run.add(inner.variable, inner.value, inner.span);
        const picked = this.conditional(run, inner, rest.label);
        if (picked === undefined)
          return run.before({ ...rest, body: this.body(inner), handler: this.body(rest.handler) });
        run.push(rest.label.parameters[0], picked, rest.span);
        rest = rest.handler;
      }
    }
    const { expression } = run.nest(rest);
    const last = mapTails(expression, (tail) => this.body(tail));
    const isTest = last.kind === "if" && !isStatement(last.yes) && !isStatement(last.no);
    return run.before((isTest && asLogic(last)) || last);
  }

  isMovable(variable: Variable): boolean {
    return variable.name === "" && this.uses.get(variable) === 1;
  }

  isPure(node: Expression): boolean {
    return this.summaries.effectOf(node) === "pure";
  }

  /** Whether the join's body is a small tree of tests that each jump with one value. */
  private picksValue({ label, body }: Join): boolean {
    let room = DEEPEST;
    const fits = (node: Expression, isFirst: boolean): boolean => {
      if (node.kind === "let")
        return (
          (isFirst || (this.isMovable(node.variable) && room-- > 0 && node.value.kind !== "lambda")) &&
          fits(node.body, isFirst)
        );
      if (node.kind === "if") return room-- > 0 && fits(node.yes, false) && fits(node.no, false);
      return node.kind === "jump" && node.label === label;
    };
    return label.parameters.length === 1 && fits(body, true);
  }

  /** The tree as one expression, unless one of its temporaries has to stay. */
  private conditional(run: Run, tree: Expression, label: Label): Nested | undefined {
    if (tree.kind === "let") {
      run.add(tree.variable, tree.value, tree.span);
      return this.conditional(run, tree.body, label);
    }
    if (tree.kind !== "if") return run.take((tree as Extract<Expression, { kind: "jump" }>).args[0]);
    const [yes, no] = [tree.yes, tree.no].map((branch) => {
      const inner = new Run(this);
      const nested = this.conditional(inner, branch, label);
      return inner.isEmpty ? nested : undefined;
    });
    if (yes === undefined || no === undefined) return undefined;
    const condition = run.take(tree.condition);
    const test: If = { ...tree, condition: condition.expression, yes: yes.expression, no: no.expression };
    const parts = [condition, yes, no];
    return {
      expression: asLogic(test) ?? test,
      isPure: parts.every(({ isPure }) => isPure),
      depth: 1 + Math.max(...parts.map(({ depth }) => depth)),
    };
  }
}

/** A run of lets with no branch between them. */
class Run {
  private readonly statements: Statement[] = [];
  private readonly movable = new Map<Expression, Statement>();
  /** The statements with effects that have not moved. Only the last of them can. */
  private readonly ordered: Statement[] = [];

  constructor(private readonly nesting: Nesting) {}

  get isEmpty(): boolean {
    return this.statements.every(({ isMoved }) => isMoved);
  }

  add(variable: Variable, value: Expression, span: Let["span"]): void {
    this.push(variable, this.nest(value), span);
  }

  push(variable: Variable, nested: Nested, span: Let["span"]): void {
    const statement: Statement = { ...nested, binding: { kind: "let", span, variable }, isMoved: false };
    this.statements.push(statement);
    if (!nested.isPure) this.ordered.push(statement);
    if (this.nesting.isMovable(variable) && nested.depth < DEEPEST) this.movable.set(variable, statement);
  }

  /** An operand, with the statement that computes it moved in if it can be. */
  take(operand: Expression): Nested {
    const statement = this.movable.get(operand);
    if (statement === undefined || !(statement.isPure || statement === this.ordered.at(-1))) {
      return { expression: operand, isPure: operand.kind === "variable" || this.nesting.isPure(operand), depth: 0 };
    }
    if (!statement.isPure) this.ordered.pop();
    statement.isMoved = true;
    return statement;
  }

  /** Fills in a node's operands, from the last, which ran last. */
  nest(node: Expression): Nested {
    if (node.kind === "variable") return this.take(node);
    if (node.kind === "lambda")
      return { expression: { ...node, body: this.nesting.body(node.body) }, isPure: true, depth: 0 };
    const operands: Expression[] = [];
    mapOperands(node, (operand) => (operands.push(operand) ? operand : operand));
    const fixed = fixedOperand(node);
    const taken = operands.reverse().map((operand) => {
      if (operand === fixed) return { expression: operand, isPure: true, depth: 0 };
      return operand.kind === "variable" ? this.take(operand) : this.nest(operand);
    });
    const isPure = this.nesting.isPure(node) && taken.every((operand) => operand.isPure);
    const depth = taken.reduce((most, operand) => Math.max(most, operand.depth), 0) + 1;
    return { expression: mapOperands(node, () => (taken.pop() as Nested).expression), isPure, depth };
  }

  before(last: Expression): Expression {
    const kept = this.statements.filter(({ isMoved }) => !isMoved);
    return joinLets(
      kept.map(({ binding, expression }) => ({ ...binding, value: expression })),
      last,
    );
  }
}

/** The operand that has to stay a variable. */
function fixedOperand(node: Expression): Expression | undefined {
  if (node.kind === "match") return node.scrutinee;
  if (node.kind === "fill") return node.cell;
  return node.kind === "operation" && (node.primitive === primitives.read || node.primitive === primitives.write)
    ? node.args[0]
    : undefined;
}

export function isStatement(node: Expression): boolean {
  if (node.kind !== "if") return isControl(node);
  let found = false;
  forEachPart(node, (part) => {
    found ||= isStatement(part);
  });
  return found;
}

/** A conditional with a constant `Bool` for a branch, as `!`, `&&` and `||`. */
function asLogic({ condition, yes, no, span }: If): Expression | undefined {
  const build = new Builder(span);
  const [ifYes, ifNo] = [yes, no].map((branch) =>
    branch.kind === "literal" && branch.type.kind === "bool" ? branch.value : undefined,
  );
  if (ifYes !== undefined && ifNo !== undefined && ifYes !== ifNo)
    return ifYes ? condition : build.op("not", condition);
  // With dependent types, the other branch need not be a `Bool`.
  const other = ifYes === undefined ? yes : no;
  if ((ifYes === undefined) === (ifNo === undefined) || typeOf(other).kind !== "bool") return undefined;
  if (ifNo !== undefined)
    return ifNo ? build.op("or", build.op("not", condition), yes) : build.op("and", condition, yes);
  return ifYes ? build.op("or", condition, no) : build.op("and", build.op("not", condition), no);
}
