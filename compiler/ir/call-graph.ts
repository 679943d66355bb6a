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
 * The groups of functions that call one another, among those that `starts` reach (Tarjan's algorithm).
 * A group comes after those that it calls, and within it the function by which it was entered is last.
 */
export function groupsFrom(starts: Iterable<Func>, callees: (func: Func) => readonly Func[] = calleesOf): Func[][] {
  const groups: Func[][] = [];
  const marks = new Map<Func, { readonly index: number; lowest: number; isGrouped: boolean }>();
  const finished: Func[] = [];
  const path: { func: Func; pending: Func[]; finishedBefore: number }[] = [];
  const enter = (func: Func): void => {
    marks.set(func, { index: marks.size, lowest: marks.size, isGrouped: false });
    path.push({ func, pending: callees(func).toReversed(), finishedBefore: finished.length });
  };
  for (const start of starts) {
    if (!marks.has(start)) enter(start);
    for (let step = path.at(-1); step !== undefined; step = path.at(-1)) {
      const mark = marks.get(step.func) as { index: number; lowest: number };
      const callee = step.pending.at(-1);
      const calleeMark = callee && marks.get(callee);
      if (callee && calleeMark === undefined) enter(callee);
      else if (calleeMark) {
        if (!calleeMark.isGrouped) mark.lowest = Math.min(mark.lowest, calleeMark.lowest);
        step.pending.pop();
      } else {
        path.pop();
        finished.push(step.func);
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
  return groupsFrom(starts).flat();
}
