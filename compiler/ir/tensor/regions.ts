// Tells the runtime where buffers die, once loops exist: between two turns of a loop, and after a call from IO code.
// An export is a region too, but the emitter writes that. Whatever these miss is evicted by age, which is always safe.

import { Builder } from "../builder.js";
import { calleesOf, groupsFrom } from "../call-graph.js";
import {
  type Call,
  type Expression,
  type Func,
  type Loop,
  newVariable,
  typeOf,
  type Variable,
} from "../expressions.js";
import { isBuffer, isPlainData, mentions } from "../mentions.js";
import type { Primitive } from "../primitives.js";
import { freeVariables, joinLets, mapParts, splitLets, walkRunning } from "../traverse.js";
import { NAT, NOTHING, type Type } from "../types.js";

function inRuntime(name: string, args: readonly Expression[], result: Type, build: Builder): Expression {
  const parameters = args.map((arg) => ({ type: typeOf(arg) }));
  const form = { kind: "runtime", module: "tensor", name } as const;
  const primitive: Primitive = { name, typeParameters: [], parameters, result, effect: "writes", form };
  return build.generic(primitive, [], args);
}

/** The bodies are flat, and stay so. */
export function addRegions(roots: Iterable<Func>): void {
  const making = new Set<Func>();
  const makesBuffers = (body: Expression): boolean => {
    let found = false;
    walkRunning(body, (node) => {
      found ||= node.kind === "call" ? making.has(node.callee) : node.kind === "operation" && isBuffer(typeOf(node));
    });
    return found;
  };
  const groups = groupsFrom(roots, calleesOf);
  for (const group of groups)
    if (group.some(({ body }) => makesBuffers(body))) for (const func of group) making.add(func);

  const isRegion = (value: Expression): value is Call =>
    value.kind === "call" && making.has(value.callee) && [value, ...value.args].map(typeOf).every(isPlainData);
  const visit = (body: Expression, isIo: boolean): Expression => {
    const [lets, last] = splitLets(body);
    const bindings = lets.flatMap((binding) => {
      const { variable, value, span } = binding;
      if (!isIo || !isRegion(value)) return [{ ...binding, value: visit(value, isIo) }];
      const build = new Builder(span);
      const [region, result] = [newVariable("region", NAT), newVariable("", variable.type)];
      return [
        { ...binding, variable: region, value: inRuntime("enterRegion", [], NAT, build) },
        { ...binding, variable: result },
        { ...binding, value: inRuntime("leaveRegion", [region, result], variable.type, build) },
      ];
    });
    const rest = mapParts(last, (part) => visit(part, last.kind === "lambda" ? last.result.kind === "io" : isIo));
    return joinLets(bindings, rest.kind === "loop" && makesBuffers(rest.body) ? swept(rest) : rest);
  };
  if (making.size > 0) for (const func of groups.flat()) func.body = visit(func.body, func.result.kind === "io");
}

/**
 * At the start of a turn, a buffer made by an earlier one can only be in a variable of the loop, or in an array from
 * outside it. The runtime searches those, and frees nothing if it meets a closure.
 */
function swept(loop: Loop): Expression {
  const build = new Builder(loop.span);
  let fills = false;
  walkRunning(loop.body, ({ kind }) => {
    fills ||= kind === "fill";
  });
  const carried = loop.label.parameters.filter(({ type }) => !isPlainData(type) || mentions([type], isBuffer));
  const outer = freeVariables({ ...loop, args: [] }).filter(({ type }) => !isPlainData(type));
  const live: Variable[] = [...carried, ...outer];
  // A list that the loop builds is reached from its first cell, which the loop does not hold.
  if (fills || live.some(({ type }) => type.kind === "function" || type.kind === "io")) return loop;
  const region = newVariable("region", NAT);
  const sweep = inRuntime("sweepRegion", [region, ...live], NOTHING, build);
  const body = build.let(newVariable("", NOTHING), sweep, loop.body);
  return build.let(region, inRuntime("enterRegion", [], NAT, build), { ...loop, body });
}
