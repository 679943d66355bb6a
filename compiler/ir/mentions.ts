// What a type is made of, down to the fields of its datatypes.

import type { Type, Union } from "./types.js";

function partsOf(type: Type): readonly Type[] {
  switch (type.kind) {
    case "data":
    case "handle":
      return type.args;
    case "function":
      return [type.parameter, type.result];
    case "array":
      return [type.element];
    case "io":
    case "step":
      return [type.answer];
    default:
      return [];
  }
}

export function fieldTypesOf({ variants }: Union): Type[] {
  return variants.flatMap(({ fields }) => fields.map(({ type }) => type));
}

/** Whether one of `types`, or any type within one or within its datatype's fields, passes `test`. */
export function mentions(types: readonly Type[], test: (type: Type) => boolean): boolean {
  const pending = [...types];
  const seen = new Set<Union>();
  for (let type = pending.pop(); type !== undefined; type = pending.pop()) {
    if (test(type)) return true;
    pending.push(...partsOf(type));
    if (type.kind !== "data" || seen.has(type.union)) continue;
    seen.add(type.union);
    pending.push(...fieldTypesOf(type.union));
  }
  return false;
}

export const isBuffer = (type: Type): boolean => type.kind === "buffer";

export function hasParameter(type: Type): boolean {
  return type.kind === "parameter" || partsOf(type).some(hasParameter);
}

/** Whether a value of the type is only cells, numbers and buffers: no buffer can be stored in it, or hide in it. */
export function isPlainData(type: Type): boolean {
  const hides = (part: Type): boolean =>
    part.kind === "array"
      ? !["f32", "u32", "nat"].includes(part.element.kind)
      : ["function", "io", "step", "handle", "unknown"].includes(part.kind);
  return !hasParameter(type) && !mentions([type], hides);
}
