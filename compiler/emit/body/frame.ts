// What the printer knows while it writes one function: its variables' names and uses, and what `tsc` believes of them.

import {
  type Expression,
  type Func,
  type Label,
  type Match,
  newVariable,
  type Variable,
} from "../../ir/expressions.js";
import { walk } from "../../ir/traverse.js";
import type { Type, TypeParameter } from "../../ir/types.js";
import type { Linker } from "../linker.js";
import { Scope } from "../names.js";
import { isAssignable, nameTypeParameters, type TypeNames, typeArgumentsText, typeText } from "../types.js";
import { asserted, type Printed, primary } from "./syntax.js";

export class Frame implements TypeNames {
  readonly parameters: ReadonlyMap<TypeParameter, string>;
  readonly names = new Map<Variable, string>();
  /** The variables that `tsc` has narrowed on the path being printed. Testing one again needs a cast. */
  narrowed: ReadonlySet<Variable> = new Set();
  /** Inside a loop that reassigns a union, where `tsc` cannot infer a constant's type without going in a circle. */
  annotatesAll = false;
  readonly scope: Scope;
  readonly labels = new Scope();
  readonly isTyped: boolean;
  private readonly uses = new Map<Variable, number>();
  private readonly matched = new Set<Variable>();

  constructor(
    readonly func: Func,
    readonly linker: Linker,
    /** Expressions that come before the body, and whose uses of the parameters do not count. */
    prelude: readonly Expression[] = [],
  ) {
    const callees = new Set<Func>();
    const matches: Match[] = [];
    const count = (variable: Variable, change: number) => this.uses.set(variable, this.usesOf(variable) + change);
    walk(func.body, (node) => {
      if (node.kind === "variable") count(node, 1);
      else if (node.kind === "call") callees.add(node.callee);
      else if (node.kind === "match") matches.push(node);
      else if (node.kind === "jump") {
        for (const unchanged of node.label.parameters.filter((old, at) => old === node.args[at])) count(unchanged, -1);
      }
    });
    for (const check of prelude) walk(check, (node) => node.kind === "call" && callees.add(node.callee));
    // Inner matches come first, since a field is unused if its only use is a match that reads and tests nothing.
    for (const { scrutinee, arms } of matches.reverse()) {
      const [{ variant, fields }] = arms;
      if (variant.union.variants.length > 1) this.matched.add(scrutinee);
      else if (fields.every((field) => this.usesOf(field) === 0)) count(scrutinee, -1);
    }
    this.isTyped = linker.isTyped;
    this.scope = linker.openFunction(callees);
    const signature = [func.result, ...func.parameters.map(({ type }) => type)];
    this.parameters = nameTypeParameters(this.scope, this.isTyped ? func.typeParameters : [], signature);
  }

  usesOf(variable: Variable): number {
    return this.uses.get(variable) ?? 0;
  }

  isMatched(variable: Variable): boolean {
    return this.matched.has(variable);
  }

  /** Names a variable for the rest of its block. */
  declare(variable: Variable, wanted: string = variable.name): string {
    const name = this.scope.claim(wanted === "" || wanted === "_" ? nameFor(variable.type) : wanted);
    this.names.set(variable, name);
    return name;
  }

  /** A variable that the printer makes for its own use. */
  temporary(name: string, type: Type): Variable {
    const variable = newVariable(name, type);
    this.uses.set(variable, 1);
    return variable;
  }

  read(variable: Variable): Printed {
    const name = this.names.get(variable);
    if (name === undefined) throw new Error(`\`${variable.name}\` is not in scope in \`${this.func.name}\``);
    return primary(name);
  }

  /** Prints with `variables` narrowed as well. */
  narrowing<Result>(variables: readonly Variable[], print: () => Result): Result {
    const before = this.narrowed;
    if (this.isTyped && variables.length > 0) this.narrowed = new Set([...before, ...variables]);
    const result = print();
    this.narrowed = before;
    return result;
  }

  /** `: T`, unless types are left out. */
  annotation(type: Type): string {
    return this.isTyped ? `: ${typeText(type, this)}` : "";
  }

  typeArguments(args: readonly Type[]): string {
    return this.isTyped ? typeArgumentsText(args, this) : "";
  }

  /** `value`, which is a `from`, as a `to`. It has a cast only if it needs one. */
  coerce(value: Printed, from: Type, to: Type): Printed {
    if (!this.isTyped || isAssignable(from, to)) return value;
    return asserted(value, (isAssignable(to, from) ? "" : "unknown as ") + typeText(to, this));
  }

  /** `value`, with whatever `tsc` has worked out about it forgotten. */
  widen(value: Printed, type: Type): Printed {
    return this.isTyped ? asserted(value, typeText(type, this)) : value;
  }
}

/** A name for a value that has none in the source. */
function nameFor(type: Type): string {
  switch (type.kind) {
    case "data": {
      const name = type.union.declaration.name.text.split(".").at(-1) ?? "";
      return name === "Sigma" ? "pair" : name[0].toLowerCase() + name.slice(1);
    }
    case "bool":
      return "holds";
    case "string":
      return "text";
    case "function":
      return "next";
    case "io":
      return "action";
    case "array":
    case "buffer":
    case "step":
      return type.kind;
    default:
      return "value";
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

export function jumpsTo(label: Label, expression: Expression): boolean {
  let found = false;
  walk(expression, (node) => {
    found ||= node.kind === "jump" && node.label === label;
  });
  return found;
}
