// Erasure of one body: from its derivation to an expression. What is dead, a type, the evidence of a rewrite or the
// value of an unused let is never looked at, so what only that calls is never compiled.

import type { CallTerm, GlobalTerm, LetTerm } from "../../core/terms.js";
import type { Derivation } from "../../kernel/derivation.js";
import { depthOf, type Local, type Value } from "../../kernel/values.js";
import type { Span } from "../../source/source.js";
import { Builder } from "../builder.js";
import { type Expression, newVariable, nothing, type Variable } from "../expressions.js";
import { F32, instantiate, type Type, UNKNOWN } from "../types.js";
import { type Argument, argumentPlace, CaseTree } from "./case-trees.js";
import { eraseConstructor } from "./constructors.js";
import type { Eraser } from "./eraser.js";
import { type Binding, levelOf, Opened } from "./rebuilt.js";
import type { Representations } from "./representations.js";

export class TermEraser {
  /** By level. */
  readonly scope: Binding[] = [];
  readonly opened = new Opened(this.scope);
  readonly representations: Representations;

  constructor(private readonly eraser: Eraser) {
    this.representations = eraser.representations;
  }

  eraseTree(tree: Derivation, args: readonly Argument[]): Expression {
    return new CaseTree(this).erase(tree, args);
  }

  typeOf({ goal, inferred }: Derivation): Type {
    return this.representations.typeOf((inferred ?? goal) as Value);
  }

  erase(derivation: Derivation): Expression {
    const { term, parts } = derivation;
    const build = new Builder(term.span);
    switch (term.kind) {
      case "variable":
        return this.variable(derivation, term.index);
      case "global":
        return this.callGlobal(derivation, term, []);
      case "call":
        return this.call(derivation, term);
      case "lambda":
      case "matcher":
      case "emptyMatcher":
        return this.closure(derivation);
      case "constructor":
        return eraseConstructor(this, derivation, term);
      case "let":
        return this.let(derivation, term);
      case "annotation":
        return this.erase(parts[1]);
      case "rewrite":
        return this.erase(parts[2]);
      case "nat":
        return build.nat(term.value);
      case "u32":
        return build.u32(term.bits);
      case "f32":
        return build.literal(F32, new Float32Array(Uint32Array.of(term.bits).buffer)[0]);
      case "string":
        return build.string(term.codes);
      case "hole":
      case "strayMark":
        return { kind: "unreachable", span: term.span };
      case "quant":
      case "grade":
      case "meet":
      case "kind":
      case "functionType":
      case "datatype":
      case "equation":
      case "refl":
        return nothing(term.span);
    }
  }

  private variable(derivation: Derivation, index: number): Variable {
    const binding = this.scope[levelOf(derivation.context, index)] as NonNullable<Binding>;
    if ("place" in binding) return binding.tree.use(binding.place, binding.place.name, () => this.typeOf(derivation));
    binding.isUsed = true;
    return binding.variable;
  }

  private closure(derivation: Derivation): Expression {
    const { term, parts } = derivation;
    const local = term.kind === "lambda" ? (parts[0].context as Local) : undefined;
    if (local?.quantity === "erased") {
      this.scope[local.level] = undefined;
      return this.erase(parts[0]);
    }
    const type = this.typeOf(derivation);
    const parameter = newVariable("", type.kind === "function" ? type.parameter : UNKNOWN);
    const place = argumentPlace(parameter);
    const body = this.eraseTree(derivation, [{ place }]);
    parameter.name = place.name;
    return {
      kind: "lambda",
      span: term.span,
      parameter,
      result: type.kind === "function" ? type.result : UNKNOWN,
      body,
    };
  }

  private let({ context, parts }: Derivation, { binders, span }: LetTerm): Expression {
    const bindings = binders.map(({ name }, index) => {
      const type = parts[index].live ? this.typeOf(parts[index]) : UNKNOWN;
      const binding = { variable: newVariable(name, type), isUsed: false };
      this.scope[depthOf(context) + index] = binding;
      return binding;
    });
    // The body goes first, to tell which values are needed.
    return bindings.reduceRight<Expression>(
      (body, { variable, isUsed }, index) =>
        isUsed ? { kind: "let", span, variable, value: this.erase(parts[index]), body } : body,
      this.erase(parts[binders.length]),
    );
  }

  private call(derivation: Derivation, { callee }: CallTerm): Expression {
    const [head, ...args] = derivation.parts;
    if (callee.kind === "global") return this.callGlobal(derivation, callee, args);
    return this.applyAll(derivation, this.erase(head), args);
  }

  private applyAll(call: Derivation, callee: Expression, args: readonly Derivation[]): Expression {
    const build = new Builder(call.term.span);
    const live = args.filter((arg) => arg.live);
    return live.reduce(
      (head, arg) => build.apply(head, this.erase(arg), arg === live.at(-1) ? this.typeOf(call) : undefined),
      callee,
    );
  }

  private callGlobal(call: Derivation, { name }: GlobalTerm, written: readonly Derivation[]): Expression {
    const { span } = call.term;
    const build = new Builder(span);
    const target = this.eraser.target(name, call.instance, span);
    if (target === undefined) return typeValue(this.typeOf(call), span);
    const { slots, typeParameters } = target;
    const args = written.slice(call.instance?.args.length ?? 0);
    const typeArguments = slots.flatMap(({ typeParameter }, index) =>
      typeParameter ? [index < args.length ? this.typeArgument(args[index]) : UNKNOWN] : [],
    );
    const given = args.slice(0, slots.length).flatMap((arg) => (arg.live ? [this.erase(arg)] : []));
    const result = instantiate(target.result, typeParameters, typeArguments);
    const saturated = (all: readonly Expression[]): Expression =>
      target.call({ build, args: all, typeArguments, result });
    if (given.length === target.parameters.length)
      return this.applyAll(call, saturated(given), args.slice(slots.length));
    // A partial call evaluates what it has, and is a closure over the rest.
    const variables = target.parameters.map(({ name, type }, index) =>
      newVariable(index < given.length ? "" : name, instantiate(type, typeParameters, typeArguments)),
    );
    let [body, type] = [saturated(variables), result];
    for (const parameter of variables.slice(given.length).reverse()) {
      body = { kind: "lambda", span, parameter, result: type, body };
      type = { kind: "function", parameter: parameter.type, result: type };
    }
    return build.lets(variables.slice(0, given.length), given, body);
  }

  private typeArgument({ term, context }: Derivation): Type {
    return this.representations.typeOf(this.eraser.evaluator.delay(term, context));
  }
}

/** A type is nothing at run time. A family of types is still a function, which generic code may call. */
function typeValue(type: Type, span: Span): Expression {
  if (type.kind !== "function") return nothing(span);
  const { parameter, result } = type;
  return { kind: "lambda", span, parameter: newVariable("", parameter), result, body: typeValue(result, span) };
}
