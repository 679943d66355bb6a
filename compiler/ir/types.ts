// The types of the IR: what TypeScript can say of a value. They never decide meaning, except that an array known to
// hold `u32` or `f32` is a typed one. Passes may lose precision, as the emitter casts wherever two types differ.

import type { Constructor, Datatype } from "../core/declarations.js";

/** `nothing` is a type, a quantity or a proof of an equation: `null` at run time. */
export type SimpleType = Readonly<{
  kind: "nat" | "u32" | "f32" | "bool" | "char" | "string" | "nothing" | "unknown";
}>;
/** Two type parameters are the same when they are one object. */
export type TypeParameter = Readonly<{ kind: "parameter"; name: string }>;
export type DataType = Readonly<{ kind: "data"; union: Union; args: readonly Type[] }>;
export type FunctionType = Readonly<{ kind: "function"; parameter: Type; result: Type }>;

export type Type =
  | SimpleType
  | TypeParameter
  | DataType
  | FunctionType
  | Readonly<{ kind: "array"; element: Type }>
  /** An action, which is also a function of its continuation. */
  | Readonly<{ kind: "io"; answer: Type }>
  /** What runs on the heap stack: the runtime's `Step`. */
  | Readonly<{ kind: "step"; answer: Type }>
  /** A handle of Base: the type that `runtime/io` exports under this name. */
  | Readonly<{ kind: "handle"; name: string; args: readonly Type[] }>
  /** A bare buffer. A tensor has the `sizes` that are literals in its type; they are absent if its rank is not. */
  | Readonly<{ kind: "buffer"; isTensor: boolean; sizes: readonly (number | undefined)[] | undefined }>;

/** A datatype whose values are objects, tagged by `$`. There is one `Union` for each declaration. */
export type Union = Readonly<{
  declaration: Datatype;
  /** The parameters that are types or families of types. */
  typeParameters: readonly TypeParameter[];
  variants: readonly Variant[];
}>;

/** `fields` are those that are not erased. `tag` and the fields' names are as in the source. */
export type Variant = Readonly<{ union: Union; declaration: Constructor; tag: string; fields: readonly Field[] }>;
export type Field = Readonly<{ name: string; type: Type }>;

/** The type of what is called: a function or a primitive. */
export type Signature = Readonly<{
  typeParameters: readonly TypeParameter[];
  parameters: readonly Readonly<{ type: Type }>[];
  result: Type;
}>;

export const NAT: Type = { kind: "nat" };
export const U32: Type = { kind: "u32" };
export const F32: Type = { kind: "f32" };
export const BOOL: Type = { kind: "bool" };
export const CHAR: Type = { kind: "char" };
export const STRING: Type = { kind: "string" };
export const NOTHING: Type = { kind: "nothing" };
export const UNKNOWN: Type = { kind: "unknown" };
export const BUFFER: Type = { kind: "buffer", isTensor: false, sizes: undefined };

/** `type` with each of its type parameters replaced. */
export function mapParameters(type: Type, replace: (parameter: TypeParameter) => Type): Type {
  switch (type.kind) {
    case "parameter":
      return replace(type);
    case "data":
    case "handle":
      return type.args.length === 0 ? type : { ...type, args: type.args.map((arg) => mapParameters(arg, replace)) };
    case "function":
      return {
        kind: "function",
        parameter: mapParameters(type.parameter, replace),
        result: mapParameters(type.result, replace),
      };
    case "array":
      return { kind: "array", element: mapParameters(type.element, replace) };
    case "io":
    case "step":
      return { kind: type.kind, answer: mapParameters(type.answer, replace) };
    default:
      return type;
  }
}

export function instantiate(type: Type, parameters: readonly TypeParameter[], args: readonly Type[]): Type {
  if (parameters.length === 0) return type;
  return mapParameters(type, (parameter) => args[parameters.indexOf(parameter)] ?? parameter);
}

/** The types of a variant's fields, in a value of `type`. */
export function fieldTypes(variant: Variant, type: Type): Type[] {
  const { typeParameters } = variant.union;
  const args = type.kind === "data" && type.union === variant.union ? type.args : typeParameters.map(() => UNKNOWN);
  return variant.fields.map((field) => instantiate(field.type, typeParameters, args));
}
