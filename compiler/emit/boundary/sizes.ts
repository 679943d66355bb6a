// The values that types depend on, such as a tensor's sizes, as code that computes them from a call's arguments.

import type { Constructor, Def, Global, Law } from "../../core/declarations.js";
import { root } from "../../core/names.js";
import type { Binder } from "../../core/terms.js";
import { Builder } from "../../ir/builder.js";
import type { Representations } from "../../ir/erase/representations.js";
import type { Expression, Func } from "../../ir/expressions.js";
import { type PrimitiveName, primitives } from "../../ir/primitives.js";
import { type DataType, NAT, type Type, UNKNOWN } from "../../ir/types.js";
import { Conversion } from "../../kernel/conversion.js";
import type { Evaluator } from "../../kernel/evaluator.js";
import { asNatural } from "../../kernel/literals.js";
import { LimitReached } from "../../kernel/problems.js";
import { type Call, type Data, extend, extendAll, type Value, variable, type Whnf } from "../../kernel/values.js";
import { ownType } from "../body/expressions.js";
import { primary } from "../body/syntax.js";
import { bracketed } from "../code.js";
import type { Glue } from "./glue.js";

/** What is too costly to reduce, or too large to write out, counts as not known. */
const STEPS = 200_000;
const MOST_NODES = 500;

export type Opened = Readonly<{ binder: Binder; type: Value; value: Value }>;

/** Its leading sizes, and the list of the rest if the rank is not fixed. */
export type Shape = Readonly<{ sizes: readonly Value[]; rest: Value | undefined }>;

export class Sizes {
  /** The code for each variable of a type that has a value at run time. */
  readonly known = new Map<Value, Expression>();
  /** Stand-ins for the defs that a size calls and that were not compiled. */
  readonly missing = new Set<Func>();
  /** For an erased size, the path and axis of the tensor that it is read from. */
  readonly readAt = new Map<Value, string>();
  /** How many results so far could not be given their shapes. */
  unknownShapes = 0;
  private level = 0;

  constructor(
    private readonly evaluator: Evaluator,
    readonly representations: Representations,
    private readonly roots: ReadonlyMap<Def | Law, Func>,
  ) {}

  get listOfSizes(): Type {
    const list = this.representations.of(root.name("List"));
    return list.kind === "union" ? { kind: "data", union: list.union, args: [NAT] } : UNKNOWN;
  }

  whnf(value: Value): Whnf | undefined {
    return this.withinLimit((evaluator) => evaluator.whnf(value));
  }

  areEqual(left: Value, right: Value): boolean {
    return this.withinLimit((evaluator) => new Conversion(evaluator).equal(left, right)) === true;
  }

  fresh(binder: Binder, type: Value): Value {
    return variable(binder, this.level++, type);
  }

  /** Up to `count` parameters of a function type, and the type after them. `choose` gives each its value. */
  open(type: Value, count: number, choose = (binder: Binder, domain: Value, _: number) => this.fresh(binder, domain)) {
    const parameters: Opened[] = [];
    let result = type;
    while (parameters.length < count) {
      const shape = this.whnf(result);
      if (shape?.kind !== "functionType") break;
      const value = choose(shape.binder, shape.domain, parameters.length);
      parameters.push({ binder: shape.binder, type: shape.domain, value });
      result = shape.codomain(value);
    }
    return { parameters, result };
  }

  /** The parameters of a datatype or a def, with the values that `choose` gives them. */
  openGlobal(global: Global, count: number, choose: (binder: Binder, type: Value, index: number) => Value): Opened[] {
    if (global.kind !== "datatype") return this.open(this.typeOf(global), count, choose).parameters;
    const opened: Opened[] = [];
    for (const { binder, type: term } of global.parameters) {
      const values = opened.map(({ value }) => value);
      const type = this.evaluator.delay(term, extendAll(undefined, values));
      opened.push({ binder, type, value: choose(binder, type, opened.length) });
    }
    return opened;
  }

  openFields({ fields }: Constructor, { args }: Data): Opened[] {
    let environment = extendAll(undefined, args);
    return fields.map(({ binder, type: term }) => {
      const type = this.evaluator.delay(term, environment);
      const value = this.fresh(binder, type);
      environment = extend(environment, value);
      return { binder, type, value };
    });
  }

  typeOf({ type }: Def | Law): Value {
    return this.evaluator.delay(type, undefined);
  }

