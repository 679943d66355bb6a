// Functions that take one type across the boundary, where that needs a match: for a datatype, on the value, and for a
// type that a def computes from a run-time value, on that value. They are shared, and may be recursive.

import type { Global } from "../../core/declarations.js";
import { literalNames } from "../../core/names.js";
import { Builder } from "../../ir/builder.js";
import {
  type Arm,
  type Expression,
  type Func,
  type Lambda,
  lambdaType,
  newVariable,
  type Variable,
} from "../../ir/expressions.js";
import { fieldTypesOf, isBuffer, mentions } from "../../ir/mentions.js";
import { freeVariables, walk } from "../../ir/traverse.js";
import {
  type DataType,
  mapParameters,
  NAT,
  NOTHING,
  STRING,
  type Type,
  UNKNOWN,
  type Variant,
} from "../../ir/types.js";
import { numeral, successors } from "../../kernel/literals.js";
import { type Call, callOf, construction, type Data, type Value } from "../../kernel/values.js";
import { camelCase } from "../names.js";
import { fieldType, isSameType } from "../types.js";
import { type Crossing, sides } from "./crossing.js";
import { describePath, type Site, within } from "./site.js";
import type { Opened } from "./sizes.js";
import { readErased, siteOfFields } from "./tensors.js";

/** A datatype whose arguments grow at each level has no end of instances. */
const MOST_OPEN_INSTANCES = 3;

type Helper = {
  readonly head: Global;
  readonly mode: string;
  /** Each argument that is a type, or for any other whether the helper is given its value. */
  readonly args: readonly (Value | boolean)[];
  /** Absent if the type turns out to need nothing. */
  func: Func | undefined;
  isOpen: boolean;
  calls: number;
};

/** `parameters` are the head's, with a variable in the place of each that is not a type. */
type Body = (site: Site, value: Variable, parameters: readonly Opened[]) => Expression;

/** Runs the conversion of one cell in a way that takes little of the host's stack. */
function atAnyDepth({ glue }: Site, body: Expression, result: Type): Expression {
  const lambda: Lambda = { kind: "lambda", span: glue.span, parameter: newVariable("", NOTHING), result, body };
  return glue.call("core", "convertCell", [[lambda, lambdaType(lambda)]], result, [result]);
}

export class Helpers {
  private readonly byHead = new Map<Global, Helper[]>();
  private readonly made: Helper[] = [];
  private readonly open: Helper[] = [];
  private readonly functions = new Set<Func>();

  constructor(private readonly crossing: Crossing) {}

  crossData(site: Site, value: Expression, type: Data, given: DataType): Expression {
    const { union } = given;
    const isRecursive = mentions(fieldTypesOf(union), (part) => part.kind === "data" && part.union === union);
    if (isRecursive && site.isShallow) return this.crossing.cross({ ...site, isShallow: false }, value, type, given);
    if (union.variants.length === 0) return value;
    const bare = mapParameters(given, () => UNKNOWN) as DataType;
    return this.call(site, value, union.declaration, type.args, bare, (inner, scrutinee, parameters) => {
      const data = { ...type, args: parameters.map((parameter) => parameter.value) };
      const ofFields = siteOfFields(this.crossing.sizes, inner, union, data);
      const arms = union.variants.map((variant) => this.arm(ofFields, scrutinee, data, bare, variant));
      const match: Expression = { kind: "match", span: inner.glue.span, scrutinee, arms, otherwise: undefined };
      const body = inner.isInbound
        ? inner.glue.let(newVariable("", UNKNOWN), this.crossing.checkTag(inner, scrutinee, union), match)
        : match;
      return isRecursive ? atAnyDepth(inner, body, sides(inner, bare)[1]) : body;
    });
  }

