// How each datatype is held at run time, and the IR's type for each of the kernel's.
// A representation follows from the declaration: a user's own `Nat` or `Tensor` is a union like any other.

import type { Constructor, Datatype, Global, Parameter } from "../../core/declarations.js";
import { type Name, root } from "../../core/names.js";
import type { Evaluator } from "../../kernel/evaluator.js";
import { LimitReached } from "../../kernel/problems.js";
import { apply, type Data, type Environment, extend, type Value, variable, type Whnf } from "../../kernel/values.js";
import type { Program } from "../../program/program.js";
import {
  BUFFER,
  type Field,
  NOTHING,
  type Type,
  type TypeParameter,
  UNKNOWN,
  type Union,
  type Variant,
} from "../types.js";

export type Representation =
  | Readonly<{ kind: "nat" | "u32" | "f32" | "bool" | "char" | "string" | "array" | "buffer" | "tensor" }>
  | Readonly<{ kind: "union"; union: Union }>;

export const TENSOR_PACKAGE = "bendts-tensor@1.0.0.0";

const NATIVE = new Map<string, Exclude<Representation["kind"], "union">>([
  ["Base:Nat", "nat"],
  ["Base:U32", "u32"],
  ["Base:F32", "f32"],
  ["Base:Bool", "bool"],
  ["Base:Char", "char"],
  ["Base:String", "string"],
  ["Base:Array", "array"],
  ["buffer:Buffer", "buffer"],
  ["tensor:Tensor", "tensor"],
]);

/** A type is only a description, so one that is costly to reduce, or huge, is cut short with `unknown`. */
const STEPS_PER_TYPE = 20_000;
const NODES_PER_TYPE = 200;

export class Representations {
  private readonly known = new Map<Name, Representation>();
  private readonly variants = new Map<Constructor, Variant>();
  private readonly parameters = new WeakMap<Value, TypeParameter>();
  private readonly types = new WeakMap<Value, Type>();
  private readonly evaluator: Evaluator;

  constructor(private readonly program: Program) {
    this.evaluator = program.kernel.evaluator();
  }

  /** `Base:List.map` for a declaration of Base, and `buffer:get` for one in that file of the tensor package. */
  shippedName({ name, inBase }: Global): string | undefined {
    if (inBase) return `Base:${name.text}`;
    const module = this.program.moduleOf(name.namespace);
    if (module?.package !== TENSOR_PACKAGE) return undefined;
    return `${module.label.slice(TENSOR_PACKAGE.length + 1)}:${name.text}`;
  }

  of(datatype: Name): Representation {
    const known = this.known.get(datatype);
    if (known !== undefined) return known;
    const declaration = this.program.book.global(datatype) as Datatype;
    const kind = NATIVE.get(this.shippedName(declaration) ?? "");
    if (kind === undefined) return this.declareUnion(declaration);
    this.known.set(datatype, { kind });
    return { kind };
  }

  constructorNamed(name: Name): Constructor {
    return this.program.book.constructorNamed(name) as Constructor;
  }

  /** For a constructor of a union. */
  variantOf(name: Name): Variant {
    const declaration = this.constructorNamed(name);
    this.of(declaration.datatype);
    return this.variants.get(declaration) as Variant;
  }

  /** Makes the kernel's variable stand for a type parameter from now on. */
  standFor(value: Value, parameter: TypeParameter): void {
    this.parameters.set(value, parameter);
  }

  /** Whether the values of `type` are types, or functions that give types. */
  isSort(type: Value): boolean {
    const evaluator = this.evaluator.fork(STEPS_PER_TYPE);
    let shape = reduced(evaluator, type);
    while (shape?.kind === "functionType") shape = reduced(evaluator, shape.codomain(variable(shape.binder, -1)));
    return shape?.kind === "kind";
  }

  /** The IR's type for a type. A family of types is taken at an unknown argument. */
  typeOf(type: Value): Type {
    let found = this.types.get(type);
    if (found === undefined) {
      found = this.describe(type, { evaluator: this.evaluator.fork(STEPS_PER_TYPE), nodes: NODES_PER_TYPE });
      this.types.set(type, found);
    }
    return found;
  }

