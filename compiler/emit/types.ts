// The IR's types as TypeScript sees them: how each is written, and which may stand for which without a cast.

import { hasParameter, isBuffer, mentions } from "../ir/mentions.js";
import {
  type DataType,
  mapParameters,
  NAT,
  type Type,
  type TypeParameter,
  type Union,
  type Variant,
} from "../ir/types.js";
import { isPublic } from "./boundary/public-types.js";
import { isRefined } from "./boundary/records.js";
import { type Code, flatText, group, ifBroken, indent, join, line } from "./code.js";
import type { Linker } from "./linker.js";
import { propertyKey } from "./literals.js";
import { pascalCase, type Scope } from "./names.js";

export type TypeNames = Readonly<{ linker: Linker; parameters: ReadonlyMap<TypeParameter, string> }>;

const NUMBERS = { nat: "Nat", u32: "U32", f32: "F32" } as const;

export function typedArrayOf(element: Type): "Float32Array" | "Uint32Array" | undefined {
  if (element.kind === "f32") return "Float32Array";
  return element.kind === "u32" ? "Uint32Array" : undefined;
}

/** A datatype that takes more columns than this is declared once, under a name. */
const LONGEST_TYPE = 80;

export const isBase = ({ declaration }: Union, name: string): boolean =>
  declaration.inBase && declaration.name.text === name;

const isPair = ({ union }: DataType): boolean => isBase(union, "Sigma");

/** The parts of a tuple, which is a pair with the others in its second place. Any other type is its only part. */
export function tupleParts(type: Type): Type[] {
  const parts: Type[] = [];
  let rest = type;
  for (; rest.kind === "data" && isPair(rest); rest = rest.args[1]) parts.push(rest.args[0]);
  return [...parts, rest];
}

/** `role` says what has the type, such as a parameter's name. A long type is named after the first that has it. */
export function typeText(type: Type, names: TypeNames, role = ""): string {
  const { linker } = names;
  const text = (part: Type): string => typeText(part, names);
  switch (type.kind) {
    case "nat":
    case "u32":
    case "f32":
      return linker.runtimeType("core", NUMBERS[type.kind]);
    case "char":
      return linker.runtimeType("core", "Char");
    case "bool":
      return "boolean";
    case "nothing":
      return "null";
    case "string":
    case "unknown":
      return type.kind;
    case "parameter":
      return names.parameters.get(type) ?? "unknown";
    case "data": {
      const code = dataCode(type, names);
      const flat = flatText(code);
      return flat.length <= LONGEST_TYPE || hasParameter(type) ? flat : linker.alias(flat, aliasName(type, role), code);
    }
    case "function":
      return `(value: ${text(type.parameter)}) => ${text(type.result)}`;
    case "array": {
      const { element } = type;
      return typedArrayOf(element) ?? (element.kind === "function" ? `(${text(element)})[]` : `${text(element)}[]`);
    }
    case "io":
      return `${linker.runtimeType("io", "IO")}<${text(type.answer)}>`;
    case "step":
      return `${linker.runtimeType("core", "Step")}<${text(type.answer)}>`;
    case "handle":
      return linker.runtimeType("io", type.name) + typeArgumentsText(type.args, names);
    case "buffer": {
      if (!isPublic(type)) return linker.runtimeType("tensor", "TensorBuffer");
      const shape = type.sizes && `<[${type.sizes.map((size) => size ?? "number").join(", ")}]>`;
      return linker.runtimeType("tensor", "Tensor") + (shape ?? "");
    }
  }
}

function dataCode(type: DataType, names: TypeNames): Code {
  const name = names.linker.union(type.union);
  if (isPair(type)) {
    const parts = tupleParts(type).map((part) => typeText(part, names));
    const firsts = parts.slice(0, -1).map((part) => [`${name}<${part},`, line]);
    return group(firsts, parts[firsts.length], ">".repeat(firsts.length));
  }
  const declared = name + typeArgumentsText(type.args, names);
  if (!isRefined(type)) return declared;
  const fields = type.fields.map(({ name, type }) => `readonly ${propertyKey(name)}: ${typeText(type, names, name)}`);
  return [declared, " & ", objectType(fields)];
}

