// The code that takes a value across the boundary, by its declared type. The kernel's type says what to do, as it
// alone has the sizes; the IR's type, `bare`, only saves casts. A value that needs nothing is given back as it is.

import { type Expression, newVariable } from "../../ir/expressions.js";
import { isBuffer, mentions } from "../../ir/mentions.js";
import { type DataType, type Type, UNKNOWN, type Union } from "../../ir/types.js";
import type { Data, FunctionType, Value } from "../../kernel/values.js";
import { ownType } from "../body/expressions.js";
import { primary } from "../body/syntax.js";
import { bracketed } from "../code.js";
import type { Linker } from "../linker.js";
import { stringLiteral } from "../literals.js";
import { constantName } from "../names.js";
import { fieldType, isBase, tupleParts, typedArrayOf } from "../types.js";
import { Helpers } from "./helpers.js";
import { publicType } from "./public-types.js";
import { describePath, type Site, within } from "./site.js";
import type { Sizes } from "./sizes.js";
import { crossTensor } from "./tensors.js";

/** What a program's code can make that its callers must not see. */
export type Hazards = Readonly<{ plainArrays: boolean; oddCharacters: boolean; buffers: boolean }>;

const CHECKS: Readonly<Partial<Record<Type["kind"], string>>> = {
  nat: "checkNat",
  u32: "checkU32",
  f32: "checkF32",
  bool: "checkBool",
  char: "checkChar",
  string: "checkString",
};

/** By the type of a cell. Where that is not known, the array may be of either form. */
const ARRAY_CHECKS: typeof CHECKS = {
  u32: "checkU32Array",
  f32: "checkF32Array",
  parameter: "checkCells",
  unknown: "checkCells",
};

/** A type that is computed can be of any size. What lies past this many parts of one signature is left alone. */
const MOST_PARTS = 5000;
const MOST_ARROWS = 16;
/** The parts of such a tuple go by number, and not by a path of `snd`s. */
const LONG_TUPLE = 6;

/** Code never looks at a value of any other datatype. */
const holdsData = ({ variants }: Union): boolean => variants.some(({ fields }, at) => at > 0 || fields.length > 0);

/** The type of a value before it crosses, and after. */
export function sides(site: Site, bare: Type): readonly [Type, Type] {
  return site.isInbound ? [publicType(bare), bare] : [bare, publicType(bare)];
}

export class Crossing {
  readonly helpers = new Helpers(this);
  /** How many checks and conversions have been written. */
  conversions = 0;
  private partsLeft = MOST_PARTS;

  constructor(
    readonly sizes: Sizes,
    readonly hazards: Hazards,
  ) {}

  startSignature(): void {
    this.partsLeft = MOST_PARTS;
  }

  /** `value` is a variable or a path from one, and so may be written more than once. */
  cross(site: Site, value: Expression, type: Value, given: Type): Expression {
    const shape = this.partsLeft-- > 0 ? this.sizes.whnf(type) : undefined;
    const bare =
      given.kind === "unknown" || given.kind === "parameter" ? this.sizes.representations.typeOf(type) : given;
    if (shape === undefined || !(site.isShallow || this.mayNeedConversion(site, bare))) return value;
    if (shape.kind === "functionType") {
      return site.depth < MOST_ARROWS
        ? this.crossFunction({ ...site, depth: site.depth + 1 }, value, shape, bare)
        : value;
    }
    if (shape.kind === "call" && bare.kind === "unknown") return this.helpers.crossComputed(site, value, shape);
    if (shape.kind !== "datatype") return value;
    const representation = this.sizes.representations.of(shape.name);
    switch (representation.kind) {
      case "tensor":
      case "buffer":
        return this.counted(crossTensor(this.sizes, site, value, shape.args[0], bare));
      case "array":
        return this.crossArray(site, value, shape.args[0], bare.kind === "array" ? bare.element : UNKNOWN);
      case "union": {
        const { union } = representation;
        const isOwn = bare.kind === "data" && bare.union === union;
        const own: DataType = isOwn ? bare : { kind: "data", union, args: union.typeParameters.map(() => UNKNOWN) };
        const crossed = this.crossUnion(site, value, shape, own);
        const isUnchecked = crossed === value && site.isInbound && site.isShallow && site.depth === 0;
        return isUnchecked && holdsData(union) ? this.counted(this.checkTag(site, value, union)) : crossed;
      }
      default:
        return this.crossScalar(site, value, { kind: representation.kind });
    }
  }

