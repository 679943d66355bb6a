// Equality of types, and of expressions up to the names of what they bind.

import type { Expression, Label, Literal, Variable } from "./expressions.js";
import { bindersOf, forEachPart } from "./traverse.js";
import type { Type } from "./types.js";

function allPairs<Item>(left: readonly Item[], right: readonly Item[], test: (a: Item, b: Item) => boolean): boolean {
  return left.length === right.length && left.every((item, index) => test(item, right[index]));
}

export function equalTypes(left: readonly Type[], right: readonly Type[]): boolean {
  return allPairs(left, right, equalType);
}

export function equalType(a: Type, b: Type): boolean {
  if (a === b) return true;
  switch (a.kind) {
    case "parameter":
      return false;
    case "data":
      return b.kind === "data" && a.union === b.union && equalTypes(a.args, b.args);
    case "handle":
      return b.kind === "handle" && a.name === b.name && equalTypes(a.args, b.args);
    case "function":
      return b.kind === "function" && equalType(a.parameter, b.parameter) && equalType(a.result, b.result);
    case "array":
      return b.kind === "array" && equalType(a.element, b.element);
    case "io":
    case "step":
      return b.kind === a.kind && equalType(a.answer, b.answer);
    case "buffer":
      return b.kind === "buffer" && a.isTensor === b.isTensor && a.sizes?.join() === b.sizes?.join();
    default:
      return a.kind === b.kind;
  }
}

export function equalLiterals(a: Literal, b: Literal): boolean {
  if (a.type.kind !== b.type.kind) return false;
  return Array.isArray(a.value) && Array.isArray(b.value)
    ? allPairs(a.value, b.value, Object.is)
    : Object.is(a.value, b.value);
}

/** Whether `left` becomes `right` when each of `leftFree` is renamed to its partner in `rightFree`. */
export function equalExpressions(
  left: Expression,
  right: Expression,
  leftFree: readonly Variable[],
  rightFree: readonly Variable[],
): boolean {
  const partners = new Map<Variable | Label, Variable | Label>();
  const pair = (a: Variable | Label, b: Variable | Label): boolean => !!partners.set(a, b);
  const pending: [Expression, Expression][] = [[left, right]];
  if (!allPairs(leftFree, rightFree, pair)) return false;
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    const [a, b] = next;
    if (a.kind !== b.kind || !equalHeads(a, b, partners) || !allPairs(bindersOf(a), bindersOf(b), pair)) return false;
    if (a.kind === "join" || a.kind === "loop") pair(a.label, (b as typeof a).label);
    if (!allPairs(partsOf(a), partsOf(b), (x, y) => pending.push([x, y]) > 0)) return false;
  }
  return true;
}

function partsOf(expression: Expression): Expression[] {
  const parts: Expression[] = [];
  forEachPart(expression, (part) => parts.push(part));
  return parts;
}

/** All but the parts and the binders, of two expressions of one kind. Only a primitive's types can matter. */
function equalHeads(a: Expression, b: Expression, partners: ReadonlyMap<object, object>): boolean {
  switch (a.kind) {
    case "variable":
      return (partners.get(a) ?? a) === b;
    case "literal":
      return equalLiterals(a, b as typeof a);
    case "call":
      return a.callee === (b as typeof a).callee && equalTypes(a.typeArguments, (b as typeof a).typeArguments);
    case "operation":
      return a.primitive === (b as typeof a).primitive && equalTypes(a.typeArguments, (b as typeof a).typeArguments);
    case "construct":
      return a.variant === (b as typeof a).variant;
    case "fill":
      return a.variant === (b as typeof a).variant && a.field === (b as typeof a).field;
    case "match":
      return allPairs(a.arms, (b as typeof a).arms, (x, y) => x.variant === y.variant);
    case "switch":
      return allPairs(a.cases, (b as typeof a).cases, (x, y) => x.value === y.value);
    case "jump":
      return (partners.get(a.label) ?? a.label) === (b as typeof a).label;
    default:
      return true;
  }
}
