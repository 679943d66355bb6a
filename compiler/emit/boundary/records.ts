// A record's declared type cannot say what its sizes are: in `Adam<shapes>`, `params` is only `unknown`. An export's
// signature can, so there the record's type is joined with those of its fields:
// `Adam & { params: Pair<Tensor<…>, …> }`.

import { fieldTypesOf, isBuffer, mentions } from "../../ir/mentions.js";
import type { DataType, Field, Type } from "../../ir/types.js";
import type { Value } from "../../kernel/values.js";
import type { Sizes } from "./sizes.js";

/** `fields` are those of which more is known than the declaration says. */
export type Refined = DataType & Readonly<{ fields: readonly Field[] }>;

export const isRefined = (type: Type): type is Refined => type.kind === "data" && "fields" in type;

const MOST_PARTS = 1000;

const isVague = (type: Type): boolean =>
  type.kind === "unknown" ||
  (type.kind === "buffer" && type.isTensor && !type.sizes?.every((size) => size !== undefined));

/** `bare`, which is the IR's type for `type`, with each record in it refined. */
export function refine(sizes: Sizes, type: Value, bare: Type, work = { parts: MOST_PARTS }): Type {
  if (bare.kind !== "data" || work.parts-- <= 0 || !mentions([bare], isVague)) return bare;
  const { union } = bare;
  const data = sizes.whnf(type);
  if (data?.kind !== "datatype" || data.name !== union.declaration.name) return bare;
  const open = union.variants.flatMap((variant) => {
    const live = sizes.openFields(variant.declaration, data).filter(({ binder }) => binder.quantity !== "erased");
    return live.map((field, index) => ({ declared: variant.fields[index], type: field.type }));
  });
  if (union.declaration.inBase) {
    const args = bare.args.map((arg, index) => {
      const holder = open.find(({ declared }) => declared.type === union.typeParameters[index]);
      return holder === undefined ? arg : refine(sizes, holder.type, arg, work);
    });
    return args.some((arg, index) => arg !== bare.args[index]) ? { ...bare, args } : bare;
  }
  const isRecursive = mentions(fieldTypesOf(union), (part) => part.kind === "data" && part.union === union);
  if (union.variants.length !== 1 || isRecursive) return bare;
  const fields = open.flatMap(({ declared, type }): Field[] => {
    if (!mentions([declared.type], isVague)) return [];
    const own = refine(sizes, type, sizes.representations.typeOf(type), work);
    const saysNoMore =
      own.kind === "buffer" && declared.type.kind === "buffer" && `${own.sizes}` === `${declared.type.sizes}`;
    return saysNoMore || !(isRefined(own) || mentions([own], isBuffer)) ? [] : [{ name: declared.name, type: own }];
  });
  const refined: Refined = { ...bare, fields };
  return fields.length === 0 ? bare : refined;
}

/** As `mentions`, but a refined field counts in place of its declaration. */
export function refinedMentions(type: Type, test: (type: Type) => boolean): boolean {
  if (type.kind !== "data") return mentions([type], test);
  if (test(type) || type.args.some((arg) => refinedMentions(arg, test))) return true;
  if (!isRefined(type)) return mentions(fieldTypesOf(type.union), test);
  return type.union.variants[0].fields.some(({ name, type: declared }) =>
    refinedMentions(type.fields.find((field) => field.name === name)?.type ?? declared, test),
  );
}
