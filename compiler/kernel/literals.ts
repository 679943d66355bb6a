// `lit.meaning`: a literal is one node, and shows one layer of its tree when a constructor is needed.

import { literalNames, type Name } from "../core/names.js";
import type { ConstructorTerm, NatTerm, StringTerm, Term, WordTerm } from "../core/terms.js";
import { type Construction, construction, knownWhnf, type Natural, NOTHING, type Value } from "./values.js";

const { Zero, Succ, SNil, SCon, Chr, U32, F32, WNil, WCon, True, False } = literalNames;

export type LiteralTerm = NatTerm | WordTerm | StringTerm;

export function numeral(count: number): Natural {
  return { kind: "nat", count, base: undefined };
}

/** `count` successors over `base`, as one node with the successors that `base` is already known to have. */
export function successors(count: number, base: Value | undefined): Value {
  if (base === undefined) return numeral(count);
  if (count === 0) return base;
  const known = knownWhnf(base);
  return known?.kind === "nat" && Number.isSafeInteger(count + known.count)
    ? { kind: "nat", count: count + known.count, base: known.base }
    : { kind: "nat", count, base };
}

/** `name{fields}`. The successor of a numeral is a numeral, so that counting keeps arithmetic native. */
export function construct(name: Name, fields: readonly Value[]): Value {
  if (name === Succ && fields.length === 1 && fields[0].kind === "nat") return successors(1, fields[0]);
  return construction(name, fields);
}

/** The successors that `value` shows, if it is a number in any spelling. */
export function asNatural(value: Value): Natural | undefined {
  if (value.kind === "nat") return value;
  if (value.kind !== "constructor") return undefined;
  if (value.name === Succ && value.fields.length === 1) return { kind: "nat", count: 1, base: value.fields[0] };
  return value.name === Zero && value.fields.length === 0 ? numeral(0) : undefined;
}

/** `red.literal`: the outermost constructor of `value`, if it shows one without reduction. */
export function asConstruction(value: Value): Construction | undefined {
  switch (value.kind) {
    case "constructor":
      return value;
    case "nat":
      if (value.count === 0) return construction(Zero, NOTHING);
      return construction(Succ, [successors(value.count - 1, value.base)]);
    case "u32":
    case "f32":
      return construction(value.kind === "u32" ? U32 : F32, [bitList<Value>(value.bits, construction)]);
    case "string": {
      const { codes, offset } = value;
      if (offset === codes.length) return construction(SNil, NOTHING);
      const head = construction(Chr, [{ kind: "u32", bits: codes[offset] }]);
      return construction(SCon, [head, { kind: "string", codes, offset: offset + 1 }]);
    }
    default:
      return undefined;
  }
}

/** The same layer as a term, for `check.literal`. */
export function openLiteral(literal: LiteralTerm): ConstructorTerm {
  const { span } = literal;
  const node = (name: Name, fields: readonly Term[]): ConstructorTerm => ({ kind: "constructor", span, name, fields });
  switch (literal.kind) {
    case "nat":
      return literal.value === 0 ? node(Zero, []) : node(Succ, [{ ...literal, value: literal.value - 1 }]);
    case "u32":
    case "f32":
      return node(literal.kind === "u32" ? U32 : F32, [bitList<Term>(literal.bits, node)]);
    case "string":
      return literal.codes.reduceRight(
        (tail, bits) => node(SCon, [node(Chr, [{ kind: "u32", span, bits }]), tail]),
        node(SNil, []),
      );
  }
}

function bitList<Tree>(bits: number, node: (name: Name, fields: readonly Tree[]) => Tree): Tree {
  let word = node(WNil, NOTHING);
  for (let place = 31; place >= 0; place--)
    word = node(WCon, [node((bits >>> place) & 1 ? True : False, NOTHING), word]);
  return word;
}
