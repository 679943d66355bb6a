// What the tensor passes ask about a program's functions, all of it read from their erased bodies.

import { calleesOf, groupsFrom } from "../call-graph.js";
import type { Representations } from "../erase/representations.js";
import { loopPrimitives, tensorPrimitives } from "../erase/tensors.js";
import type { Expression, Func } from "../expressions.js";
import { walk } from "../traverse.js";
import type { Frame } from "./values.js";

export type Traits = Readonly<{
  /** As erasure left it. */
  body: Expression;
  origin: Frame["origin"];
  /** It may make or read a buffer, itself or through what it calls. */
  touchesTensors: boolean;
  isRecursive: boolean;
  /** It always gives a result, and touches no array, so it may run where the source would have skipped it. */
  isTotal: boolean;
  /** Tells it from every other function. */
  key: string;
  /** It is `Shape.size`. */
  countsElements: boolean;
}>;

export class Library {
  private readonly traits = new Map<Func, Traits>();
  /** The user's defs that have proved too large to unfold. */
  readonly tooLarge = new Set<Func>();

  constructor(roots: Iterable<Func>, representations: Representations) {
    for (const group of groupsFrom(roots, calleesOf)) {
      const members = new Set(group);
      let touchesTensors = false;
      let isRecursive = false;
      let mayFail = false;
      const note = (node: Expression): void => {
        if (node.kind === "operation") {
          touchesTensors ||= loopPrimitives.has(node.primitive) || node.primitive === tensorPrimitives.get;
        } else if (node.kind === "call" && members.has(node.callee)) isRecursive = true;
        else if (node.kind === "call") touchesTensors ||= this.of(node.callee).touchesTensors;
        if (node.kind === "call") mayFail ||= isRecursive || !this.of(node.callee).isTotal;
        else
          mayFail ||=
            node.kind === "operation"
              ? node.primitive.effect !== "pure"
              : node.kind === "unreachable" || node.kind === "apply";
      };
      for (const { body } of group) walk(body, note);
      for (const func of group) {
        const name = representations.shippedName(func.declaration);
        const origin = func.declaration.inBase ? "base" : name === undefined ? "user" : "package";
        const countsElements = name === "shape:size";
        const key = `call ${this.traits.size}`;
        this.traits.set(func, {
          body: func.body,
          key,
          origin,
          touchesTensors,
          isRecursive,
          isTotal: !mayFail,
          countsElements,
        });
      }
    }
  }

  of(func: Func): Traits {
    return this.traits.get(func) as Traits;
  }
}
