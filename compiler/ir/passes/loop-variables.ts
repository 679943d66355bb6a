// Gives a loop better variables. One that never changes leaves the loop; a cell that is built only to be taken apart
// by the next round travels as its fields; and a string that only loses its front travels as an offset.
// The old variable is rebuilt from the new ones, and the simplifier then cancels that.

import { Builder } from "../builder.js";
import {
  type Expression,
  type Func,
  type Jump,
  type Label,
  type Loop,
  newVariable,
  type Variable,
} from "../expressions.js";
import { primitives } from "../primitives.js";
import { countUses, rewrite, walk } from "../traverse.js";
import { fieldTypes, NAT, type Variant } from "../types.js";

type Pass = (args: readonly Expression[]) => Expression;

/** How one variable is replaced. `pass` goes on with the arguments that stand for `arg`. */
type Replacement = Readonly<{
  parameters: readonly Variable[];
  enter(initial: Expression, pass: Pass): Expression;
  repeat(arg: Expression, pass: Pass): Expression;
  /** The old variable's value, unless `enter` binds it. */
  value?: Expression;
}>;

/** More would not stay in registers. */
const MOST_VARIABLES = 24;

/** Gives whether it changed the function, whose body is flat. */
export function improveLoopVariables(func: Func): boolean {
  const facts = gatherFacts(func.body);
  const plans = new Map<Label, { label: Label; replacements: Replacement[] }>();
  for (const loop of facts.loops) {
    const found = loop.label.parameters.map((_, index) => replacementFor(loop, index, facts));
    if (found.every((replacement) => replacement === undefined)) continue;
    const replacements = found.map((replacement, index) => replacement ?? kept(loop.label.parameters[index]));
    const parameters = replacements.flatMap((replacement) => replacement.parameters);
    plans.set(loop.label, { label: { name: loop.label.name, parameters }, replacements });
  }
  if (plans.size === 0) return false;
  func.body = rewrite(func.body, (node) => {
    const plan = (node.kind === "jump" || node.kind === "loop") && plans.get(node.label);
    if (!plan) return node;
    const { label, replacements } = plan;
    const build = new Builder(node.span);
    const rebuild = (body: Expression): Expression =>
      replacements.reduceRight(
        (rest, { value }, index) => (value ? build.let(node.label.parameters[index], value, rest) : rest),
        body,
      );
    const from = (index: number, args: readonly Expression[]): Expression => {
      if (index < replacements.length) {
        const { enter, repeat } = replacements[index];
        return (node.kind === "loop" ? enter : repeat)(node.args[index], (more) => from(index + 1, [...args, ...more]));
      }
      return node.kind === "loop" ? { ...node, label, args, body: rebuild(node.body) } : { ...node, label, args };
    };
    return from(0, []);
  });
  return true;
}

type Facts = Readonly<{
  loops: Loop[];
  jumps: Map<Label, Jump[]>;
  definitions: Map<Expression, Expression>;
  matched: Set<Variable>;
  uses: Map<Variable, number>;
}>;

function gatherFacts(body: Expression): Facts {
  const facts: Facts = {
    loops: [],
    jumps: new Map(),
    definitions: new Map(),
    matched: new Set(),
    uses: countUses(body),
  };
  walk(body, (node) => {
    if (node.kind === "loop") facts.loops.push(node);
    else if (node.kind === "let") facts.definitions.set(node.variable, node.value);
    else if (node.kind === "match") facts.matched.add(node.scrutinee);
    else if (node.kind === "jump" && !facts.jumps.get(node.label)?.push(node)) facts.jumps.set(node.label, [node]);
  });
  return facts;
}

function kept(parameter: Variable): Replacement {
  const pass = (arg: Expression, next: Pass): Expression => next([arg]);
  return { parameters: [parameter], enter: pass, repeat: pass };
}

function replacementFor({ label, args, span }: Loop, index: number, facts: Facts): Replacement | undefined {
  const build = new Builder(span);
  const parameter = label.parameters[index];
  const changes = (facts.jumps.get(label) ?? []).map((jump) => jump.args[index]).filter((arg) => arg !== parameter);
  if (changes.length === 0 || !facts.uses.has(parameter)) {
    return {
      parameters: [],
      enter: (initial, pass) => build.let(parameter, initial, pass([])),
      repeat: (_, pass) => pass([]),
    };
  }
  if (parameter.type.kind === "string") return asOffset(build, parameter, changes, facts);
  const variantOf = (arg: Expression): Variant | undefined => {
    const definition = facts.definitions.get(arg);
    return definition?.kind === "construct" ? definition.variant : undefined;
  };
  const variant = changes.map(variantOf).find((one) => one !== undefined);
  if (variant === undefined || !facts.matched.has(parameter)) return undefined;
  const isRecord = variant.union.variants.length === 1 && parameter.type.kind === "data";
  const isAlways = isRecord || [args[index], ...changes].every((arg) => variantOf(arg) === variant);
  return isAlways && label.parameters.length + variant.fields.length <= MOST_VARIABLES
    ? asFields(build, parameter, variant)
    : undefined;
}

function asFields(build: Builder, parameter: Variable, variant: Variant): Replacement {
  const parameters = fieldTypes(variant, parameter.type).map((type) => newVariable("", type));
  const open = (arg: Expression, pass: Pass): Expression =>
    build.bind(arg, (whole) => build.open(whole, variant, pass));
  return { parameters, enter: open, repeat: open, value: build.construct(variant, parameter.type, parameters) };
}

function asOffset(
  build: Builder,
  parameter: Variable,
  changes: readonly Expression[],
  facts: Facts,
): Replacement | undefined {
  const [text, offset] = [newVariable(parameter.name, parameter.type), newVariable("offset", NAT)];
  const offsetOf = (arg: Expression): Expression | undefined => {
    if (arg === parameter) return offset;
    const definition = facts.definitions.get(arg);
    if (definition?.kind !== "operation" || definition.primitive !== primitives.slice) return undefined;
    const start = offsetOf(definition.args[0]);
    return start && build.op("plus", start, definition.args[1]);
  };
  if (!changes.every(offsetOf)) return undefined;
  return {
    parameters: [offset],
    enter: (initial, pass) => build.let(text, initial, pass([build.nat(0)])),
    repeat: (arg, pass) => pass([offsetOf(arg) as Expression]),
    value: build.op("slice", text, offset),
  };
}