  private arm(site: Site, scrutinee: Variable, type: Data, bare: DataType, variant: Variant): Arm {
    const { sizes } = this.crossing;
    const [before, after] = sides(site, bare) as readonly DataType[];
    const [from, to] = [before, after].map(({ union }) => union.variants[bare.union.variants.indexOf(variant)]);
    const opened = sizes.openFields(variant.declaration, type);
    const live = opened.filter(({ binder }) => binder.quantity !== "erased");
    const fields = live.map(({ binder }, index) => newVariable(binder.name, fieldType(from, index, before)));
    const holders = live.map((field, index) => [fields[index], field.type] as const);
    const erased = site.isInbound ? opened.filter((field) => !live.includes(field)) : [];
    const lets = erased.map((field) => readErased(sizes, site, field, holders)).filter((read) => read !== undefined);
    const args = live.map((field, index) => {
      const own = fieldType(variant, index, bare);
      if (!mentions([own], isBuffer)) sizes.known.set(field.value, fields[index]);
      return this.crossing.cross(within(site, `.${variant.fields[index].name}`), fields[index], field.type, own);
    });
    const isUnchanged = isSameType(before, after) && args.every((arg, index) => arg === fields[index]);
    const rebuilt: Expression = isUnchanged
      ? scrutinee
      : { kind: "construct", span: site.glue.span, variant: to, type: after, args };
    return {
      variant: from,
      fields,
      body: lets.reduceRight<Expression>((body, [held, code]) => site.glue.let(held, code, body), rebuilt),
    };
  }

  /** A call of a def that is stuck on a run-time value, such as the tensors of a list of shapes that is an argument. */
  crossComputed(site: Site, value: Expression, { definition, args }: Call): Expression {
    const { declaration, arity } = definition;
    if (declaration === undefined || args.length !== arity || !this.crossing.hazards.buffers) return value;
    return this.call({ ...site, isShallow: false }, value, declaration, args, UNKNOWN, (inner, held, parameters) => {
      const values = parameters.map((parameter) => parameter.value);
      for (const [index, parameter] of parameters.entries()) {
        const typeAt = (known: Value): Value => callOf(definition, values.with(index, known));
        const split = this.split(inner, parameter, (known) => {
          const type = this.crossing.sizes.whnf(typeAt(known));
          const isStuck = type?.kind === "call" && type.definition === definition && type.args.includes(known);
          return type === undefined || isStuck ? undefined : this.crossing.cross(inner, held, type, UNKNOWN);
        });
        if (split !== undefined) return split;
      }
      return held;
    });
  }

  /** Branches on a parameter's constructor, unless `branch` gets nowhere with one of them. */
  private split(site: Site, { binder, type, value }: Opened, branch: (known: Value) => Expression | undefined) {
    const { sizes } = this.crossing;
    const build = new Builder(site.glue.span);
    const [scrutinee, data] = [sizes.known.get(value), sizes.whnf(type)];
    if (scrutinee?.kind !== "variable" || data?.kind !== "datatype") return undefined;
    const own = scrutinee.type;
    if (own.kind === "bool" || own.kind === "nat") {
      const less = sizes.fresh(binder, type);
      sizes.known.set(less, build.op("minus", scrutinee, build.nat(1)));
      const booleans = [literalNames.True, literalNames.False].map((name) => construction(name, []));
      const [yes, no] = (own.kind === "bool" ? booleans : [numeral(0), successors(1, less)]).map(branch);
      return (
        yes && no && build.if(own.kind === "bool" ? scrutinee : build.op("Nat.is_eq", scrutinee, build.nat(0)), yes, no)
      );
    }
    if (own.kind !== "data") return undefined;
    const arms: Arm[] = [];
    for (const variant of own.union.variants) {
      const opened = sizes.openFields(variant.declaration, data);
      const live = opened.filter((field) => field.binder.quantity !== "erased");
      const fields = live.map((field, index) => newVariable(field.binder.name, fieldType(variant, index, own)));
      for (const [index, field] of live.entries()) sizes.known.set(field.value, fields[index]);
      const values = opened.map((field) => field.value);
      const body = branch(construction(variant.declaration.name, values));
      if (body === undefined) return undefined;
      arms.push({ variant, fields, body });
    }
    return arms.length === 0
      ? undefined
      : ({ kind: "match", span: build.span, scrutinee, arms, otherwise: undefined } as const);
  }

