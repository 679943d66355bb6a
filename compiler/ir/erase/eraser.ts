// Erasure of a program, on demand: what each global stands for, and a function for each def that is reached.

import type { Def, Law } from "../../core/declarations.js";
import type { Name } from "../../core/names.js";
import { type Binder, call, type Term } from "../../core/terms.js";
import type { Evaluator } from "../../kernel/evaluator.js";
import type { Instance } from "../../kernel/templates.js";
import { variable } from "../../kernel/values.js";
import type { Program } from "../../program/program.js";
import type { Diagnostic } from "../../source/diagnostic.js";
import type { Span } from "../../source/source.js";
import { Builder } from "../builder.js";
import { type Expression, type Func, newVariable, nothing, type Variable } from "../expressions.js";
import type { Type, TypeParameter } from "../types.js";
import { argumentPlace } from "./case-trees.js";
import { LiveRecorder } from "./live-recorder.js";
import { nativeOf } from "./natives.js";
import { Representations } from "./representations.js";
import { TermEraser } from "./terms.js";

/** A program that checks, but cannot be compiled. */
export class CompileError extends Error {
  constructor(readonly diagnostic: Diagnostic) {
    super(diagnostic.message);
  }
}

/** A def's parameters as the IR sees them. There is a slot for each, erased or not. */
export type Header = Readonly<{
  slots: readonly Readonly<{ parameter: Variable | undefined; typeParameter: TypeParameter | undefined }>[];
  typeParameters: readonly TypeParameter[];
  parameters: readonly Variable[];
  result: Type;
  givesType: boolean;
}>;

/** A call that has all its arguments. */
export type Site = Readonly<{
  build: Builder;
  args: readonly Expression[];
  typeArguments: readonly Type[];
  result: Type;
}>;
export type Native = (site: Site) => Expression;
export type Target = Header & Readonly<{ call: Native }>;

/** What a table of natives is asked about. `name` is the def's `shippedName`. */
export type Request = Readonly<{
  eraser: Eraser;
  name: string | undefined;
  declaration: Def | Law;
  instance: Instance | undefined;
  header: Header;
}>;
/** Gives the code that stands in place of a def's calls, if the def is not to be compiled. */
export type Natives = (request: Request) => Native | undefined;

export class Eraser {
  readonly representations: Representations;
  private readonly targets = new Map<Def | Law | Instance, Target>();
  private readonly functions = new Map<Def | Law | Instance, Func>();
  private readonly unfinished: (() => void)[] = [];

  constructor(
    private readonly program: Program,
    private readonly packageNatives: Natives,
  ) {
    this.representations = new Representations(program);
  }

  get evaluator(): Evaluator {
    return this.program.kernel.evaluator();
  }

  /** Erases the bodies of all the functions that have been asked for, and of those that they call. */
  finish(): void {
    for (let next = this.unfinished.pop(); next !== undefined; next = this.unfinished.pop()) next();
  }

  /** The function of a root. If the def is native, that only wraps it. */
  root(declaration: Def | Law): Func {
    const { name, nameSpan } = declaration;
    const target = this.target(name, undefined, nameSpan);
    const header = target ?? this.headerOf(declaration);
    const { parameters: args, typeParameters: typeArguments, result } = header;
    return (
      this.functions.get(declaration) ?? {
        ...emptyFunction(declaration, header, false),
        body: target?.call({ build: new Builder(nameSpan), args, typeArguments, result }) ?? nothing(nameSpan),
      }
    );
  }

  /** What a live mention of a global calls. It is nothing if the global is a type, or gives one. */
  target(name: Name, instance: Instance | undefined, span: Span): Target | undefined {
    const declaration = this.program.book.global(name);
    if (declaration === undefined || declaration.kind === "datatype") return undefined;
    let target = this.targets.get(instance ?? declaration);
    if (target === undefined) {
      const header = this.headerOf(declaration, instance);
      const request = {
        eraser: this,
        name: this.representations.shippedName(declaration),
        declaration,
        instance,
        header,
      };
      const native = header.givesType ? () => nothing(span) : (nativeOf(request) ?? this.packageNatives(request));
      target = { ...header, call: native ?? callOf(this.declare(declaration, instance, header, span)) };
      this.targets.set(instance ?? declaration, target);
    }
    return target.givesType ? undefined : target;
  }

