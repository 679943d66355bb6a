// Statements that give variables their values: constants, the fields of a match, and the arguments of a jump.

import type { Arm, Expression, Variable } from "../../ir/expressions.js";
import { freeVariables } from "../../ir/traverse.js";
import { type DataType, UNKNOWN } from "../../ir/types.js";
import type { Span } from "../../source/source.js";
import { bracketed, type Code, from } from "../code.js";
import { propertyAccess, propertyKey } from "../literals.js";
import { fieldType, isSameType } from "../types.js";
import { ownType, printExpression, printFill } from "./expressions.js";
import type { Frame } from "./frame.js";
import { hasLiteralType, printAccess } from "./operations.js";
import { atLeast, Precedence, type Printed, primary } from "./syntax.js";
import { contains, isPure } from "./usage.js";

/** Statements in the making, and the names that they declare outside any inner block. */
export class Block {
  readonly statements: Code[] = [];
  readonly names: string[] = [];
  /** Control never reaches the end. */
  exits = false;
  /** About how many lines it takes. */
  size = 0;
  /** Its last statement is an `if`, so that it may follow an `else` without braces if that is all of it. */
  endsWithIf = false;

  constructor(private readonly frame: Frame) {}

  add(statement: Code, size = 1): void {
    this.statements.push(statement);
    this.size += size;
    this.endsWithIf = false;
  }

  comment(span: Span): void {
    for (const text of this.frame.commentAt(span)) this.add(`// ${text}`.trimEnd());
  }

  declare(variable: Variable, wanted?: string): string {
    const name = this.frame.declare(variable, wanted);
    this.names.push(name);
    return name;
  }

  /** Ends the scope of its names. */
  close(): this {
    for (const name of this.names) this.frame.scope.release(name);
    return this;
  }

  /** Goes on with the statements of a closed block. */
  append(other: Block): void {
    for (const statement of other.statements) this.statements.push(statement);
    for (const name of other.names) this.names.push(this.frame.scope.reclaim(name));
    this.size += other.size;
    this.exits = other.exits;
    if (other.size > 0) this.endsWithIf = other.endsWithIf;
  }
}

/** Evaluates `expression` for its effect alone. */
function printEffect(frame: Frame, expression: Expression): Code {
  if (expression.kind === "fill") return from(expression.span, [printFill(frame, expression), ";"]);
  if (expression.kind === "operation" && expression.primitive.name === "write") {
    return from(expression.span, [printAccess(frame, expression).code, ";"]);
  }
  const value = printExpression(frame, expression, UNKNOWN);
  const standsAlone = ["call", "apply", "operation"].includes(expression.kind);
  return standsAlone ? [value.code, ";"] : ["void ", atLeast(Precedence.primary, value), ";"];
}

const isHole = (value: Expression): boolean => value.kind === "operation" && value.primitive.name === "hole";

/** `tsc` narrows a variable to what it is given, and would then refuse a match that tests for anything else. */
function printValueFor(frame: Frame, variable: Variable, value: Expression): readonly [Code, isWidened: boolean] {
  const printed = printExpression(frame, value, variable.type);
  const narrows =
    variable.type.kind === "data" &&
    variable.type.union.variants.length > 1 &&
    (value.kind === "construct" || isHole(value) || hasLiteralType(frame, value));
  if (narrows && frame.usage.isMatched(variable)) return [frame.widen(printed, variable.type).code, true];
  if (narrows) frame.precise.add(variable);
  return [printed.code, false];
}

/** Whether `tsc` would give a variable just its type, with no annotation. */
function isInferred(frame: Frame, { type }: Variable, value: Expression): boolean {
  // A named test would narrow the variables in it, and an array literal takes its type from its place.
  if (
    value.kind === "operation" &&
    (type.kind === "bool" || ["items", "leaf", "hole"].includes(value.primitive.name))
  ) {
    return false;
  }
  return !hasLiteralType(frame, value) && type.kind !== "unknown" && isSameType(ownType(value), type);
}

export function bind(frame: Frame, out: Block, keyword: "const" | "let", variable: Variable, value: Expression): void {
  if (frame.usesOf(variable) === 0) {
    if (value.kind !== "variable") out.add(printEffect(frame, value));
    return;
  }
  const [code, isWidened] = printValueFor(frame, variable, value);
  const isPlain = !frame.annotatesAll && (isWidened || isInferred(frame, variable, value));
  const statement = [
    `${keyword} ${out.declare(variable)}${isPlain ? "" : frame.annotation(variable.type)} = `,
    code,
    ";",
  ];
  out.add(value.kind === "variable" ? statement : from(value.span, statement));
}

