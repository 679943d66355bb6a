// Erasure of constructors, each by the representation of its datatype.

import { literalNames, root } from "../../core/names.js";
import type { ConstructorTerm } from "../../core/terms.js";
import type { Derivation } from "../../kernel/derivation.js";
import { Builder } from "../builder.js";
import type { Expression } from "../expressions.js";
import { type Primitive, primitives } from "../primitives.js";
import { type Type, UNKNOWN, type Union } from "../types.js";
import { tensorPrimitives } from "./tensors.js";
import type { TermEraser } from "./terms.js";

/** A list of this many written cells is made from a flat array: JavaScript's parsers recurse on nested objects. */
const LONG_LIST = 12;

export function eraseConstructor(terms: TermEraser, derivation: Derivation, term: ConstructorTerm): Expression {
  const { representations } = terms;
  const { name, span } = term;
  const build = new Builder(span);
  const member = representations.constructorNamed(name);
  const { kind } = representations.of(member.datatype);
  if (kind === "bool") return build.bool(name === literalNames.True);
  const matched = matchedVariable(terms, derivation, kind !== "union" && kind !== "array" && term.fields.length > 0);
  if (matched !== undefined) return matched;
  if (kind === "nat") return eraseSuccessors(terms, derivation, build);
  if (member.inBase && name === root.name("Con")) return eraseCells(terms, derivation, build);
  const args = derivation.parts.flatMap((part) => (part.live ? [terms.erase(part)] : []));
  switch (kind) {
    case "union":
      return build.construct(representations.variantOf(name), terms.typeOf(derivation), args);

    case "u32":
      return build.op("bitsOfWord", args[0]);
    case "f32":
      return build.op("floatOfBits", build.op("bitsOfWord", args[0]));
    case "char":
      return build.op("Char.from_u32", args[0]);
    case "string":
      return args.length === 0 ? build.string([]) : build.op("String.append", build.op("Char.show", args[0]), args[1]);
    case "array":
      return build.generic(
        primitives[args.length === 1 ? "leaf" : "joinHalves"],
        [elementOf(terms.typeOf(derivation))],
        args,
      );
    case "buffer":
      return build.generic(tensorPrimitives.pack, [], args);
    case "tensor":
      return args[0];
  }
}

/** The matched variable that a constructor rebuilds. With `evenIfWritten`, the user may have spelled it out. */
function matchedVariable(terms: TermEraser, derivation: Derivation, evenIfWritten: boolean): Expression | undefined {
  const { term } = derivation;
  if (term.kind !== "constructor" || (term.rebuilds === undefined && !evenIfWritten)) return undefined;
  const matched = terms.opened.find(term, derivation.context);
  return matched?.tree.use(matched.place, term.rebuilds ?? matched.place.name, () => terms.typeOf(derivation));
}

function elementOf(type: Type): Type {
  return type.kind === "array" ? type.element : type.kind === "data" ? type.args[0] : UNKNOWN;
}

function eraseSuccessors(terms: TermEraser, derivation: Derivation, build: Builder): Expression {
  let count = 0;
  let base: Expression | undefined;
  for (let rest = derivation; base === undefined; ) {
    if (rest.term.kind !== "constructor") base = terms.erase(rest);
    else if (rest.parts.length === 0) return build.nat(count);
    else {
      count++;
      rest = rest.parts[0];
      base = matchedVariable(terms, rest, true);
    }
  }
  return build.op("Nat.add", base, build.nat(count));
}

const listMakers = new WeakMap<Union, Primitive>();

function listOf(union: Union): Primitive {
  const { typeParameters } = union;
  const result: Type = { kind: "data", union, args: typeParameters };
  const parameters = [{ type: { kind: "array", element: typeParameters[0] } as const }, { type: result }];
  const form = { kind: "runtime", module: "core", name: "listOf" } as const;
  const primitive = listMakers.get(union) ?? {
    name: "listOf",
    typeParameters,
    parameters,
    result,
    effect: "pure",
    form,
  };
  listMakers.set(union, primitive);
  return primitive;
}

function eraseCells(terms: TermEraser, derivation: Derivation, build: Builder): Expression {
  const type = terms.typeOf(derivation);
  const items: Expression[] = [];
  let rest = derivation;
  do {
    items.push(terms.erase(rest.parts[0]));
    rest = rest.parts[1];
  } while (rest.term.kind === "constructor" && rest.parts.length === 2);
  const end = terms.erase(rest);
  const cell = terms.representations.variantOf(root.name("Con"));
  if (items.length < LONG_LIST)
    return items.reduceRight((tail, head) => build.construct(cell, type, [head, tail]), end);
  const element = [elementOf(type)];
  return build.generic(listOf(cell.union), element, [build.generic(primitives.items, element, items), end]);
}