  private crossUnion(site: Site, value: Expression, type: Data, bare: DataType): Expression {
    if (isBase(bare.union, "List")) return this.crossList(site, value, type.args[1], bare);
    if (!isBase(bare.union, "Sigma")) return this.helpers.crossData(site, value, type, bare);
    const isLong = tupleParts(bare).length >= LONG_TUPLE;
    return isLong ? this.crossLongTuple(site, value, type, bare) : this.crossPair(site, value, type, bare);
  }

  /** Refuses anything but an object with one of the union's tags. Each tail of a list must have one too. */
  checkTag(site: Site, value: Expression, union: Union): Expression {
    if (isBase(union, "List"))
      return site.glue.call("core", "checkTails", [value, ...describePath(site)], ownType(value));
    const { variants, declaration } = union;
    const list = bracketed(
      "[",
      variants.map(({ tag }) => stringLiteral(tag)),
      "]",
    );
    const shared = (linker: Linker): string =>
      linker.moduleConstant(declaration, constantName(`${declaration.name.text}Tags`), () => list);
    const tags = site.glue.written([], UNKNOWN, (_, { linker }) =>
      primary(variants.length > 2 ? shared(linker) : list),
    );
    return site.glue.call("core", "checkTag", [value, tags, ...describePath(site)], ownType(value));
  }

  private counted(expression: Expression): Expression {
    this.conversions++;
    return expression;
  }

  private mayNeedConversion(site: Site, bare: Type): boolean {
    const { buffers, plainArrays } = this.hazards;
    const isTyped = (type: Type): boolean => type.kind === "array" && typedArrayOf(type.element) !== undefined;
    return mentions(
      [bare],
      (type) =>
        isBuffer(type) || (buffers && type.kind === "unknown") || (plainArrays && !site.isInbound && isTyped(type)),
    );
  }

  private crossScalar(site: Site, value: Expression, type: Type): Expression {
    const { glue } = site;
    if (site.isInbound)
      return this.counted(glue.call("core", CHECKS[type.kind] ?? "", [value, ...describePath(site)], type));
    const isText = type.kind === "string" || type.kind === "char";
    return isText && this.hazards.oddCharacters
      ? this.counted(glue.call("core", "textOut", [[value, type]], type))
      : value;
  }

  private crossArray(site: Site, value: Expression, cellType: Value, element: Type): Expression {
    const { glue } = site;
    const [before, after] = sides(site, { kind: "array", element });
    const typed = typedArrayOf(element);
    if (typed !== undefined && !site.isInbound) {
      return this.hazards.plainArrays ? this.counted(glue.call("core", `to${typed}`, [[value, before]], after)) : value;
    }
    const check = ARRAY_CHECKS[element.kind] ?? "checkArray";
    const cells = site.isInbound
      ? this.counted(glue.call("core", check, [[value, before], ...describePath(site)], before))
      : value;
    const each = this.eachElement(site, cellType, element);
    return each ? glue.call("core", "mapCells", [[cells, before], each.lambda], after, each.types) : cells;
  }

  private crossList(site: Site, value: Expression, itemType: Value, bare: DataType): Expression {
    const { glue } = site;
    const [before, after] = sides(site, bare);
    const check = site.isInbound && site.isShallow ? CHECKS[bare.args[0].kind] : undefined;
    if (check !== undefined) {
      const operands = [[value, before] as const, glue.reference("core", check), ...describePath(site)];
      return this.counted(glue.call("core", "checkList", operands, after));
    }
    const each = this.eachElement(site, itemType, bare.args[0]);
    if (each === undefined) return value;
    const list = site.isInbound ? this.checkTag(site, value, bare.union) : value;
    return glue.call("core", "mapList", [[list, before], each.lambda], after, each.types);
  }

  private eachElement(site: Site, type: Value, bare: Type) {
    const [before, after] = sides(site, bare);
    const parameter = newVariable("item", before);
    const body = this.cross({ ...within(site, "[…]"), isShallow: false }, parameter, type, bare);
    if (body === parameter) return undefined;
    const lambda: Expression = { kind: "lambda", span: site.glue.span, parameter, result: after, body };
    return {
      lambda: [lambda, { kind: "function", parameter: before, result: after }] as const,
      types: [before, after],
    };
  }

