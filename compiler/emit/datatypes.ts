// A datatype as a union of object types, told apart by `$`.

import type { Union, Variant } from "../ir/types.js";
import { type Code, hardLine, indent, join } from "./code.js";
import { commentAbove } from "./comments.js";
import type { Linker } from "./linker.js";
import { propertyKey, stringLiteral } from "./literals.js";
import type { TypeDeclaration } from "./module.js";
import { nameTypeParameters, objectType, type TypeNames, typeText } from "./types.js";

function variantType(variant: Variant, names: TypeNames): Code {
  const fields = variant.fields.map(
    ({ name, type }) => `readonly ${propertyKey(name)}: ${typeText(type, names, name)}`,
  );
  return objectType([`readonly $: ${stringLiteral(variant.tag)}`, ...fields]);
}

export function declareUnion(linker: Linker, union: Union, name: string): TypeDeclaration {
  const { declaration, typeParameters, variants } = union;
  const mentioned = variants.flatMap(({ fields }) => fields.map((field) => field.type));
  const parameters = nameTypeParameters(linker.openFunction(new Set()), typeParameters, mentioned);
  const names = { linker, parameters };
  const alternatives = variants.map((variant) => [
    commentAbove(variant.declaration.span).map((text) => [`// ${text}`.trimEnd(), hardLine]),
    ["| ", indent(variantType(variant, names))],
  ]);
  const several = variants.length === 0 ? "never" : join(hardLine, alternatives);
  return {
    kind: "type",
    name,
    isExported: true,
    comment: commentAbove(declaration.span),
    typeParameters: [...parameters.values()],
    type: variants.length === 1 ? variantType(variants[0], names) : several,
  };
}
