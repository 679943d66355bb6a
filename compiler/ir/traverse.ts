// Generic walks over expressions.

import { type Expression, isControl, type Label, type Let, newVariable, type Variable } from "./expressions.js";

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

/** The lets at the head of an expression, and what follows them. A run of lets can be as long as the source. */
export function splitLets(expression: Expression): [Let[], Exclude<Expression, Let>] {
  const lets: Let[] = [];
  let rest = expression;
  for (; rest.kind === "let"; rest = rest.body) lets.push(rest);
  return [lets, rest];
}

export function joinLets(lets: readonly Omit<Let, "body">[], rest: Expression): Expression {
  return lets.reduceRight<Expression>((body, binding) => ({ ...binding, body }), rest);
}

/** Rebuilds an expression from its leaves up, giving `change` each node but the variables and lets. */
export function rewrite(expression: Expression, change: Change): Expression {
  const visit = (node: Expression): Expression => {
    if (node.kind === "variable") return node;
    if (node.kind !== "let") return change(mapParts(node, visit));
    const [lets, rest] = splitLets(node);
    const rewritten = lets.map((binding) => ({ ...binding, value: visit(binding.value) }));
    return joinLets(rewritten, visit(rest));
  };
  return visit(expression);
}

/** Replaces each expression that gives the result: those in tail position that are not control. */
export function mapResults(expression: Expression, change: Change): Expression {
  const [lets, rest] = splitLets(expression);
  return joinLets(lets, isControl(rest) ? mapTails(rest, (tail) => mapResults(tail, change)) : change(rest));
}

/** Visits what runs when the expression does, which leaves out the bodies of its lambdas. */
export function walkRunning(expression: Expression, visit: (node: Expression) => void): void {
  const pending = [expression];
  const push = (part: Expression): void => void pending.push(part);
  for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
    visit(node);
    if (node.kind !== "lambda") forEachPart(node, push);
  }
}

/** A copy of a body that binds variables and labels of its own, `parameters` included. */
export function copyBody(
  parameters: readonly Variable[],
  body: Expression,
): { parameters: Variable[]; body: Expression } {
  const variables = new Map<Variable, Variable>();
  const labels = new Map<Label, Label>();
  const renew = (variable: Variable): Variable => {
    const fresh = newVariable(variable.name, variable.type);
    variables.set(variable, fresh);
    return fresh;
  };
  const copy = (node: Expression): Expression => {
    switch (node.kind) {
      case "variable":
        return variables.get(node) ?? node;
      case "let": {
        const [lets, rest] = splitLets(node);
        const copies = lets.map((binding) => ({
          ...binding,
          value: copy(binding.value),
          variable: renew(binding.variable),
        }));
        return joinLets(copies, copy(rest));
      }
      case "lambda":
        return mapParts({ ...node, parameter: renew(node.parameter) }, copy);
      case "match":
        return mapParts({ ...node, arms: node.arms.map((arm) => ({ ...arm, fields: arm.fields.map(renew) })) }, copy);
      case "join":
      case "loop": {
        const label = { name: node.label.name, parameters: node.label.parameters.map(renew) };
        labels.set(node.label, label);
        return mapParts({ ...node, label }, copy);
      }
      case "jump":
        return mapParts({ ...node, label: labels.get(node.label) ?? node.label }, copy);
      default:
        return mapParts(node, copy);
    }
  };
  return { parameters: parameters.map(renew), body: copy(body) };
}

/** The expressions that `mapResults` would replace. */
export function resultsOf(expression: Expression): Expression[] {
  const results: Expression[] = [];
  const pending = [expression];
  for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
    if (isControl(node)) mapTails(node, (tail) => pending[pending.push(tail) - 1]);
    else results.push(node);
  }
  return results;
}

/** Whether any node passes the test. Passes ask before they rebuild a body. */
export function contains(expression: Expression, test: (node: Expression) => boolean, visitAll = walk): boolean {
  let found = false;
  visitAll(expression, (node) => {
    found ||= test(node);
  });
  return found;
}
