// Finds the strings that are used as stacks: text goes round a loop or a recursion, and on its way is both added to at
// the front and looked into. With plain `+` each such turn copies the whole string, so there the runtime's `pushText`,
// `popText` and `codeOnTop` take over. They give the same results, so a wrong guess costs only time.

import { addTo } from "../../source/lists.js";
import { groupsFrom } from "../call-graph.js";
import type { Expression, Func, Operation } from "../expressions.js";
import { type Primitive, primitives } from "../primitives.js";
import { resultsOf, rewrite, walk } from "../traverse.js";

const READERS = new Map<Primitive, Primitive>([
  [primitives.slice, primitives.popText],
  [primitives.codeAt, primitives.codeOnTop],
]);

/** What may hold a string: a variable, an expression, a constructor's field in any cell, or a function's result. */
type Holder = object;
const [CLOSURE_ARGUMENT, CLOSURE_RESULT]: Holder[] = [{}, {}];

/** The bodies are flat, and stay so. */
export function findTextStacks(functions: readonly Func[]): void {
  const { flows, pushes, reads } = traceText(functions);
  const next = (holder: Holder): Holder[] => flows.get(holder) ?? [];
  const looked = new Set<Holder>(reads.map(({ args }) => args[0]));
  const cycles = groupsFrom<Holder>(pushes, next).filter(
    (group) => group.length > 1 && group.some((one) => pushes.has(one)) && group.some((one) => looked.has(one)),
  );
  if (cycles.length === 0) return;
  const inCycles = new Set(cycles.flat());
  const reached = new Set(groupsFrom(inCycles, next).flat());
  // The copy that `rewrite` gives has the same operands, and those tell where it stands.
  const pushedOn = new Set([...pushes].flatMap((push) => (inCycles.has(push) ? [(push as Operation).args[1]] : [])));
  for (const func of functions) {
    func.body = rewrite(func.body, (node) => {
      if (node.kind !== "operation") return node;
      if (node.primitive === primitives["String.append"] && pushedOn.has(node.args[1]))
        return { ...node, primitive: primitives.pushText };
      const reader = reached.has(node.args[0]) ? READERS.get(node.primitive) : undefined;
      return reader ? { ...node, primitive: reader } : node;
    });
  }
}

/** For each holder, those that the end of its text may go on to. */
function traceText(functions: readonly Func[]) {
  const flows = new Map<Holder, Holder[]>();
  const pushes = new Set<Holder>();
  const reads: Operation[] = [];
  const flow = (from: Holder, to: Holder): void => addTo(flows, from, to);
  const flowAll = (sources: readonly Holder[], targets: readonly Holder[]): void => {
    for (const [index, source] of sources.entries()) flow(source, targets[index]);
  };
  const trace = (node: Expression): void => {
    switch (node.kind) {
      case "let":
        flow(node.value, node.variable);
        break;
      case "jump":
      case "loop":
        flowAll(node.args, node.label.parameters);
        break;
      case "call":
        flowAll([node.callee, ...node.args], [node, ...node.callee.parameters]);
        break;
      case "construct":
        flowAll(node.args, node.variant.fields);
        break;
      case "match":
        for (const { variant, fields } of node.arms) flowAll(variant.fields, fields);
        break;
      case "lambda":
        flow(CLOSURE_ARGUMENT, node.parameter);
        for (const result of resultsOf(node.body)) flow(result, CLOSURE_RESULT);
        break;
      case "apply":
        flowAll([node.argument, CLOSURE_RESULT], [CLOSURE_ARGUMENT, node]);
        break;
      case "operation":
        if (READERS.has(node.primitive)) reads.push(node);
        if (node.primitive === primitives.slice) flow(node.args[0], node);
        if (node.primitive !== primitives["String.append"]) break;
        pushes.add(node);
        flow(node.args[1], node);
    }
  };
  for (const func of functions) {
    walk(func.body, trace);
    for (const result of resultsOf(func.body)) flow(result, func);
  }
  return { flows, pushes, reads };
}