  private declareUnion(declaration: Datatype): Representation {
    const typeParameters: TypeParameter[] = [];
    const variants: Variant[] = [];
    const union: Union = { declaration, typeParameters, variants };
    const representation: Representation = { kind: "union", union };
    const scope = this.open(declaration.parameters, undefined, ({ binder }, type, value) => {
      if (!this.isSort(type)) return;
      const parameter: TypeParameter = { kind: "parameter", name: binder.name };
      typeParameters.push(parameter);
      this.standFor(value, parameter);
    });
    // The fields may mention the union itself.
    this.known.set(declaration.name, representation);
    for (const member of declaration.constructors) {
      const fields: Field[] = [];
      const variant: Variant = { union, declaration: member, tag: member.name.text, fields };
      variants.push(variant);
      this.variants.set(member, variant);
      this.open(member.fields, scope, ({ binder }, type) => {
        if (binder.quantity !== "erased") fields.push({ name: binder.name, type: this.typeOf(type) });
      });
    }
    return representation;
  }

  /** Binds each parameter to a variable, in order. */
  private open(
    parameters: readonly Parameter[],
    outer: Environment,
    visit: (parameter: Parameter, type: Value, value: Value) => void,
  ): Environment {
    return parameters.reduce((scope: Environment, parameter) => {
      const type = this.evaluator.delay(parameter.type, scope);
      const value = variable(parameter.binder, -1, type);
      visit(parameter, type, value);
      return extend(scope, value);
    }, outer);
  }

  private describe(type: Value, work: Work): Type {
    const shape = work.nodes-- > 0 ? reduced(work.evaluator, type) : undefined;
    switch (shape?.kind) {
      case "datatype":
        return this.describeData(shape, work);
      case "functionType": {
        const codomain = shape.codomain(variable(shape.binder, -1, shape.domain));
        if (shape.binder.quantity === "erased") return asAction(this.describe(codomain, work));
        return {
          kind: "function",
          parameter: this.describe(shape.domain, work),
          result: this.describe(codomain, work),
        };
      }
      case "lambda":
        return this.describe(apply(shape, [variable(shape.term.binder, -1)]), work);
      case "variable":
        return this.parameters.get(shape) ?? UNKNOWN;
      case "application":
        return this.parameters.get(shape.head) ?? UNKNOWN;
      case "call": {
        const { name, declaration, body } = shape.definition;
        if (!declaration?.inBase || body !== undefined) return UNKNOWN;
        return { kind: "handle", name: name.text, args: shape.args.map((arg) => this.describe(arg, work)) };
      }
      case "equation":
      case "kind":
      case "quant":
        return NOTHING;
      default:
        return UNKNOWN;
    }
  }

  private describeData({ name, args }: Data, work: Work): Type {
    const representation = this.of(name);
    switch (representation.kind) {
      case "union": {
        const { union } = representation;
        const { parameters } = union.declaration;
        const typeArguments = union.typeParameters.map((parameter) => {
          const index = parameters.findLastIndex(({ binder }) => binder.name === parameter.name);
          return this.describe(args[index], work);
        });
        return { kind: "data", union, args: typeArguments };
      }
      case "array":
        return { kind: "array", element: this.describe(args[0], work) };
      case "buffer":
        return BUFFER;
      case "tensor":
        return { kind: "buffer", isTensor: true, sizes: literalSizes(args[0], work.evaluator) };
      default:
        return { kind: representation.kind };
    }
  }
}

type Work = { readonly evaluator: Evaluator; nodes: number };

function reduced(evaluator: Evaluator, value: Value): Whnf | undefined {
  try {
    return evaluator.whnf(value);
  } catch (error) {
    if (error instanceof LimitReached) return undefined;
    throw error;
  }
}

/** Under its erased binder, `IO(A)` is `(A -> IO.OP<R>) -> IO.OP<R>`. Any other type is given back. */
function asAction(type: Type): Type {
  if (type.kind !== "function" || type.parameter.kind !== "function" || type.result.kind !== "data") return type;
  const { name, inBase } = type.result.union.declaration;
  return inBase && name.text === "IO.OP" ? { kind: "io", answer: type.parameter.parameter } : type;
}

function literalSizes(shape: Value, evaluator: Evaluator): (number | undefined)[] | undefined {
  const sizes: (number | undefined)[] = [];
  for (let rest = reduced(evaluator, shape); rest?.kind === "constructor"; rest = reduced(evaluator, rest.fields[1])) {
    if (rest.name === root.name("Nil")) return sizes;
    const size = reduced(evaluator, rest.fields[0]);
    sizes.push(size?.kind === "nat" && size.base === undefined ? size.count : undefined);
  }
  return undefined;
}
