// The IR's primitives, each by the form that it declares.

import type { Expression, Operation, Variable } from "../../ir/expressions.js";
import type { Coercion, Primitive, Special } from "../../ir/primitives.js";
import { instantiate, NAT, type Type, U32, UNKNOWN } from "../../ir/types.js";
import { bracketed, from } from "../code.js";
import { propertyAccess } from "../literals.js";
import { typedArrayOf } from "../types.js";
import { narrowedBy, printTest } from "./conditions.js";
import {
  ownType,
  printArguments,
  printCall,
  printExpression,
  printKnownField,
  valueOfAssignment,
} from "./expressions.js";
import type { Frame } from "./frame.js";
import { printLayout } from "./kernels.js";
import { atLeast, binary, called, firstText, Precedence, type Printed, prefixed, primary } from "./syntax.js";
import { isPure } from "./usage.js";

/** A primitive of the emitter's own, which says how it is written. */
export type HandWritten = Primitive & Readonly<{ print: (operands: Printed[], frame: Frame) => Printed }>;

const isHandWritten = (primitive: Primitive): primitive is HandWritten => "print" in primitive;

/** The runtime's functions that give an array of the kind that they take, plain or typed. */
const KEEP_ARRAY_KIND = new Set(["joinHalves", "lowHalf", "highHalf", "copyArray"]);

/** The operators whose result's low 32 bits depend only on their operands' low 32 bits. */
const WRAPPING = new Set(["+", "-", "&", "|", "^", "~", "<<", ">>>", "Math.imul"]);

function spelling({ primitive: { form } }: Operation): string {
  if (form.kind === "infix" || form.kind === "prefix") return form.operator;
  return form.kind === "global" ? form.path : form.kind;
}

function coercionOf({ primitive: { form } }: Operation): Coercion {
  return "coercion" in form ? form.coercion : undefined;
}

/** Whether the operation cuts its result to 32 bits, and gives the same if its operands are not cut first. */
function wraps(operation: Operation): boolean {
  const [name, coercion] = [spelling(operation), coercionOf(operation)];
  return name === ">>>" || ((coercion === "u32" || coercion === "i32") && (WRAPPING.has(name) || name === "convert"));
}

/** A number of which only the low 32 bits count, so that `(a + b + c) >>> 0` needs no inner `>>> 0`. */
function printLowBits(frame: Frame, expression: Expression): Printed {
  if (expression.kind !== "operation" || !wraps(expression)) return printExpression(frame, expression, U32);
  const { code, precedence } = printUncoerced(frame, expression);
  return { code: from(expression.span, code), precedence };
}

function printOperands(frame: Frame, operation: Operation): Printed[] {
  const { primitive, typeArguments, args } = operation;
  // A `Nat` may have 48 bits, and a long sum of those would be rounded.
  const isWide = (arg: Expression): boolean => arg.kind === "operation" && spelling(arg) === "convert";
  if (!wraps(operation)) return printArguments(frame, primitive, typeArguments, args);
  const adds = spelling(operation) === "+" || spelling(operation) === "-";
  return args.map((arg) => (adds && isWide(arg) ? printExpression(frame, arg, U32) : printLowBits(frame, arg)));
}

/** Whether `tsc` knows the very values that `expression` may have, and would refuse to compare it with another. */
export function hasLiteralType(frame: Frame, expression: Expression): boolean {
  if (expression.kind === "variable") return frame.isNarrowed(expression);
  if (expression.kind !== "operation") return expression.kind === "literal" || expression.kind === "if";
  if (isHandWritten(expression.primitive)) return false;
  return ["convert", "-", "!"].includes(spelling(expression)) && expression.args.length === 1
    ? hasLiteralType(frame, expression.args[0])
    : false;
}

export function printInfix(frame: Frame, operation: Operation, operator: string): Printed {
  const [first, second] = operation.args;
  if (operator === "&&" || operator === "||") {
    const rest = frame.narrowing(narrowedBy(first, operator === "&&"), () => printTest(frame, second, true));
    return binary(printTest(frame, first, true), operator, rest);
  }
  const [left, right] = printOperands(frame, operation);
  if (operator.endsWith("==") && hasLiteralType(frame, first) && hasLiteralType(frame, second)) {
    return binary(frame.widen(left, operation.primitive.parameters[0].type), operator, right);
  }
  // TypeScript reads `f(a < b, c > (d))` as a call with type arguments.
  const isAmbiguous = operator === ">" && (right.precedence < Precedence.sum || firstText(right.code) === "(");
  return isAmbiguous && isPure(first) ? binary(right, "<", left) : binary(left, operator, right);
}

function printUncoerced(frame: Frame, operation: Operation): Printed {
  const { form } = operation.primitive;
  if (form.kind === "infix") return printInfix(frame, operation, form.operator);
  if (spelling(operation) === "!") return printTest(frame, operation.args[0], false);
  const operands = printOperands(frame, operation);
  switch (form.kind) {
    case "prefix":
      return prefixed(form.operator, operands[0]);
    case "global":
      return called(form.path, operands);
    case "method":
      return called([atLeast(Precedence.primary, operands[0]), `.${form.name}`], operands.slice(1));
    case "property":
      return primary(atLeast(Precedence.primary, operands[0]), propertyAccess(form.name));
    default:
      return operands[0];
  }
}

