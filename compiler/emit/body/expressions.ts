// Expressions. Each is printed for the type that its place wants, and is cast if it has another.

import { stringOfCodes } from "../../../runtime/core/characters.js";
import { f32Show } from "../../../runtime/core/floats.js";
import type { Apply, Construct, Expression, Fill, If, Lambda, Literal, Variable } from "../../ir/expressions.js";
import { primitives } from "../../ir/primitives.js";
import { contains, walkRunning } from "../../ir/traverse.js";
import { type DataType, type FunctionType, type Signature, type Type, UNKNOWN, type Variant } from "../../ir/types.js";
import { block, bracketed, type Code, from, group, indent, line } from "../code.js";
import { numberLiteral, propertyAccess, propertyKey, stringLiteral } from "../literals.js";
import { fieldType, isAssignable, isSameType, substitute, typeText } from "../types.js";
import { narrowedBy, printTest } from "./conditions.js";
import type { Frame } from "./frame.js";
import { printOperation } from "./operations.js";
import { printBody } from "./statements.js";
import { asserted, atLeast, called, conditional, firstText, Precedence, type Printed, primary } from "./syntax.js";

/** Whether the IR allows `expression` where JavaScript wants an expression. */
export function isExpression(expression: Expression): boolean {
  if (expression.kind === "if") return isExpression(expression.yes) && isExpression(expression.no);
  return !["let", "match", "switch", "join", "loop", "jump", "unreachable"].includes(expression.kind);
}

export function printExpression(frame: Frame, expression: Expression, wanted: Type): Printed {
  if (expression.kind === "variable") return frame.coerce(frame.read(expression), expression.type, wanted);
  const { code, precedence } = printNode(frame, expression, wanted);
  return { code: expression.kind === "literal" ? code : from(expression.span, code), precedence };
}

function printNode(frame: Frame, expression: Expression, wanted: Type): Printed {
  switch (expression.kind) {
    case "literal":
      return frame.coerce(printLiteral(expression), expression.type, wanted);
    case "call": {
      const { callee, typeArguments, args } = expression;
      return printCall(frame, frame.linker.func(callee), callee, typeArguments, args, wanted);
    }
    case "operation":
      return printOperation(frame, expression, wanted);
    case "construct":
      return printConstruct(frame, expression, wanted);
    case "lambda":
      return printLambda(frame, expression, wanted);
    case "apply":
      return printApply(frame, expression, wanted);
    case "fill":
      return valueOfAssignment(frame, printFill(frame, expression), wanted);
    case "if":
      return printConditional(frame, expression, wanted);
    default:
      throw new Error(`a ${expression.kind} stands where an expression must, in \`${frame.func.name}\``);
  }
}

function printLiteral({ value, type }: Literal): Printed {
  if (typeof value === "boolean" || value === null) return primary(String(value));
  if (typeof value !== "number") return primary(stringLiteral(stringOfCodes(value)));
  if (type.kind === "char") return primary(stringLiteral(stringOfCodes([value])));
  // `Math.fround(0.1)` says what the source said, and engines fold it to 0.10000000149011612.
  const short = type.kind === "f32" && Number.isFinite(value) ? Number(f32Show(value)) : value;
  if (short !== value && Math.fround(short) === value) return primary(`Math.fround(${short})`);
  const code = numberLiteral(value);
  return { code, precedence: code.startsWith("-") ? Precedence.prefix : Precedence.primary };
}

export function printArguments(
  frame: Frame,
  signature: Signature,
  typeArguments: readonly Type[],
  args: readonly Expression[],
): Printed[] {
  return args.map((arg, index) => {
    const type = signature.parameters[index]?.type ?? UNKNOWN;
    return printExpression(frame, arg, substitute(type, signature.typeParameters, typeArguments));
  });
}

/** Type arguments are always written: `tsc` would infer too narrow a type from a variable that has been tested. */
export function printCall(
  frame: Frame,
  name: Code,
  signature: Signature,
  typeArguments: readonly Type[],
  args: readonly Expression[],
  wanted: Type,
): Printed {
  const given = signature.typeParameters.map((_, index) => typeArguments[index] ?? UNKNOWN);
  const hugsLast = args.findIndex((arg) => arg.kind === "lambda") === args.length - 1;
  const call = called([name, frame.typeArguments(given)], printArguments(frame, signature, given, args), hugsLast);
  return frame.coerce(call, substitute(signature.result, signature.typeParameters, given), wanted);
}

/** What an object or a function is checked against. Under a cast there is nothing, and its parts need not fit. */
const placeOf = (wanted: Type): Type => (wanted.kind === "step" ? wanted.answer : wanted);

function printConstruct(frame: Frame, { variant, type: own, args }: Construct, wanted: Type): Printed {
  const place = placeOf(wanted);
  const takesTypeFromPlace = place.kind === "data" && place.union === variant.union;
  const type: DataType = takesTypeFromPlace ? place : own;
  if (args.length === 0) return frame.coerce(primary(frame.linker.constant(variant)), type, wanted);
  const fields = args.map((arg, index): Code => {
    const key = propertyKey(variant.fields[index].name);
    const value = printExpression(frame, arg, takesTypeFromPlace ? fieldType(variant, index, type) : UNKNOWN);
    return value.code === key ? key : [key, ": ", value.code];
  });
  const cell = primary(bracketed("{", [`$: ${stringLiteral(variant.tag)}`, ...fields], "}"));
  // `tsc` refuses a literal with more fields than its type has.
  const isPadded = !variant.union.variants.includes(variant);
  return frame.coerce(isPadded ? frame.widen(cell, type) : cell, type, wanted);
}