  shape(list: Value): Shape {
    const sizes: Value[] = [];
    for (let rest = list; ; ) {
      const cell = this.whnf(rest);
      if (cell?.kind !== "constructor" || sizes.length > MOST_NODES) return { sizes, rest: cell ?? rest };
      if (cell.name === root.name("Nil")) return { sizes, rest: undefined };
      sizes.push(this.whnf(cell.fields[0]) ?? cell.fields[0]);
      rest = cell.fields[1];
    }
  }

  /** Code that computes `value`, if all that it depends on is there at run time. */
  code(glue: Glue, value: Value, work = { nodes: MOST_NODES }): Expression | undefined {
    const shape = work.nodes-- > 0 ? this.whnf(value) : undefined;
    if (shape === undefined) return undefined;
    const build = new Builder(glue.span);
    const natural = asNatural(shape);
    if (natural !== undefined) {
      const base = natural.base && this.code(glue, natural.base, work);
      return natural.base === undefined
        ? build.nat(natural.count)
        : base && build.op("plus", base, build.nat(natural.count));
    }
    const live = (
      parts: readonly Value[],
      binders: readonly Readonly<{ binder: Binder }>[],
    ): Expression[] | undefined => {
      const kept = parts.filter((_, index) => binders[index].binder.quantity !== "erased");
      const codes = kept.map((part) => this.code(glue, part, work));
      return codes.every((code) => code !== undefined) ? codes : undefined;
    };
    switch (shape.kind) {
      case "variable":
        return this.known.get(shape);
      case "u32":
        return build.u32(shape.bits);
      case "constructor": {
        const declared = this.representations.constructorNamed(shape.name);
        const { kind } = this.representations.of(declared.datatype);
        if (kind === "bool") return build.bool(shape.name === root.name("True"));
        const list = declared.inBase && shape.name === root.name("Con") ? this.shape(shape) : undefined;
        if (list !== undefined && list.rest === undefined) {
          const items = list.sizes.map((item) => this.code(glue, item, work));
          return items.every((item) => item !== undefined) ? this.listCode(glue, items) : undefined;
        }
        const args = kind === "union" ? live(shape.fields, declared.fields) : undefined;
        return args && build.construct(this.representations.variantOf(shape.name), UNKNOWN, args);
      }
      case "call":
        return this.callCode(build, shape, live);
      default:
        return undefined;
    }
  }

  /** `toList([a, b])`, which unlike cells does not nest. */
  private listCode(glue: Glue, items: readonly Expression[]): Expression {
    const item = items.map(ownType).find(({ kind }) => kind !== "unknown") ?? UNKNOWN;
    const array: Type = { kind: "array", element: item };
    const literal = glue.written(
      items.map((each) => [each, item] as const),
      array,
      (printed) =>
        primary(
          bracketed(
            "[",
            printed.map(({ code }) => code),
            "]",
          ),
        ),
    );
    return glue.call("core", "toList", [literal], { ...(this.listOfSizes as DataType), args: [item] });
  }

  private callCode(
    build: Builder,
    { definition: { declaration, body, arity }, args: all }: Call,
    live: (parts: readonly Value[], binders: readonly Opened[]) => Expression[] | undefined,
  ): Expression | undefined {
    if (declaration === undefined || declaration.kind === "datatype" || all.length !== arity) return undefined;
    if (body === undefined || declaration.templateCount > 0) return undefined;
    const parameters = this.openGlobal(declaration, arity, (_binder, _type, index) => all[index]);
    const args = parameters.length === arity ? live(all, parameters) : undefined;
    if (args === undefined) return undefined;
    const { text } = declaration.name;
    if (declaration.inBase && /^Nat\./.test(text) && Object.hasOwn(primitives, text)) {
      return build.op(text as PrimitiveName, ...args);
    }
    const callee = this.roots.get(declaration) ?? this.standIn(declaration);
    const typeArguments: Type[] = callee.typeParameters.map(() => NAT);
    return { kind: "call", span: build.span, callee, typeArguments, args };
  }

  private standIn(declaration: Def | Law): Func {
    const { name, span } = declaration;
    const signature = { typeParameters: [], parameters: [], result: NAT };
    const body: Expression = { kind: "unreachable", span };
    const func: Func = { name: name.text, declaration, isDerived: false, span, ...signature, body, isGenerator: false };
    this.missing.add(func);
    return func;
  }

  private withinLimit<Result>(work: (evaluator: Evaluator) => Result): Result | undefined {
    try {
      return work(this.evaluator.fork(STEPS));
    } catch (error) {
      if (error instanceof LimitReached) return undefined;
      throw error;
    }
  }
}