function printCoerced(frame: Frame, operation: Operation): Printed {
  const value = printUncoerced(frame, operation);
  const isSmall = (arg: Expression): boolean => arg.kind === "literal" && Number(arg.value) < 2 ** 31;
  switch (coercionOf(operation)) {
    case "u32":
      return spelling(operation) === "&" && operation.args.some(isSmall) ? value : binary(value, ">>>", primary("0"));
    case "i32":
      return binary(value, "|", primary("0"));
    case "f32":
      return called("Math.fround", [value]);
    case "floor":
      return called("Math.floor", [value]);
    case "nat":
      return called(frame.linker.runtime("core", "inNatRange"), [value]);
    case undefined:
      return value;
  }
}

export function printOperation(frame: Frame, operation: Operation, wanted: Type): Printed {
  const { primitive, typeArguments, args } = operation;
  const { form } = primitive;
  if (isHandWritten(primitive)) {
    return frame.coerce(primitive.print(printArguments(frame, primitive, [], args), frame), primitive.result, wanted);
  }
  switch (form.kind) {
    case "runtime":
      if (KEEP_ARRAY_KIND.has(form.name)) {
        const array: Type = { kind: "array", element: elementOf(operation) };
        const arrays = args.map((arg) => printExpression(frame, arg, array));
        return frame.coerce(
          called([frame.linker.runtime(form.module, form.name), frame.typeArguments([array])], arrays),
          array,
          wanted,
        );
      }
      return printCall(frame, frame.linker.runtime(form.module, form.name), primitive, typeArguments, args, wanted);
    case "foreign":
      return printCall(
        frame,
        frame.linker.foreign(form.declaration, primitive),
        primitive,
        typeArguments,
        args,
        wanted,
      );
    case "kernel": {
      const operands = printArguments(frame, primitive, [], args);
      return frame.coerce(printLayout(frame.linker, form.layout, operands), primitive.result, wanted);
    }
    case "special":
      return printSpecial(frame, form.name, operation, wanted);
    case "field": {
      const cell = printKnownField(frame, args[0] as Variable, form.variant, form.field);
      return frame.coerce(primary(cell.code), cell.type, wanted);
    }
    case "property": {
      // Arrays of every kind have a length, so none needs a cast for it.
      const own = ownType(args[0]);
      if (own.kind !== "array") break;
      const length = primary(atLeast(Precedence.primary, printExpression(frame, args[0], own)), `.${form.name}`);
      return frame.coerce(length, primitive.result, wanted);
    }
  }
  const result = instantiate(primitive.result, primitive.typeParameters, typeArguments);
  return frame.coerce(printCoerced(frame, operation), result, wanted);
}

/** The type of the cells of an operation's first operand. */
function elementOf({ args, typeArguments }: Operation): Type {
  const own = ownType(args[0]);
  return own.kind === "array" ? own.element : (typeArguments[0] ?? UNKNOWN);
}

/** A read or a write. The array is a variable, so the mask may name it again. */
export function printAccess(frame: Frame, operation: Operation): Printed {
  const [subject, index, value] = operation.args;
  const element = elementOf(operation);
  const printed = printExpression(frame, subject, { kind: "array", element });
  const position = printLowBits(frame, index);
  const stored = value === undefined ? [] : [printExpression(frame, value, element)];
  const array = atLeast(Precedence.primary, printed);
  const mask = binary(primary(array, ".length"), "-", primary("1"));
  const isFirst = index.kind === "literal" && index.value === 0;
  const cell = [array, "[", isFirst ? "0" : binary(position, "&", mask).code, "]"];
  return value === undefined
    ? primary(cell)
    : { code: [cell, " = ", stored[0].code], precedence: Precedence.assignment };
}

function printSpecial(frame: Frame, name: Special, operation: Operation, wanted: Type): Printed {
  const { args } = operation;
  const element = operation.typeArguments[0] ?? UNKNOWN;
  const typed = typedArrayOf(element);
  const array: Type = { kind: "array", element };
  const elements = (type: Type): Printed[] => args.map((arg) => printExpression(frame, arg, type));
  const literal = (type: Type): Printed => {
    const items = elements(type).map((item) => item.code);
    return primary(bracketed("[", items, "]"));
  };
  switch (name) {
    case "newArray": {
      if (typed === undefined) {
        return printCall(frame, frame.linker.runtime("core", "arrayNew"), operation.primitive, [element], args, wanted);
      }
      const size = called(frame.linker.runtime("core", "arraySize"), [printExpression(frame, args[0], NAT)]);
      const empty = called(`new ${typed}`, [size]);
      const isZero = args[1].kind === "literal" && Object.is(args[1].value, 0);
      const filled = isZero ? empty : called([empty.code, ".fill"], [printExpression(frame, args[1], element)]);
      return frame.coerce(filled, array, wanted);
    }
    case "leaf":
    case "items": {
      if (name === "leaf" && typed) return frame.coerce(called(`${typed}.of`, elements(element)), array, wanted);
      const takesTypeFromPlace = wanted.kind === "array" && typedArrayOf(wanted.element) === undefined;
      if (takesTypeFromPlace) return literal(wanted.element);
      return frame.coerce(literal(UNKNOWN), { kind: "array", element: UNKNOWN }, wanted);
    }
    case "read":
      return frame.coerce(printAccess(frame, operation), elementOf(operation), wanted);
    case "write":
      return valueOfAssignment(frame, printAccess(frame, operation).code, wanted);
    case "hole":
      return primary(frame.isTyped ? "null!" : "null");
    case "self":
      return primary(frame.lambdaName);
    case "yield": {
      const code = ["yield ", printExpression(frame, args[0], UNKNOWN).code];
      return frame.coerce({ code, precedence: Precedence.assignment }, UNKNOWN, wanted);
    }
  }
}
