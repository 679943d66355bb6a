// What the printer knows while it writes one function: its variables' names and uses, and what `tsc` believes of them.

import { type Expression, type Func, newVariable, type Variable } from "../../ir/expressions.js";
import { walk } from "../../ir/traverse.js";
import type { Type, TypeParameter } from "../../ir/types.js";
import type { Span } from "../../source/source.js";
import { commentAboveLine } from "../comments.js";
import type { Linker } from "../linker.js";
import { Scope } from "../names.js";
import { isAssignable, nameTypeParameters, type TypeNames, typeArgumentsText, typeText } from "../types.js";
import { asserted, Precedence, type Printed } from "./syntax.js";
import { Usage } from "./usage.js";

export class Frame implements TypeNames {
  readonly parameters: ReadonlyMap<TypeParameter, string>;
  readonly names = new Map<Variable, string>();
  /** The variables that `tsc` has narrowed on the path being printed. Testing one again needs a cast. */
  narrowed: ReadonlySet<Variable> = new Set();
  /** Inside a loop that reassigns a union, where `tsc` cannot infer a constant's type without going in a circle. */
  annotatesAll = false;
  /** The name of the innermost lambda being printed, if it refers to itself. */
  lambdaName = "";
  readonly scope: Scope;
  readonly labels = new Scope();
  readonly isTyped: boolean;
  readonly usage: Usage;
  /** The variables that `tsc` has narrowed for good, from the values that they were given. */
  readonly precise = new Set<Variable>();
  /** Fields that are read where they are used, with the variable that each is read from. */
  readonly inlineFields = new Map<Variable, Readonly<{ read: Printed; holder: Variable }>>();
  /** Constants that are computed in the jump that they are for. */
  readonly postponed = new Map<Variable, Expression>();
  /** The continuations of a `do` block after its first. They are not indented, so its steps stand in one column. */
  readonly laterSteps = new Set<Expression>();
  private readonly commentedLines = new Set<number>();

  constructor(
    readonly func: Func,
    readonly linker: Linker,
    /** Expressions that come before the body, and whose uses of the parameters do not count. */
    prelude: readonly Expression[] = [],
  ) {
    this.usage = new Usage(func);
    const { callees } = this.usage;
    for (const check of prelude) walk(check, (node) => node.kind === "call" && callees.add(node.callee));
    this.isTyped = linker.isTyped;
    this.scope = linker.openFunction(callees);
    const signature = [func.result, ...func.parameters.map(({ type }) => type)];
    this.parameters = nameTypeParameters(this.scope, this.isTyped ? func.typeParameters : [], signature);
  }

  usesOf(variable: Variable): number {
    return this.usage.count(variable);
  }

  isNarrowed(variable: Variable): boolean {
    return this.narrowed.has(variable) || this.precise.has(variable);
  }

  /** The source's comment on the statement at `span`, the first time that it is asked for. Inlined code has none. */
  commentAt({ source, start }: Span): string[] {
    const own = this.func.declaration.span;
    if (source !== own.source || start <= own.start || start >= own.end) return [];
    const line = source.position(start).line;
    const lines = /^\s*case\b/.test(source.lineText(line - 1 || 1)) ? [line - 1, line] : [line];
    const fresh = lines.filter((each) => each > source.position(own.start).line && !this.commentedLines.has(each));
    for (const each of fresh) this.commentedLines.add(each);
    return fresh.flatMap((each) => commentAboveLine(source, each));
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
    this.usage.add(variable);
    return variable;
  }

  read(variable: Variable): Printed {
    const field = this.inlineFields.get(variable);
    if (field !== undefined) return field.read;
    const name = this.names.get(variable);
    if (name === undefined) throw new Error(`\`${variable.name}\` is not in scope in \`${this.func.name}\``);
    return { code: name, precedence: Precedence.primary };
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
