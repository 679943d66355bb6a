// The defs of Base that are not compiled from their equations, and foreign defs.
// Each gives what its equations give; specs/ir/natives.spec.ts holds them to that on random arguments.

import { root } from "../../core/names.js";
import { type Expression, newVariable, typeOf, type Variable } from "../expressions.js";
import { type Effect, type Form, type PrimitiveName, primitives } from "../primitives.js";
import { type DataType, instantiate, NOTHING, UNKNOWN } from "../types.js";
import type { Native, Request, Site } from "./eraser.js";

/** The runtime exports `X.y_z` as `xYZ`. */
export const CORE_TWINS: ReadonlyMap<string, Effect> = new Map<string, Effect>([
  ["Nat.pow", "fails"],
  ...[
    "Nat.show Nat.read U32.pow U32.log2 U32.popcount U32.ctz U32.show U32.hex U32.read",
    "F32.pow F32.to_u32 F32.show F32.read Map.set Map.diff",
    "String.length String.take String.drop String.get String.reverse String.to_list String.from_list String.concat",
    "String.join String.repeat String.to_upper String.to_lower String.order String.starts_with String.ends_with",
    "String.contains String.split String.trim_start String.trim_end",
  ]
    .flatMap((names) => names.split(" "))
    .map((name) => [name, "pure"] as const),
]);

/** Besides these, `runtime/io` has every foreign def of Base. */
const ACTIONS = new Set(["IO.pure", "IO.bind", "IO.die", "IO.exit"]);

/** Writes a call in terms of primitives. Its arguments have been evaluated. */
type Expansion = (site: ExpansionSite, ...args: Variable[]) => Expression;
type ExpansionSite = Site &
  Readonly<{ make(constructorName: string, ...fields: Expression[]): Expression; request: Request }>;

const compare =
  (type: "Nat" | "U32"): Expansion =>
  ({ build, make }, a, b) =>
    build.if(
      build.op(`${type}.is_lt`, a, b),
      make("LT"),
      build.if(build.op(`${type}.is_eq`, a, b), make("EQ"), make("GT")),
    );

const get: Expansion = ({ build, make }, array, index) => make("Tuple", array, build.op("read", array, index));

/** Stores `next(old)` in a cell, and gives the array with `old`. */
const exchange =
  (next: (site: Site, old: Variable, ...operands: Variable[]) => Expression): Expansion =>
  (site, array, index, ...operands) =>
    site.build.bind(site.build.op("read", array, index), (old) =>
      write(site, array, index, next(site, old, ...operands), site.make("Tuple", array, old)),
    );

const atomic = (name: PrimitiveName): Expansion => exchange(({ build }, old, operand) => build.op(name, old, operand));

/** For a def that gives one of its arguments with its answer. The twin gives the answer alone. */
const handingBack =
  (index: number): Expansion =>
  (site, ...args) => {
    const { request } = site;
    const result = (request.header.result as DataType).args[1];
    const answer = declared(
      { ...request, header: { ...request.header, result } },
      twin("core", request.declaration.name.text),
      "pure",
    );
    return site.make("Tuple", args[index], answer({ ...site, args }));
  };

function write({ build }: Site, array: Variable, index: Variable, value: Expression, rest: Expression): Expression {
  return build.let(newVariable("", NOTHING), build.op("write", array, index, value), rest);
}

export const EXPANSIONS: ReadonlyMap<string, Expansion> = new Map(
  Object.entries<Expansion>({
    "Nat.cmp": compare("Nat"),
    "Nat.double": ({ build }, n) => build.op("Nat.add", n, n),
    "Nat.divmod": ({ build, make }, a, b) => make("Tuple", build.op("Nat.div", a, b), build.op("Nat.mod", a, b)),
    "U32.cmp": compare("U32"),
    "U32.inc": ({ build }, x) => build.op("U32.add", x, build.u32(1)),
    "U32.shl": ({ build }, x) => build.op("shiftLeft", x, build.nat(1)),
    "U32.shr": ({ build }, x) => build.op("shiftRight", x, build.nat(1)),
    "String.cmp": ({ build, make, request }, a, b) => {
      const order = request.eraser.target(root.name("String.order"), undefined, build.span);
      const result = order?.call({ build, args: [a, b], typeArguments: [], result: UNKNOWN }) as Expression;
      return make("Tuple", make("Tuple", a, b), result);
    },
    "Map.bit": handingBack(0),
    "Map.has": handingBack(0),
    "Map.get": handingBack(1),
    "Array.get": get,
    "Array.get_unchecked": get,
    "Array.set": (site, array, index, value) => write(site, array, index, value, array),
    "Array.swap": exchange((_site, _old, value) => value),
    "Array.size": ({ build, make }, array) => make("Tuple", array, build.op("length", array)),
    "Array.clone": ({ build, make }, array) => make("Tuple", array, build.op("copyArray", array)),
    "Array.atomic.add": atomic("U32.add"),
    "Array.atomic.min": atomic("U32.min"),
    "Array.atomic.max": atomic("U32.max"),
    "Array.atomic.and": atomic("U32.and"),
    "Array.atomic.or": atomic("U32.or"),
    "Array.atomic.xor": atomic("U32.xor"),
    "Array.atomic.fadd": atomic("F32.add"),
    "Array.atomic.exch": exchange((_site, _old, value) => value),
    "Array.atomic.cas": exchange(({ build }, old, expected, value) =>
      build.if(build.op("U32.is_eq", old, expected), value, old),
    ),
  }),
);

export function nativeOf(request: Request): Native | undefined {
  const { declaration, eraser } = request;
  const name = declaration.name.text;
  const isForeign = (eraser.evaluator.definitions.get(declaration.name).body?.foreign.length ?? 0) > 0;
  if (!declaration.inBase) return isForeign ? declared(request, { kind: "foreign", declaration }, "pure") : undefined;
  if (isForeign || ACTIONS.has(name)) return declared(request, twin("io", name), "pure");
  const effect = CORE_TWINS.get(name);
  if (effect !== undefined) return declared(request, twin("core", name), effect);
  const expansion = EXPANSIONS.get(name);
  if (expansion !== undefined) return (site) => expand(request, expansion, site);
  if (!Object.hasOwn(primitives, name)) return undefined;
  return ({ build, args, typeArguments }) => build.generic(primitives[name as PrimitiveName], typeArguments, args);
}

/** A primitive with the def's own type. */
function declared({ declaration, header }: Request, form: Form, effect: Effect): Native {
  const { typeParameters, parameters, result } = header;
  const primitive = { name: declaration.name.text, typeParameters, parameters, result, effect, form };
  return ({ build, args, typeArguments }) => build.generic(primitive, typeArguments, args);
}

function twin(module: string, name: string): Form {
  const [first, ...others] = name.split(/[._]/);
  const rest = others.map((word) => word[0].toUpperCase() + word.slice(1));
  return { kind: "runtime", module, name: first.toLowerCase() + rest.join("") };
}

function expand(request: Request, expansion: Expansion, site: Site): Expression {
  const { build, args, typeArguments } = site;
  const { typeParameters, parameters } = request.header;
  const variables = parameters.map(({ type }) => newVariable("", instantiate(type, typeParameters, typeArguments)));
  const make = (name: string, ...fields: Expression[]): Expression => {
    const variant = request.eraser.representations.variantOf(root.name(name));
    return build.construct(variant, { kind: "data", union: variant.union, args: fields.map(typeOf) }, fields);
  };
  return build.lets(variables, args, expansion({ ...site, make, request }, ...variables));
}
