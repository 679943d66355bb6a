// V8 reads a field quickly where it has seen at most four shapes of object, and a shape is a list of field names. So a
// match on a datatype with more is slow, unless its constructors are padded with one another's fields.
// JavaScript must never see such a cell. Only code under a *sealed* root pads: one whose signature, and whose foreign
// defs, have no way to pass the datatype. A function that builds cells for other roots too is copied.

import { Builder } from "../builder.js";
import { calleesOf, groupsFrom, reachable } from "../call-graph.js";
import { derive, type Expression, type Func, newVariable, nothing } from "../expressions.js";
import { mentions } from "../mentions.js";
import { contains, copyBody, rewrite, sizeOf, walk } from "../traverse.js";
import { type Field, NOTHING, type Signature, type Type, type Union, type Variant } from "../types.js";

const MOST_SHAPES = 4;
/** The most fields in a cell. A wide one costs more to make, so the second is only for what the first cannot fit. */
const WIDTHS = [8, 16];
/** The most code that a reader is asked to meet twice. */
const MOST_COPIED = 600;

/** The bodies are flat, and stay so. */
export function padCells(roots: readonly Func[]): void {
  const padded = paddedVariants(reachable(roots));
  if (padded.size === 0) return;
  const unions = new Set([...padded.keys()].map(({ union }) => union));
  const leaking = reaching(roots, calleesOf, (node) =>
    node.kind === "operation" && node.primitive.form.kind === "foreign" ? mayPass(node.primitive, unions) : false,
  );
  const sealed = new Set(roots.filter((root) => !leaking.has(root) && !mayPass(root, unions)));
  const unsealedCallees = (func: Func): Func[] => calleesOf(func).filter((callee) => !sealed.has(callee));
  const open = roots.filter((root) => !sealed.has(root));
  const seen = new Set(groupsFrom(open, unsealedCallees).flat());
  const builders = reaching(sealed, unsealedCallees, (node) => node.kind === "construct" && padded.has(node.variant));
  const shared = [...builders].filter((func) => seen.has(func));
  if (shared.reduce((size, { body }) => size + sizeOf(body), 0) > MOST_COPIED) return;

  const copies = new Map(shared.map((func) => [func, derive(func, "padded", copyBody(func.parameters, func.body))]));
  const makers = new Map<Variant, Func>();
  for (const func of [...builders].map((builder) => copies.get(builder) ?? builder)) {
    func.body = rewrite(func.body, (node) => {
      if (node.kind === "call") return { ...node, callee: copies.get(node.callee) ?? node.callee };
      if (node.kind !== "construct" || !padded.has(node.variant)) return node;
      const { variant, type, args, span } = node;
      const maker = makers.get(variant) ?? makerOf(variant, padded.get(variant) as Variant, func);
      makers.set(variant, maker);
      return { kind: "call", span, callee: maker, typeArguments: type.args, args };
    });
  }
}

/** The functions under `starts` that hold a node which passes the test, or that lead to one. */
function reaching(
  starts: Iterable<Func>,
  callees: (func: Func) => Func[],
  test: (node: Expression) => boolean,
): Set<Func> {
  const found = new Set<Func>();
  const reaches = (func: Func): boolean => contains(func.body, test) || callees(func).some((one) => found.has(one));
  for (const group of groupsFrom(starts, callees)) if (group.some(reaches)) for (const func of group) found.add(func);
  return found;
}

function mayPass({ typeParameters, parameters, result }: Signature, unions: ReadonlySet<Union>): boolean {
  const types = [result, ...parameters.map(({ type }) => type)];
  return (
    typeParameters.length > 0 ||
    mentions(types, (type) => type.kind === "unknown" || (type.kind === "data" && unions.has(type.union)))
  );
}

/** A function from the constructor's own fields to its padded cell. It stands in the module of `user`. */
function makerOf({ union, tag, fields }: Variant, padded: Variant, user: Func): Func {
  const build = new Builder(user.span);
  const { typeParameters } = union;
  const result: Type = { kind: "data", union, args: typeParameters };
  const parameters = fields.map(({ name, type }) => newVariable(name, type));
  // A field that only ever holds numbers is stored without a box.
  const blank = (field: Field): Expression => (isNumber(field) ? build.literal(field.type, 0) : nothing(user.span));
  const args = padded.fields.map((field) => parameters.find(({ name }) => name === field.name) ?? blank(field));
  const body = build.construct(padded, result, args);
  return derive(user, "padded", { name: `${tag}.padded`, typeParameters, parameters, result, body });
}

/** The padded form of each constructor that needs one, among the datatypes that `functions` match on. */
function paddedVariants(functions: readonly Func[]): Map<Variant, Variant> {
  const matched = new Set<Union>();
  for (const { body } of functions)
    walk(body, (node) => node.kind === "match" && matched.add(node.arms[0].variant.union));
  return new Map([...matched].flatMap((union) => WIDTHS.map((width) => padUnion(union, width)).find(Boolean) ?? []));
}

const shapeOf = (fields: readonly Field[]): string => fields.map(({ name }) => name).join();
const isNumber = ({ type }: Field): boolean => ["nat", "u32", "f32"].includes(type.kind);

/** Puts each constructor in the first shape that has room for it. Those with no fields are constants, and stay bare. */
function padUnion({ variants }: Union, width: number): [Variant, Variant][] | undefined {
  if (new Set(variants.map(({ fields }) => shapeOf(fields))).size <= MOST_SHAPES) return [];
  const shapes: Map<string, Field>[] = [];
  const homes = variants
    .filter(({ fields }) => fields.length > 0)
    .map((variant): [Variant, Map<string, Field>] => {
      const fits = (shape: Map<string, Field>): boolean =>
        shape.size + variant.fields.filter(({ name }) => !shape.has(name)).length <= Math.max(width, shape.size);
      const home = shapes.find(fits) ?? shapes[shapes.push(new Map()) - 1];
      for (const field of variant.fields) home.set(field.name, field);
      return [variant, home];
    });
  if (shapes.length + Number(homes.length < variants.length) > MOST_SHAPES) return undefined;
  return homes.map(([variant, shape]) => {
    const fields = [...shape.values()].map(
      (other): Field =>
        variant.fields.find(({ name }) => name === other.name) ??
        (isNumber(other) ? other : { name: other.name, type: NOTHING }),
    );
    return [variant, { ...variant, fields }];
  });
}