export function objectType(members: readonly string[]): Code {
  return group("{", indent(line, join([";", line], members), ifBroken(";")), line, "}");
}

function aliasName(type: DataType, role: string): string {
  const isBare = mentions([type], (part) => isBuffer(part) && !isPublic(part));
  const head = isPair(type) ? "tuple" : type.union.declaration.name.text;
  const words = role === "" || role === head.toLowerCase() ? [head, "type"] : [role];
  return pascalCase([...(isBare ? ["bare"] : []), ...words].join("."));
}

export function typeArgumentsText(args: readonly Type[], names: TypeNames): string {
  return args.length === 0 ? "" : `<${args.map((arg) => typeText(arg, names)).join(", ")}>`;
}

/** One that none of the `mentioned` types uses starts with `_`, which tells `tsc` that this is meant. */
export function nameTypeParameters(
  scope: Scope,
  parameters: readonly TypeParameter[],
  mentioned: readonly Type[],
): Map<TypeParameter, string> {
  const used = new Set<TypeParameter>();
  const note = (parameter: TypeParameter): Type => {
    used.add(parameter);
    return parameter;
  };
  for (const type of parameters.length > 0 ? mentioned : []) mapParameters(type, note);
  return new Map(parameters.map((each) => [each, scope.claimType(used.has(each) ? each.name : `_${each.name}`)]));
}

/** Replaces type parameters as TypeScript does: `A[]` at a number is an array of numbers, and not a typed one. */
export function substitute(type: Type, parameters: readonly TypeParameter[], args: readonly Type[]): Type {
  if (parameters.length === 0) return type;
  const change = (part: Type): Type => substitute(part, parameters, args);
  switch (type.kind) {
    case "array": {
      const element = change(type.element);
      return { kind: "array", element: typedArrayOf(element) && !typedArrayOf(type.element) ? NAT : element };
    }
    case "data":
    case "handle":
      return { ...type, args: type.args.map(change) };
    case "function":
      return { kind: "function", parameter: change(type.parameter), result: change(type.result) };
    case "io":
    case "step":
      return { kind: type.kind, answer: change(type.answer) };
    default:
      return mapParameters(type, (parameter) => args[parameters.indexOf(parameter)] ?? parameter);
  }
}

export function fieldType(variant: Variant, index: number, type: DataType): Type {
  return substitute(variant.fields[index].type, variant.union.typeParameters, type.args);
}

/** The kind of JavaScript value, where several of the IR's types share one. */
function family(type: Type): string {
  if (type.kind === "nat" || type.kind === "u32" || type.kind === "f32") return "number";
  return type.kind === "char" ? "string" : type.kind;
}

function related(from: Type, to: Type, exactly: boolean): boolean {
  if (from === to || (to.kind === "unknown" && !exactly)) return true;
  if (to.kind === "step" && from.kind !== "step" && !exactly) return related(from, to.answer, false);
  if (family(from) !== family(to)) return false;
  const same = (left: readonly Type[], right: readonly Type[]): boolean =>
    left.every((arg, index) => related(arg, right[index], true));
  switch (from.kind) {
    case "parameter":
      return false;
    case "data":
      return to.kind === "data" && from.union === to.union && !isRefined(to) && same(from.args, to.args);
    case "handle":
      return to.kind === "handle" && from.name === to.name && same(from.args, to.args);
    case "function":
      return (
        to.kind === "function" &&
        related(to.parameter, from.parameter, exactly) &&
        related(from.result, to.result, exactly)
      );
    case "array":
      return (
        to.kind === "array" &&
        typedArrayOf(from.element) === typedArrayOf(to.element) &&
        related(from.element, to.element, true)
      );
    case "io":
    case "step":
      return "answer" in to && related(from.answer, to.answer, true);
    case "buffer":
      if (to.kind !== "buffer" || isPublic(from) !== isPublic(to)) return false;
      return !isPublic(from) || JSON.stringify(from.sizes) === JSON.stringify(to.sizes) || (!exactly && !to.sizes);
    default:
      return true;
  }
}

/** Whether `tsc` is sure to accept a `from` where it wants a `to`. */
export const isAssignable = (from: Type, to: Type): boolean => related(from, to, false);
export const isSameType = (left: Type, right: Type): boolean => related(left, right, true);
