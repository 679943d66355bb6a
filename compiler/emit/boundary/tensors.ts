// Tensors at the boundary: an argument is checked against its shape, and a result is given one.

import type { Name } from "../../core/names.js";
import { type Expression, newVariable, type Variable } from "../../ir/expressions.js";
import { BUFFER, NAT, type Type, UNKNOWN, type Union } from "../../ir/types.js";
import type { Data, Value } from "../../kernel/values.js";
import type { Frame } from "../body/frame.js";
import { called, Precedence, type Printed, primary } from "../body/syntax.js";
import { bracketed, type Code, join } from "../code.js";
import { stringLiteral } from "../literals.js";
import { typeText } from "../types.js";
import type { Operand } from "./glue.js";
import { publicType } from "./public-types.js";
import { describePath, type Site } from "./site.js";
import type { Opened, Sizes } from "./sizes.js";

/** The first places at which an erased size is looked for, where the tensors before them may be absent. */
const MOST_PLACES = 8;
const MOST_VISITS = 2000;

/** The array of a shape's sizes, where `isComplete` says that none is left undefined. */
function shapeCode(sizes: Sizes, site: Site, list: Value | undefined) {
  const { glue } = site;
  const shape = list && sizes.shape(list);
  // A size that is read from this very tensor fits it, and is left open so that an error does not quote it.
  const isReadHere = (size: Value, axis: number): boolean =>
    site.isInbound && sizes.readAt.get(size) === `${site.path} ${axis}`;
  const codeOf = (size: Value, axis: number) => (isReadHere(size, axis) ? undefined : sizes.code(glue, size));
  const rest = shape?.rest && sizes.code(glue, shape.rest);
  if (shape === undefined || (shape.rest !== undefined && rest === undefined)) return undefined;
  const known = shape.sizes.map(codeOf);
  const operands = known.map((size): Operand => [size ?? glue.code("undefined", NAT), NAT]);
  if (shape.rest !== undefined && rest !== undefined) operands.push([rest, sizes.listOfSizes]);
  const code = glue.written(operands, UNKNOWN, (printed, { linker }) => {
    const items = printed.map((each): Code => each.code);
    if (rest === undefined) return primary(bracketed("[", items, "]"));
    const spread = called(linker.runtime("core", "toArray"), printed.slice(-1));
    return known.length === 0 ? spread : primary(bracketed("[", [...items.slice(0, -1), ["...", spread.code]], "]"));
  });
  return { code, isComplete: !known.includes(undefined) };
}

/** `shape` is absent for a bare `Buffer`, which any tensor may stand for. */
export function crossTensor(sizes: Sizes, site: Site, value: Expression, shape: Value | undefined, bare: Type) {
  const { glue } = site;
  const keep = (buffer: Expression): Expression =>
    site.isRegion ? buffer : glue.call("tensor", "keepBuffers", [[buffer, BUFFER]], BUFFER);
  const known = shapeCode(sizes, site, shape);
  if (site.isInbound) {
    const bound = site.bound ? [site.bound] : [];
    const operands = [value, known?.code ?? glue.code("undefined"), ...bound, ...describePath(site)];
    return keep(glue.call("tensor", site.bound ? "unwrapIndices" : "unwrapTensor", operands, BUFFER));
  }
  if (known?.isComplete !== true) {
    if (shape !== undefined) sizes.unknownShapes++;
    const flat = publicType({ kind: "buffer", isTensor: true, sizes: [undefined] });
    return glue.call("tensor", "wrapTensor", [[keep(value), BUFFER]], flat);
  }
  const type = publicType(bare.kind === "buffer" ? bare : BUFFER);
  const print = (args: Printed[], frame: Frame): Printed => {
    const literal = frame.isTyped ? (/<.*>/.exec(typeText(type, frame))?.[0] ?? "<readonly number[]>") : "";
    return called([frame.linker.runtime("tensor", "wrapTensor"), literal], args);
  };
  return glue.written([[keep(value), BUFFER], known.code], type, print, "wrapTensor");
}

