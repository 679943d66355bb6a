// Generic walks over expressions.

import type { Expression, Variable } from "./expressions.js";

/** Visits the direct parts of an expression in the order of evaluation. A variable that is only used is a part. */
export function forEachPart(expression: Expression, visit: (part: Expression) => void): void {
  switch (expression.kind) {
    case "variable":
    case "literal":
    case "unreachable":
      return;
    case "call":
    case "operation":
    case "construct":
    case "jump":
      for (const arg of expression.args) visit(arg);
      return;
    case "lambda":
      visit(expression.body);
      return;
    case "apply":
      visit(expression.callee);
      visit(expression.argument);
      return;
    case "fill":
      visit(expression.cell);
      visit(expression.value);
      return;
    case "let":
      visit(expression.value);
      visit(expression.body);
      return;
    case "if":
      visit(expression.condition);
      visit(expression.yes);
      visit(expression.no);
      return;
    case "match":
      visit(expression.scrutinee);
      for (const arm of expression.arms) visit(arm.body);
      if (expression.otherwise) visit(expression.otherwise);
      return;
    case "switch":
      visit(expression.scrutinee);
      for (const { body } of expression.cases) visit(body);
      visit(expression.otherwise);
      return;
    case "join":
      visit(expression.body);
      visit(expression.handler);
      return;
    case "loop":
      for (const arg of expression.args) visit(arg);
      visit(expression.body);
      return;
  }
}

/** Visits an expression and everything in it, parents first, without using the stack. */
export function walk(expression: Expression, visit: (node: Expression) => void): void {
  const pending = [expression];
  const push = (part: Expression): void => void pending.push(part);
  for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
    visit(node);
    forEachPart(node, push);
  }
}

type Change = (part: Expression) => Expression;

/** Rebuilds control with `tail` applied to its parts in tail position. Anything else is given back as it is. */
export function mapTails(expression: Expression, tail: Change): Expression {
  switch (expression.kind) {
    case "let":
    case "loop":
      return { ...expression, body: tail(expression.body) };
    case "if":
      return { ...expression, yes: tail(expression.yes), no: tail(expression.no) };
    case "match": {
      const arms = expression.arms.map((arm) => ({ ...arm, body: tail(arm.body) }));
      return { ...expression, arms, otherwise: expression.otherwise && tail(expression.otherwise) };
    }
    case "switch": {
      const cases = expression.cases.map(({ value, body }) => ({ value, body: tail(body) }));
      return { ...expression, cases, otherwise: tail(expression.otherwise) };
    }
    case "join":
      return { ...expression, body: tail(expression.body), handler: tail(expression.handler) };
    default:
      return expression;
  }
}

/** Rebuilds an expression with `change` applied to the parts that are not in tail position. */
export function mapOperands(expression: Expression, change: Change): Expression {
  switch (expression.kind) {
    case "call":
    case "operation":
    case "construct":
    case "jump":
    case "loop":
      return { ...expression, args: expression.args.map((arg) => change(arg)) };
    case "lambda":
      return { ...expression, body: change(expression.body) };
    case "apply":
      return { ...expression, callee: change(expression.callee), argument: change(expression.argument) };
    case "fill":
      return { ...expression, cell: change(expression.cell) as Variable, value: change(expression.value) };
    case "let":
      return { ...expression, value: change(expression.value) };
    case "if":
      return { ...expression, condition: change(expression.condition) };
    case "match":
      return { ...expression, scrutinee: change(expression.scrutinee) as Variable };
    case "switch":
      return { ...expression, scrutinee: change(expression.scrutinee) };
    default:
      return expression;
  }
}

/** Rebuilds an expression with `change` applied to each direct part. A matched or filled variable must stay one. */
export function mapParts(expression: Expression, change: Change): Expression {
  return mapTails(mapOperands(expression, change), change);
}

/** The variables that an expression binds itself. */
export function bindersOf(expression: Expression): readonly Variable[] {
  switch (expression.kind) {
    case "let":
      return [expression.variable];
    case "lambda":
      return [expression.parameter];
    case "match":
      return expression.arms.flatMap((arm) => arm.fields);
    case "join":
    case "loop":
      return expression.label.parameters;
    default:
      return [];
  }
}

/** How often each variable occurs. */
export function countUses(expression: Expression): Map<Variable, number> {
  const uses = new Map<Variable, number>();
  walk(expression, (node) => {
    if (node.kind === "variable") uses.set(node, (uses.get(node) ?? 0) + 1);
  });
  return uses;
}

export function freeVariables(expression: Expression): Variable[] {
  const bound = new Set<Variable>();
  const free = new Set<Variable>();
  walk(expression, (node) => {
    if (node.kind === "variable" && !bound.has(node)) free.add(node);
    for (const binder of bindersOf(node)) bound.add(binder);
  });
  return [...free].reverse();
}

export function sizeOf(expression: Expression): number {
  let size = 0;
  walk(expression, (node) => {
    if (node.kind !== "variable" && node.kind !== "literal" && node.kind !== "let") size++;
  });
  return size;
}