function printLambda(frame: Frame, lambda: Lambda, wanted: Type): Printed {
  const { parameter, body } = lambda;
  const isUsed = frame.usesOf(parameter) > 0;
  const place = placeOf(wanted);
  const fits = place.kind === "function" && (!isUsed || isAssignable(place.parameter, parameter.type));
  const type: FunctionType = fits ? place : { kind: "function", parameter: parameter.type, result: UNKNOWN };
  const name = isUsed ? frame.declare(parameter) : "";
  const isInferred = !isUsed || (fits && isSameType(place.parameter, parameter.type));
  const parameters = `(${name}${isInferred ? "" : frame.annotation(parameter.type)})`;
  const head = `${parameters} =>`;
  let code: Code;
  if (contains(body, isSelf, walkRunning)) code = printNamedLambda(frame, parameters, body, type.result);
  else if (isExpression(body)) {
    const next = nextStep(body);
    if (next !== undefined) frame.laterSteps.add(next);
    const value = printExpression(frame, body, type.result).code;
    if (firstText(value) === "{") code = [head, " (", value, ")"];
    else code = [head, frame.laterSteps.has(lambda) ? group(line, value) : group(indent(line, value))];
  } else code = [head, " ", block(printBody(frame, body, type.result))];
  frame.scope.release(name);
  return frame.coerce({ code, precedence: Precedence.assignment }, type, wanted);
}

/** The continuation of a step of a `do` block of actions. */
const nextStep = (node: Expression): Expression | undefined =>
  node.kind === "operation" && node.primitive.name === "IO.bind" ? node.args[1] : undefined;

const isSelf = (node: Expression): boolean => node.kind === "operation" && node.primitive === primitives.self;

function printNamedLambda(frame: Frame, parameters: string, body: Expression, result: Type): Code {
  const [outer, name] = [frame.lambdaName, frame.scope.claim("link")];
  frame.lambdaName = name;
  const statements = printBody(frame, body, result);
  frame.lambdaName = outer;
  frame.scope.release(name);
  return [`function ${name}${parameters}${frame.annotation(result)} `, block(statements)];
}

/** The type that `tsc` gives an expression where nothing is wanted of it, if that is one of the IR's. */
export function ownType(expression: Expression): Type {
  switch (expression.kind) {
    case "variable":
    case "literal":
      return expression.type;
    case "call":
      return substitute(expression.callee.result, expression.callee.typeParameters, expression.typeArguments);
    case "operation":
      return substitute(expression.primitive.result, expression.primitive.typeParameters, expression.typeArguments);
    case "apply": {
      const callee = ownType(expression.callee);
      return callee.kind === "function" ? callee.result : expression.type;
    }
    default:
      return UNKNOWN;
  }
}

function printApply(frame: Frame, { callee, argument, type: result }: Apply, wanted: Type): Printed {
  const own = ownType(callee);
  const type: FunctionType = own.kind === "function" ? own : { kind: "function", parameter: UNKNOWN, result };
  const head = frame.coerce(printExpression(frame, callee, own), own, type);
  const args = [printExpression(frame, argument, type.parameter)];
  return frame.coerce(called(atLeast(Precedence.primary, head), args, argument.kind === "lambda"), type.result, wanted);
}

/** A field of a cell whose variant the IR knows, although `tsc` does not. */
export function printKnownField(
  frame: Frame,
  cell: Variable,
  variant: Variant,
  field: number,
): { code: Code; type: Type } {
  const key = variant.fields[field].name;
  const isKnown = cell.type.kind === "data" && cell.type.union === variant.union;
  const type = isKnown ? fieldType(variant, field, cell.type) : UNKNOWN;
  const target = frame.isTyped
    ? asserted(frame.read(cell), `${isKnown ? "" : "unknown as "}{ ${propertyKey(key)}: ${typeText(type, frame)} }`)
    : frame.read(cell);
  return { code: [atLeast(Precedence.primary, target), propertyAccess(key)], type };
}

export function printFill(frame: Frame, { cell, variant, field, value }: Fill): Code {
  const { code, type } = printKnownField(frame, cell, variant, field);
  return [code, " = ", printExpression(frame, value, type).code];
}

export function valueOfAssignment(frame: Frame, assignment: Code, wanted: Type): Printed {
  return frame.coerce(primary("((", assignment, "), null)"), { kind: "nothing" }, wanted);
}

function printConditional(frame: Frame, { condition, yes, no }: If, wanted: Type): Printed {
  const branch = (body: Expression, holds: boolean): Printed =>
    frame.narrowing(narrowedBy(condition, holds), () => printExpression(frame, body, wanted));
  return conditional(printTest(frame, condition, true), branch(yes, true), branch(no, false));
}