/** The site of a datatype's fields. Those of an `Indices` that comes in have a bound, even if its value is erased. */
export function siteOfFields(sizes: Sizes, site: Site, { declaration }: Union, { args }: Data): Site {
  if (!site.isInbound || sizes.representations.shippedName(declaration) !== "indices:Indices") return site;
  return { ...site, bound: sizes.code(site.glue, args[0]) ?? site.glue.code("Infinity", NAT) };
}

/** A tensor within an argument that has some erased value as its size at `axis`, or as its shape from there on. */
type Place = Readonly<{ holder: Variable; keys: readonly string[]; axis: number; isRest: boolean; isSure: boolean }>;

function findPlaces(sizes: Sizes, erased: Value, holders: readonly (readonly [Variable, Value])[]): Place[] {
  const places: Place[] = [];
  let visits = MOST_VISITS;
  const search = (holder: Variable, type: Value, keys: string[], isSure: boolean, within: readonly Name[]): void => {
    const data = places.at(-1)?.isSure || places.length >= MOST_PLACES || visits-- < 0 ? undefined : sizes.whnf(type);
    if (data?.kind !== "datatype") return;
    const representation = sizes.representations.of(data.name);
    if (representation.kind === "tensor") {
      const shape = sizes.shape(data.args[0]);
      const axis = [...shape.sizes, shape.rest].indexOf(erased);
      if (axis >= 0) places.push({ holder, keys, axis, isRest: axis === shape.sizes.length, isSure });
    } else if (representation.kind === "array") search(holder, data.args[0], [...keys, "0"], isSure, within);
    else if (representation.kind === "union") {
      const { variants, declaration } = representation.union;
      if (within.includes(data.name) && !(declaration.inBase && variants.length === 1)) return;
      for (const variant of variants) {
        const fields = sizes.openFields(variant.declaration, data).filter(({ binder }) => binder.quantity !== "erased");
        for (const [index, field] of fields.entries()) {
          const path = [...keys, variant.fields[index].name];
          search(holder, field.type, path, isSure && variants.length === 1, [...within, data.name]);
        }
      }
    }
  };
  for (const [holder, type] of holders) search(holder, type, [], true, []);
  return places;
}

/**
 * Reads an erased size, or list of sizes, from the first tensor among `holders` that has it, and makes it known.
 * Gives the constant that holds it and its value. With no such tensor at run time, it is zero or empty.
 */
export function readErased(
  sizes: Sizes,
  site: Site,
  { binder, type, value }: Opened,
  holders: readonly (readonly [Variable, Value])[],
): readonly [Variable, Expression] | undefined {
  const own = sizes.representations.typeOf(type);
  const places = own.kind === "nat" || own.kind === "data" ? findPlaces(sizes, value, holders) : [];
  if (places.length === 0) return undefined;
  const holdersRead = places.map(({ holder }) => holder);
  const code = site.glue.written(holdersRead, own, (printed, { linker }) => {
    const reads = places.map(({ keys, axis, isRest }, index): Code => {
      const args = [printed[index], ...keys.map((key) => primary(stringLiteral(key)))];
      const part = isRest ? (axis === 0 ? "" : `?.slice(${axis})`) : `?.[${axis}]`;
      return [called(linker.runtime("tensor", "shapeAt"), args).code, part];
    });
    const first = { code: join(" ?? ", [...reads, places[0].isRest ? "[]" : "0"]), precedence: Precedence.conditional };
    return places[0].isRest ? called(linker.runtime("core", "toList"), [first]) : first;
  });
  const held = newVariable(binder.name, own);
  sizes.known.set(value, held);
  const [{ holder, keys, axis, isSure }] = places;
  if (isSure) sizes.readAt.set(value, `${[holder.name, ...keys].join(".")} ${axis}`);
  return [held, code];
}
