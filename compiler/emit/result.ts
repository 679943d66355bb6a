// The text of `main`'s value. The value comes from compiled code and is read back into a term by its type, since a
// number alone does not say whether it is a `Nat` or an `F32`. The kernel only computes types here.

import { codeAt, codeWidth } from "../../runtime/core/characters.js";
import { f32Bits, f32FromBits, f32Show } from "../../runtime/core/floats.js";
import { toList } from "../../runtime/core/values.js";
import type { Constructor, Datatype } from "../core/declarations.js";
import { literalNames, type Name, root } from "../core/names.js";
import { printTerm } from "../core/print.js";
import type { Term } from "../core/terms.js";
import type { Representations } from "../ir/erase/representations.js";
import type { Evaluator } from "../kernel/evaluator.js";
import { type Data, type Environment, extend, extendAll, type Value } from "../kernel/values.js";
import type { Program } from "../program/program.js";
import type { Span } from "../source/source.js";

/** The value holds something that has no text. The message says what, as in "a function". */
export class Unprintable extends Error {}

/** A constructor whose fields are being read. Each one's type may depend on those before it. */
type Open = { readonly declared: Constructor; readonly values: readonly unknown[]; fields: Term[]; scope: Environment };

/** A stretch of an array, which stands for one of its subtrees. */
class Part {
  constructor(
    readonly cells: ArrayLike<unknown>,
    readonly start: number,
    readonly length: number,
  ) {}
}

function codesOf(text: string): number[] {
  const codes: number[] = [];
  for (let at = 0; at < text.length; at += codeWidth(codes[codes.length - 1])) codes.push(codeAt(text, at));
  return codes;
}

export class ResultPrinter {
  private readonly evaluator: Evaluator;

  constructor(
    private readonly program: Program,
    private readonly representations: Representations,
    private readonly span: Span,
  ) {
    this.evaluator = program.kernel.evaluator().fork(Number.POSITIVE_INFINITY);
  }

  /** The datatype that `type` is, or nothing for an equation. Any other type is `Unprintable`. */
  shapeOf(type: Value): Data | undefined {
    const shape = this.evaluator.whnf(type);
    if (shape.kind === "datatype") return shape;
    if (shape.kind === "equation") return undefined;
    if (shape.kind === "functionType") throw new Unprintable("a function");
    if (shape.kind === "kind" || shape.kind === "quant") throw new Unprintable("a type");
    const isHandle = this.representations.typeOf(shape).kind === "handle";
    throw new Unprintable(isHandle ? "a handle" : "a value whose type depends on an axiom, such as those of `F32`");
  }

  print(value: unknown, type: Value): string {
    const spell = ({ namespace, text }: Name): string =>
      namespace === root ? text : `${this.program.moduleOf(namespace)?.label}.${text}`;
    const showFloat = (bits: number): string => f32Show(f32FromBits(bits));
    return printTerm(this.readBack(value, type), { spell, isResult: true, showFloat });
  }

  private readBack(value: unknown, type: Value): Term {
    const open: Open[] = [];
    for (let next = this.read(value, type); ; ) {
      if ("declared" in next) open.push(next);
      else if (open.length === 0) return next;
      const top = open[open.length - 1];
      if (!("declared" in next)) {
        top.fields.push(next);
        top.scope = extend(top.scope, this.evaluator.delay(next, undefined));
      }
      const { declared, values, fields, scope } = top;
      if (fields.length < values.length) {
        next = this.read(values[fields.length], this.evaluator.evaluate(declared.fields[fields.length].type, scope));
      } else {
        open.pop();
        next = { kind: "constructor", span: this.span, name: declared.name, fields };
      }
    }
  }

  private read(value: unknown, type: Value): Term | Open {
    const { span, representations } = this;
    const data = this.shapeOf(type);
    if (data === undefined) return { kind: "refl", span };
    const opened = (declared: Constructor, values: readonly unknown[]): Open => {
      return { declared, values, fields: [], scope: extendAll(undefined, data.args) };
    };
    const constructors = (): readonly Constructor[] => (this.program.book.global(data.name) as Datatype).constructors;
    const representation = representations.of(data.name);
    switch (representation.kind) {
      case "nat":
        return { kind: "nat", span, value: value as number };
      case "u32":
        return { kind: "u32", span, bits: value as number };
      case "f32":
        return { kind: "f32", span, bits: f32Bits(value as number) };
      case "bool":
        return { kind: "constructor", span, name: value ? literalNames.True : literalNames.False, fields: [] };
      case "char":
        return opened(constructors()[0], codesOf(value as string));
      case "string":
        return { kind: "string", span, codes: codesOf(value as string) };
      case "tensor":
        return opened(constructors()[0], [value]);
      case "buffer":
        return opened(constructors()[0], [toList((value as { values: Float32Array }).values)]);
      case "array": {
        const whole = value as ArrayLike<unknown>;
        const { cells, start, length } = value instanceof Part ? value : new Part(whole, 0, whole.length);
        const [leaf, node] = constructors();
        if (length === 1) return opened(leaf, [cells[start]]);
        return opened(node, [new Part(cells, start, length / 2), new Part(cells, start + length / 2, length / 2)]);
      }
      case "union": {
        const object = value as Readonly<Record<string, unknown>>;
        const variant = representation.union.variants.find(({ tag }) => tag === object.$);
        if (variant === undefined) throw new Unprintable("an effect");
        if (variant.fields.length < variant.declaration.fields.length) {
          throw new Unprintable(`a \`${variant.tag}\`, which has an erased field`);
        }
        const values = variant.fields.map(({ name }) => object[name]);
        return opened(variant.declaration, values);
      }
    }
  }
}