  private crossPair(site: Site, value: Expression, type: Data, bare: DataType): Expression {
    const [variant] = bare.union.variants;
    const [before, after] = sides(site, bare) as readonly DataType[];
    // Only an argument itself has had its tag checked. For any other pair, the checks of its parts say what is wrong.
    const mayBeAbsent = site.isInbound && (value.kind !== "variable" || site.depth > 0);
    const reads: Expression[] = [];
    const args = this.sizes.openFields(variant.declaration, type).map((field, index) => {
      const key = variant.fields[index].name;
      const own = fieldType(variant, index, bare);
      reads.push(site.glue.field([value, before], key, fieldType(variant, index, before), mayBeAbsent));
      if (!mentions([own], isBuffer)) this.sizes.known.set(field.value, reads[index]);
      return this.cross(within(site, `.${key}`), reads[index], field.type, own);
    });
    const isUnchanged = args.every((arg, index) => arg === reads[index]);
    return isUnchanged ? value : { kind: "construct", span: site.glue.span, variant, type: after, args };
  }

  private crossLongTuple(site: Site, value: Expression, type: Data, bare: DataType): Expression {
    const { glue } = site;
    const parts = tupleParts(bare);
    const reads: Expression[] = [];
    let rest: Value = type;
    const args = parts.map((own, index) => {
      const pair = index < parts.length - 1 ? (this.sizes.whnf(rest) as Data) : undefined;
      const [first, second] = pair ? this.sizes.openFields(bare.union.variants[0].declaration, pair) : [];
      const [before] = sides(site, own);
      reads.push(glue.call("core", first ? "partOf" : "restOf", [value, glue.code(`${index}`)], before, [before]));
      if (first && !mentions([own], isBuffer)) this.sizes.known.set(first.value, reads[index]);
      const crossed = this.cross(within(site, `'s part ${index + 1}`), reads[index], first?.type ?? rest, own);
      rest = second?.type;
      return crossed;
    });
    const [, after] = sides(site, bare);
    return args.every((arg, index) => arg === reads[index])
      ? value
      : glue.call("core", "tupleOf", args, after, [after]);
  }

  /** A function's argument crosses the other way. An action's answer crosses when it has run. */
  private crossFunction(site: Site, value: Expression, type: FunctionType, bare: Type): Expression {
    const { glue } = site;
    const argument = this.sizes.fresh(type.binder, type.domain);
    const codomain = type.codomain(argument);
    if (bare.kind === "io") {
      const [next] = this.sizes.open(codomain, 1).parameters;
      const [answer] = next ? this.sizes.open(next.type, 1).parameters : [];
      return answer ? this.crossAction(site, value, answer.type, bare.answer) : value;
    }
    if (type.binder.quantity === "erased") return this.cross(site, value, codomain, bare);
    if (bare.kind !== "function") return value;
    const opposite = { ...within(site, "(…)'s argument"), isInbound: !site.isInbound };
    const parameter = newVariable(type.binder.name, sides(opposite, bare.parameter)[0]);
    if (!mentions([bare.parameter], isBuffer)) this.sizes.known.set(argument, parameter);
    const given = this.cross(opposite, parameter, type.domain, bare.parameter);
    const [before, result] = sides(site, bare.result);
    const call: Expression = { kind: "apply", span: glue.span, callee: value, argument: given, type: before };
    const body = glue.once("result", call, before, (held) =>
      this.cross(within(site, "(…)"), held, codomain, bare.result),
    );
    return body === call && given === parameter ? value : { kind: "lambda", span: glue.span, parameter, result, body };
  }

  private crossAction(site: Site, action: Expression, type: Value, bare: Type): Expression {
    const { glue } = site;
    const [before, after] = sides(site, bare);
    const parameter = newVariable("answer", before);
    const answer = this.cross({ ...within(site, "'s answer"), isShallow: !site.isInbound }, parameter, type, bare);
    if (answer === parameter) return action;
    const result: Type = { kind: "io", answer: after };
    const body = glue.call("io", "ioPure", [[answer, after]], result, [after]);
    const lambda: Expression = { kind: "lambda", span: glue.span, parameter, result, body };
    const operands = [
      [action, { kind: "io", answer: before }],
      [lambda, { kind: "function", parameter: before, result }],
    ] as const;
    return glue.call("io", "ioBind", operands, result, [before, after]);
  }
}
