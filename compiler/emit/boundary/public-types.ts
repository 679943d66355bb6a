// Types as callers see them. Compiled code holds a bare buffer where a caller holds a `Tensor`, so a datatype that has
// a tensor in it is two types: `Model` for callers, and `BareModel` inside.

import { fieldTypesOf, isBuffer, mentions } from "../../ir/mentions.js";
import type { Type, Union, Variant } from "../../ir/types.js";
import { exportedTypeName } from "../names.js";
import { isRefined, type Refined } from "./records.js";

const publicThings = new WeakSet<Type | Union>();
const publicUnions = new WeakMap<Union, Union>();

export const isPublic = (thing: Type | Union): boolean => publicThings.has(thing);

export function publicUnion(bare: Union): Union {
  const known = publicUnions.get(bare);
  if (known !== undefined) return known;
  const variants: Variant[] = [];
  const union = isPublic(bare) || !mentions(fieldTypesOf(bare), isBuffer) ? bare : { ...bare, variants };
  publicUnions.set(bare, union);
  if (union === bare) return bare;
  publicThings.add(union);
  for (const variant of bare.variants) {
    const fields = variant.fields.map(({ name, type }) => ({ name, type: publicType(type) }));
    variants.push({ ...variant, union, fields });
  }
  return union;
}

/** Unless `hasSizes`, its tensors claim no shape. */
export function publicType(type: Type, hasSizes = true): Type {
  const change = (part: Type): Type => publicType(part, hasSizes);
  switch (type.kind) {
    case "buffer": {
      const tensor: Type = { ...type, sizes: hasSizes ? type.sizes : undefined };
      publicThings.add(tensor);
      return tensor;
    }
    case "data": {
      const data: Type = { kind: "data", union: publicUnion(type.union), args: type.args.map(change) };
      if (!isRefined(type)) return data;
      const refined: Refined = { ...data, fields: type.fields.map(({ name, type }) => ({ name, type: change(type) })) };
      return refined;
    }
    case "function":
      return { kind: "function", parameter: change(type.parameter), result: change(type.result) };
    case "array":
      return { kind: "array", element: change(type.element) };
    case "io":
      return { kind: "io", answer: change(type.answer) };
    default:
      return type;
  }
}

export function bareOrPublicName(union: Union): string {
  const name = exportedTypeName(union.declaration.name.text);
  return publicUnion(union) === union ? name : `Bare${name}`;
}