  private call(
    site: Site,
    value: Expression,
    head: Global,
    given: readonly Value[],
    bare: Type,
    body: Body,
  ): Expression {
    const { sizes } = this.crossing;
    const { representations } = sizes;
    const indices: [Variable, Expression][] = [];
    const args: (Value | boolean)[] = [];
    const parameters = sizes.openGlobal(head, given.length, (binder, type, index) => {
      const own = representations.typeOf(type);
      if (own.kind === "nothing" || own.kind === "function") return given[args.push(given[index]) - 1];
      const [general, code] = [sizes.fresh(binder, type), sizes.code(site.glue, given[index])];
      args.push(code !== undefined);
      if (code === undefined) return general;
      const held = newVariable(
        binder.name,
        mapParameters(own, () => NAT),
      );
      sizes.known.set(general, held);
      indices.push([held, code]);
      return general;
    });
    const mode = `${site.isInbound} ${site.isRegion} ${site.isShallow}`;
    const isSame = (arg: Value | boolean, other: Value | boolean): boolean =>
      typeof arg === "boolean" || typeof other === "boolean" ? arg === other : sizes.areEqual(arg, other);
    const siblings = this.byHead.get(head) ?? [];
    this.byHead.set(head, siblings);
    let helper = siblings.find((each) => each.mode === mode && each.args.every((arg, at) => isSame(arg, args[at])));
    if (helper === undefined) {
      if (siblings.filter(({ isOpen }) => isOpen).length >= MOST_OPEN_INSTANCES) return value;
      helper = { head, mode, args, func: undefined, isOpen: true, calls: 0 };
      siblings.push(helper);
      const held = indices.map(([variable]) => variable);
      this.define(helper, site, bare, held, (inner, own) => body(inner, own, parameters));
    } else if (helper.func !== undefined && !helper.isOpen) this.crossing.conversions++;
    if (helper.func === undefined) return value;
    helper.calls++;
    const operands = [value, ...indices.map(([, code]) => code), ...(site.isInbound ? describePath(site) : [])];
    return { kind: "call", span: site.glue.span, callee: helper.func, typeArguments: [], args: operands };
  }

  private define(
    helper: Helper,
    site: Site,
    bare: Type,
    indices: Variable[],
    body: (site: Site, value: Variable) => Expression,
  ) {
    const [before, result] = sides(site, bare);
    const [value, callee, pathStart] = [
      newVariable("value", before),
      newVariable("callee", STRING),
      newVariable("path", STRING),
    ];
    const func: Func = {
      name: camelCase(`${site.isInbound ? "accept" : "deliver"}.${helper.head.name.text}`),
      declaration: site.declaration,
      isDerived: true,
      span: site.glue.span,
      typeParameters: [],
      parameters: [value, ...indices, ...(site.isInbound ? [callee, pathStart] : [])],
      result,
      body: value,
      isGenerator: false,
    };
    helper.func = func;
    // It is needed if it converts anything, or calls a helper that is still being written and may yet do so.
    const activity = (): number => this.open.reduce((sum, { calls }) => sum + calls, this.crossing.conversions);
    const start = activity();
    const position = this.made.push(helper) - 1;
    this.open.push(helper);
    func.body = body(site.isInbound ? { ...site, callee, pathStart, path: "" } : site, value);
    this.open.pop();
    helper.isOpen = false;
    if (activity() !== start) this.functions.add(func);
    // What was kept only because it calls this helper is not needed either.
    else for (const idle of this.made.slice(position)) idle.func = undefined;
  }

  /** Gives each helper that `callers` reach, as further parameters, the sizes that it uses from outside. */
  finish(callers: readonly Expression[]): void {
    const reached = new Map<Func, Expression[][]>();
    const pending = [...callers];
    for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
      walk(next, (node) => {
        if (node.kind !== "call" || !this.functions.has(node.callee)) return;
        if (!reached.has(node.callee)) pending.push(node.callee.body);
        reached.set(node.callee, [...(reached.get(node.callee) ?? []), node.args as Expression[]]);
      });
    }
    for (let isSettled = false; !isSettled; ) {
      isSettled = true;
      for (const [func, calls] of reached) {
        const outer = freeVariables(func.body).filter((variable) => !func.parameters.includes(variable));
        func.parameters = [...func.parameters, ...outer];
        for (const args of calls) args.push(...outer);
        isSettled &&= outer.length === 0;
      }
    }
  }
}
