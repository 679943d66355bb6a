// A function that only reads its way along a string is given the whole string and an offset, as a parser by hand would
// be, so that its callers cut no slices: `number(text.slice(1))` is `number.at(text, 1)`.

import { Builder } from "../builder.js";
import { derive, type Expression, type Func, newVariable, type Operation } from "../expressions.js";
import { primitives } from "../primitives.js";
import type { Summaries } from "../simplify/summaries.js";
import { contains, copyBody, countUses, rewrite, walk } from "../traverse.js";
import { NAT, STRING } from "../types.js";

const LARGEST = 400;
const READERS = new Set([primitives.codeAt, primitives.slice, primitives.units]);

/**
 * `index` is the string's place among the parameters. `slicesOwn` if the function calls itself on a slice there.
 * A function and its version share one.
 */
type Reader = { readonly index: number; readonly slicesOwn: boolean; version?: Func };

export class OffsetPasser {
  private readonly readers = new Map<Func, Reader | undefined>();

  constructor(
    private readonly summaries: Summaries,
    private readonly optimise: (func: Func) => void,
  ) {}

  /** Gives whether it changed the function, whose body is flat. */
  passOffsets(func: Func): boolean {
    if (!contains(func.body, (node) => node.kind === "call" && this.readerOf(node.callee) !== undefined)) return false;
    const slices = slicesIn(func.body);
    let hasChanged = false;
    func.body = rewrite(func.body, (node) => {
      const reader = node.kind === "call" ? this.readerOf(node.callee) : undefined;
      if (node.kind !== "call" || reader === undefined) return node;
      const text = node.args[reader.index];
      const build = new Builder(node.span);
      if (reader.version === node.callee) {
        const [whole, start] = slices.get(text)?.args ?? [];
        if (whole === undefined) return node;
        hasChanged = true;
        const offset = build.op("plus", start, node.args[reader.index + 1]);
        return { ...node, args: node.args.toSpliced(reader.index, 2, whole, offset) };
      }
      const parts = slices.get(text)?.args ?? (reader.slicesOwn ? [text, build.nat(0)] : undefined);
      if (parts === undefined) return node;
      hasChanged = true;
      const callee = reader.version ?? this.makeVersion(node.callee, reader);
      return { ...node, callee, args: node.args.toSpliced(reader.index, 1, ...parts) };
    });
    return hasChanged;
  }

  private readerOf(func: Func): Reader | undefined {
    if (this.readers.has(func) || !func.parameters.some(({ type }) => type.kind === "string"))
      return this.readers.get(func);
    const summary = this.summaries.get(func);
    if (summary === undefined || summary.isUnfinished || [...summary.cycles].some((head) => head !== func))
      return undefined;
    const index = summary.size > LARGEST ? -1 : this.onlyRead(func);
    const slices = slicesIn(func.body);
    const isOnSlice = (node: Expression): boolean =>
      node.kind === "call" && node.callee === func && slices.has(node.args[index]);
    this.readers.set(func, index < 0 ? undefined : { index, slicesOwn: contains(func.body, isOnSlice) });
    return this.readers.get(func);
  }

  /** The index of the first parameter that is a string, and is never needed whole. */
  private onlyRead({ parameters, body }: Func): number {
    const wholeUses = countUses(body);
    const discount = (text: Expression): void => {
      if (text.kind === "variable") wholeUses.set(text, (wholeUses.get(text) ?? 0) - 1);
    };
    walk(body, (node) => {
      if (node.kind === "operation" && (READERS.has(node.primitive) || isEmptyTest(node))) discount(node.args[0]);
      if (node.kind !== "call") return;
      const reader = this.readers.get(node.callee);
      if (reader?.version === node.callee) discount(node.args[reader.index]);
    });
    return parameters.findIndex((text) => text.type.kind === "string" && wholeUses.get(text) === 0);
  }

  private makeVersion(func: Func, reader: Reader): Func {
    const { parameters, body } = copyBody(func.parameters, func.body);
    const rest = parameters[reader.index];
    const [text, start] = [newVariable(rest.name, STRING), newVariable("start", NAT)];
    const build = new Builder(func.span);
    reader.version = derive(func, "at", {
      parameters: parameters.toSpliced(reader.index, 1, text, start),
      body: build.let(rest, build.op("slice", text, start), body),
    });
    this.readers.set(reader.version, reader);
    this.optimise(reader.version);
    return reader.version;
  }
}

function slicesIn(body: Expression): Map<Expression, Operation> {
  const slices = new Map<Expression, Operation>();
  walk(body, (node) => {
    if (node.kind === "let" && node.value.kind === "operation" && node.value.primitive === primitives.slice)
      slices.set(node.variable, node.value);
  });
  return slices;
}

function isEmptyTest({ primitive, args: [, other] }: Operation): boolean {
  const codes = primitive === primitives["String.eq"] && other.kind === "literal" ? other.value : undefined;
  return Array.isArray(codes) && codes.length === 0;
}