/** Leaves a little arithmetic to the jump that wants it, which then reads `count -= 1`. Gives whether it did. */
export function postpone(frame: Frame, variable: Variable, value: Expression): boolean {
  const isArithmetic = value.kind === "operation" && isPure(value) && !contains(value, ({ kind }) => kind === "lambda");
  if (!isArithmetic || !frame.usage.isJumpArgument(variable)) return false;
  frame.usage.postpone(value);
  frame.postponed.set(variable, value);
  return true;
}

/** What a match reads from: the variable, and the code for it that `tsc` knows to be of the arm's variant. */
export type Subject = Readonly<{ holder: Variable; code: Printed; type: DataType }>;

const isInline = (frame: Frame, { variant, fields }: Arm, index: number): boolean =>
  frame.usage.isHandedOn(fields[index]) ||
  (frame.usage.isMovable(fields[index]) && ["", "_", variant.fields[index].name].includes(fields[index].name));

export const declaresFields = (frame: Frame, arm: Arm): boolean =>
  arm.fields.some((field, index) => frame.usesOf(field) > 0 && !isInline(frame, arm, index));

/** Names the fields that an arm uses. One whose name would add nothing to `shape.radius` is read where it is used. */
export function bindFields(frame: Frame, out: Block, { holder, code, type }: Subject, arm: Arm): void {
  const named = arm.fields.flatMap((variable, index) => {
    if (frame.usesOf(variable) === 0) return [];
    const [key, own] = [arm.variant.fields[index].name, fieldType(arm.variant, index, type)];
    const read = frame.coerce(primary(atLeast(Precedence.primary, code), propertyAccess(key)), own, variable.type);
    if (isInline(frame, arm, index)) {
      frame.inlineFields.set(variable, { read, holder });
      return [];
    }
    const name = out.declare(variable, variable.name === "" || variable.name === "_" ? key : variable.name);
    return [{ variable, key, name, read, isPlain: !frame.annotatesAll && isSameType(own, variable.type) }];
  });
  if (named.length > 1 && named.every(({ isPlain }) => isPlain)) {
    const pattern = named.map(({ key, name }) => (key === name ? key : `${propertyKey(key)}: ${name}`));
    out.add(["const ", bracketed("{", pattern, "}"), " = ", code.code, ";"]);
    return;
  }
  for (const { variable, name, read, isPlain } of named) {
    out.add([`const ${name}${isPlain ? "" : frame.annotation(variable.type)} = `, read.code, ";"]);
  }
}

type Move = Readonly<{ target: Variable; name: string; value: Expression; reads: ReadonlySet<Variable> }>;

function printMove(frame: Frame, { target, name, value }: Move, isLoop: boolean): Code {
  if (frame.usesOf(target) === 0) return printEffect(frame, value);
  if (value.kind === "operation" && value.args[0] === target && frame.usesOf(target) > 1) {
    const { form } = value.primitive;
    if (form.kind === "infix" && form.coercion === undefined && ["+", "-"].includes(form.operator)) {
      const change = printExpression(frame, value.args[1], target.type).code;
      return from(value.span, [`${name} ${form.operator}= `, change, ";"]);
    }
  }
  const code = isLoop ? printExpression(frame, value, target.type).code : printValueFor(frame, target, value)[0];
  const statement = [`${name} = `, code, ";"];
  return value.kind === "variable" ? statement : from(value.span, statement);
}

/**
 * Sets the `targets`, which are called `names`, as if all at once. A target is set only when no other value still
 * reads it, and effects keep their order. Where no order does both, a value waits in a constant.
 */
export function assign(
  frame: Frame,
  out: Block,
  targets: readonly Variable[],
  names: readonly string[],
  values: readonly Expression[],
  isLoop: boolean,
): void {
  const moves = values.flatMap((given, index): Move[] => {
    const [target, name] = [targets[index], names[index]];
    if (given.kind === "variable" && frame.usesOf(target) === 0) return [];
    const value = (given.kind === "variable" && frame.postponed.get(given)) || given;
    const reads = (isLoop ? freeVariables(value) : []).map((read) => frame.inlineFields.get(read)?.holder ?? read);
    return value === target ? [] : [{ target, name, value, reads: new Set(reads) }];
  });
  while (moves.length > 0) {
    const firstEffect = moves.find((move) => !isPure(move.value));
    const isReady = (move: Move): boolean =>
      (move === firstEffect || isPure(move.value)) &&
      moves.every((other) => other === move || !other.reads.has(move.target));
    const ready = moves.findIndex(isReady);
    if (ready >= 0) {
      out.add(printMove(frame, moves.splice(ready, 1)[0], isLoop));
      continue;
    }
    const move = firstEffect ?? moves.find(({ reads }) => reads.size > 0) ?? moves[0];
    const waiting = frame.temporary(`next${move.name[0].toUpperCase()}${move.name.slice(1)}`, move.target.type);
    bind(frame, out, "const", waiting, move.value);
    moves[moves.indexOf(move)] = { ...move, value: waiting, reads: new Set() };
  }
}