  /** The `~` argument of an instance at `index`, as a function of `arity` parameters whose types are `Data`. */
  templateArgument(instance: Instance, index: number, arity: number): Func {
    const declaration = instance.template.declaration as Def | Law;
    const { span } = instance.args[index];
    const binder: Binder = { name: "_", quantity: "reusable", span };
    let signature = declaration.type;
    for (let skipped = 0; skipped < index && signature.kind === "functionType"; skipped++)
      signature = signature.codomain;
    const values = instance.args.slice(0, index);
    const body = signature.kind === "functionType" ? signature.domain : signature;
    const type: Term = { kind: "let", span, binders: values.map(() => binder), values, body };
    const args = Array.from({ length: arity }, (_, at): Term => ({ kind: "variable", span, index: arity - 1 - at }));
    const tree = args.reduce(
      (inner): Term => ({ kind: "lambda", span, binder, body: inner }),
      call(instance.args[index], args, span),
    );
    const argument: Instance = { ...instance, type, tree, arity };
    return this.declare(declaration, argument, this.headerOf(declaration, argument), span);
  }

  /** The arity counts only the parameters that the type shows before any match. The rest are those of closures. */
  headerOf(declaration: Def | Law, instance?: Instance): Header {
    const { evaluator, representations } = this;
    const { arity } = instance ?? evaluator.definitions.get(declaration.name);
    const slots: Header["slots"][number][] = [];
    let type = evaluator.evaluate((instance ?? declaration).type, undefined);
    while (slots.length < arity) {
      const shape = evaluator.whnf(type);
      if (shape.kind !== "functionType") break;
      const { binder, domain } = shape;
      const value = variable(binder, slots.length, domain);
      const name = binder.name === "_" ? "" : binder.name;
      const typeParameter = representations.isSort(domain)
        ? ({ kind: "parameter", name: name || "T" } as const)
        : undefined;
      if (typeParameter) representations.standFor(value, typeParameter);
      const parameter = binder.quantity === "erased" ? undefined : newVariable(name, representations.typeOf(domain));
      slots.push({ parameter, typeParameter });
      type = shape.codomain(value);
    }
    const result = representations.typeOf(type);
    return {
      slots,
      typeParameters: slots.flatMap(({ typeParameter }) => typeParameter ?? []),
      parameters: slots.flatMap(({ parameter }) => parameter ?? []),
      result,
      givesType: result.kind === "nothing" && representations.isSort(type),
    };
  }

  private declare(declaration: Def | Law, instance: Instance | undefined, header: Header, mention: Span): Func {
    const { book, kernel } = this.program;
    const defining = declaration.kind === "def" ? declaration : book.fill(declaration.name);
    if (defining === undefined) throw new CompileError(openLaw(declaration, mention));
    const func = emptyFunction(declaration, header, instance !== undefined);
    this.functions.set(instance ?? declaration, func);
    this.unfinished.push(() => {
      const recorder = new LiveRecorder();
      const { problems } = instance ? kernel.recheckInstance(instance, recorder) : kernel.recheck(defining, recorder);
      if (problems.length > 0) throw new Error(`\`${func.name}\` does not check again: ${problems[0].code}`);
      const args = header.slots.map(({ parameter, typeParameter }) => ({
        place: parameter && argumentPlace(parameter),
        typeParameter,
      }));
      func.body = new TermEraser(this).eraseTree(recorder.roots[recorder.roots.length - 1], args);
      header.slots.forEach(({ parameter }, index) => {
        if (parameter) parameter.name ||= args[index].place?.name ?? "";
      });
    });
    return func;
  }
}

function emptyFunction(declaration: Def | Law, header: Header, isDerived: boolean): Func {
  const { name, span } = declaration;
  const { typeParameters, parameters, result } = header;
  const body: Expression = { kind: "unreachable", span };
  return {
    name: name.text,
    declaration,
    isDerived,
    span,
    typeParameters,
    parameters,
    result,
    body,
    isGenerator: false,
  };
}

function callOf(callee: Func): Native {
  return ({ build, args, typeArguments }) => ({ kind: "call", span: build.span, callee, typeArguments, args });
}

function openLaw({ name, nameSpan }: Def | Law, span: Span): Diagnostic {
  return {
    severity: "error",
    code: "open-law",
    message: `\`${name.text}\` is a law with no body, so code that calls it cannot run`,
    span,
    related: [{ span: nameSpan, message: "stated here" }],
    hint: `fill it with \`def ${name.text}(…):\``,
  };
}
