// Which functions call which. Nothing here uses the host's stack, as a chain of calls can be as long as the program.

import type { Func } from "./expressions.js";
import { walk } from "./traverse.js";

/** With `walkRunning` as `visitAll`, the calls in lambdas are left out. */
export function calleesOf(func: Func, visitAll = walk): Func[] {
  const callees = new Set<Func>();
  visitAll(func.body, (node) => {
    if (node.kind === "call") callees.add(node.callee);
  });
  return [...callees].reverse();
}

/**
 * The groups of nodes, such as functions, that lead to one another, among those that `starts` reach (Tarjan's
 * algorithm). A group comes after those that it leads to, and within it the node by which it was entered is last.
 */
export function groupsFrom<Node extends object>(
  starts: Iterable<Node>,
  successors: (node: Node) => readonly Node[],
): Node[][] {
  const groups: Node[][] = [];
  const marks = new Map<Node, { readonly index: number; lowest: number; isGrouped: boolean }>();
  const finished: Node[] = [];
  const path: { node: Node; pending: Node[]; finishedBefore: number }[] = [];
  const enter = (node: Node): void => {
    marks.set(node, { index: marks.size, lowest: marks.size, isGrouped: false });
    path.push({ node, pending: successors(node).toReversed(), finishedBefore: finished.length });
  };
  for (const start of starts) {
    if (!marks.has(start)) enter(start);
    for (let step = path.at(-1); step !== undefined; step = path.at(-1)) {
      const mark = marks.get(step.node) as { index: number; lowest: number };
      const next = step.pending.at(-1);
      const nextMark = next && marks.get(next);
      if (next && nextMark === undefined) enter(next);
      else if (nextMark) {
        if (!nextMark.isGrouped) mark.lowest = Math.min(mark.lowest, nextMark.lowest);
        step.pending.pop();
      } else {
        path.pop();
        finished.push(step.node);
        if (mark.lowest < mark.index) continue;
        const group = finished.splice(step.finishedBefore);
        for (const member of group) Object.assign(marks.get(member) ?? {}, { isGrouped: true });
        groups.push(group);
      }
    }
  }
  return groups;
}

/** All that `starts` reach, callees first where recursion allows. */
export function reachable(starts: Iterable<Func>): Func[] {
  return groupsFrom(starts, calleesOf).flat();
}
