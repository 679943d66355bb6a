// Statements that give variables their values: constants, the fields of a match, and the arguments of a jump.

import type { Arm, Expression, Variable } from "../../ir/expressions.js";
import { freeVariables } from "../../ir/traverse.js";
import { type DataType, UNKNOWN } from "../../ir/types.js";
import { bracketed, type Code, from } from "../code.js";
import { propertyAccess, propertyKey } from "../literals.js";
import { fieldKey, fieldType, isSameType } from "../types.js";
import { ownType, printExpression, printFill } from "./expressions.js";
import { type Frame, isPure } from "./frame.js";
import { hasLiteralType, printAccess } from "./operations.js";
import { atLeast, Precedence, type Printed, primary } from "./syntax.js";

/** Statements in the making, and the names that they declare outside any inner block. */
export class Block {
  readonly statements: Code[] = [];
  readonly names: string[] = [];
  /** Control never reaches the end. */
  exits = false;
  /** About how many lines it takes. */
  size = 0;

  constructor(private readonly frame: Frame) {}

  add(statement: Code, size = 1): void {
    this.statements.push(statement);
    this.size += size;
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
  }
}

/** Evaluates `expression` for its effect alone. */
export function printEffect(frame: Frame, expression: Expression): Code {
  if (expression.kind === "fill") return from(expression.span, [printFill(frame, expression), ";"]);
  if (expression.kind === "operation" && expression.primitive.name === "write") {
    return from(expression.span, [printAccess(frame, expression).code, ";"]);
  }
  const value = printExpression(frame, expression, UNKNOWN);
  const standsAlone = ["call", "apply", "operation"].includes(expression.kind);
  return standsAlone ? [value.code, ";"] : ["void ", atLeast(Precedence.primary, value), ";"];
}

/** `tsc` narrows a variable to what it is given, and would then refuse a match that tests for anything else. */
function needsWidening(frame: Frame, variable: Variable, value: Expression): boolean {
  const isHole = value.kind === "operation" && value.primitive.name === "hole";
  return frame.isMatched(variable) && (value.kind === "construct" || isHole || hasLiteralType(frame, value));
}

export function bind(frame: Frame, out: Block, keyword: "const" | "let", variable: Variable, value: Expression): void {
  if (frame.usesOf(variable) === 0) {
    out.add(printEffect(frame, value));
    return;
  }
  const { type } = variable;
  const widens = needsWidening(frame, variable, value);
  const printed = printExpression(frame, value, type);
  // A named test would narrow the variables in it, and an array literal takes its type from its place.
  const isPlain = value.kind !== "operation" || !["bool", "array"].includes(type.kind);
  const isInferred =
    (value.kind !== "operation" || value.primitive.name !== "hole") &&
    isPlain &&
    !hasLiteralType(frame, value) &&
    type.kind !== "unknown" &&
    isSameType(ownType(value), type);
  const annotation = !frame.annotatesAll && (widens || isInferred) ? "" : frame.annotation(type);
  const code = (widens ? frame.widen(printed, type) : printed).code;
  const statement = [`${keyword} ${out.declare(variable)}${annotation} = `, code, ";"];
  out.add(value.kind === "variable" ? statement : from(value.span, statement));
}

/** Reads the fields that an arm uses from `subject`, which `tsc` knows to be of the arm's variant. */
export function bindFields(frame: Frame, out: Block, subject: Printed, type: DataType, { variant, fields }: Arm): void {
  const used = fields.flatMap((variable, index) => {
    if (frame.usesOf(variable) === 0) return [];
    const key = fieldKey(variant, index);
    const name = out.declare(variable, variable.name === "" || variable.name === "_" ? key : variable.name);
    return [{ variable, key, name, own: fieldType(variant, index, type) }];
  });
  const isPlain = !frame.annotatesAll && used.every(({ variable, own }) => isSameType(own, variable.type));
  if (used.length > 1 && isPlain) {
    const pattern = used.map(({ key, name }) => (key === name ? key : `${propertyKey(key)}: ${name}`));
    out.add(["const ", bracketed("{", pattern, "}"), " = ", subject.code, ";"]);
    return;
  }
  for (const { variable, key, name, own } of used) {
    const value = frame.coerce(primary(atLeast(Precedence.primary, subject), propertyAccess(key)), own, variable.type);
    out.add([`const ${name}${isPlain ? "" : frame.annotation(variable.type)} = `, value.code, ";"]);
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
  const printed = printExpression(frame, value, target.type);
  const widens = !isLoop && needsWidening(frame, target, value);
  const statement = [`${name} = `, (widens ? frame.widen(printed, target.type) : printed).code, ";"];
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
  const moves = values.flatMap((value, index): Move[] => {
    const [target, name] = [targets[index], names[index]];
    return value === target ? [] : [{ target, name, value, reads: new Set(isLoop ? freeVariables(value) : []) }];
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
