// Keeps programs off the end of the host's stack, once loops have taken all the recursion that they can.
//
// A recursive function counts its depth, and past a limit hands over to its *twin*: the same body as a generator,
// which the runtime's `finish` runs on a stack in the heap. Shallow calls pay only for the count.
// A closure that calls closures may be a link in a chain of any length, so it always runs that way. To its callers
// it is still a plain function. In both, a tail call replaces its caller's frame.

import { Builder } from "../builder.js";
import { calleesOf, groupsFrom, reachable } from "../call-graph.js";
import {
  derive,
  type Expression,
  type Func,
  type IrProgram,
  isControl,
  type Lambda,
  newVariable,
  typeOf,
  type Variable,
} from "../expressions.js";
import { primitives } from "../primitives.js";
import { bindersOf, contains, copyBody, joinLets, mapTails, rewrite, splitLets, walkRunning } from "../traverse.js";
import { NAT, type Type } from "../types.js";
import { outline } from "./outline.js";

/** About half of Node's default stack, in words. Groups that call one another in a chain divide it. */
const STACK_WORDS = 60_000;
const WORDS_PER_FRAME = 12;

type Group = {
  readonly members: readonly Func[];
  readonly isRecursive: boolean;
  callsClosures: boolean;
  above: number;
  below: number;
};

const stepOf = (answer: Type): Type => ({ kind: "step", answer });

/** The bodies are flat. Gives the recursive functions, of which none is then a root. */
export function addHeapStack(program: IrProgram): Func[] {
  const functions = reachable(program.roots.values());
  const stack = new HeapStack(functions);
  for (const func of functions.filter(({ body }) => contains(body, ({ kind }) => kind === "lambda")))
    func.body = rewrite(func.body, (node) => (node.kind === "lambda" ? stack.link(func, node) : node));
  const recursive = functions.filter((func) => stack.groupOf(func)?.isRecursive);
  for (const func of recursive) stack.twinOf(func);
  stack.writeTwins();
  if (recursive.length === 0) return recursive;

  const depths = new Map(recursive.map((func) => [func, newVariable("depth", NAT)]));
  program.roots = new Map([...program.roots].map(([def, func]) => [def, depths.has(func) ? entrance(func) : func]));
  const withDepth = (node: Expression, depth: (build: Builder) => Expression): Expression =>
    node.kind === "call" && depths.has(node.callee) && node.args.length === node.callee.parameters.length
      ? { ...node, args: [...node.args, depth(new Builder(node.span))] }
      : node;
  for (const [func, depth] of depths) {
    const build = new Builder(func.span);
    const inGroup = (node: Expression): boolean =>
      node.kind === "call" && stack.groupOf(node.callee) === stack.groupOf(func);
    const body = mapRunning(func.body, (node) =>
      inGroup(node) ? withDepth(node, (at) => at.op("plus", depth, at.nat(1))) : node,
    );
    const handOver = build.generic(primitives.finish, [func.result], [build.call(stack.twinOf(func), func.parameters)]);
    func.body = build.if(build.op("Nat.is_gt", depth, build.nat(stack.depthLimit(func))), handOver, body);
  }
  for (const func of reachable(program.roots.values()))
    func.body = rewrite(func.body, (node) => withDepth(node, (at) => at.nat(0)));
  for (const [func, depth] of depths) func.parameters = [...func.parameters, depth];
  return recursive;
}

/** A root keeps its signature, so a new function takes its place and calls it. */
function entrance(func: Func): Func {
  const parameters = func.parameters.map(({ name, type }) => newVariable(name, type));
  const outer: Func = { ...func, parameters, body: new Builder(func.span).call(func, parameters) };
  Object.assign(func, { name: `${func.name}.go`, isDerived: true });
  return outer;
}

/** Changes each operation of a flat body, outside its lambdas. */
function mapRunning(body: Expression, change: (node: Expression, isTail: boolean) => Expression): Expression {
  const [lets, last] = splitLets(body);
  const changed = lets.map((binding) => ({ ...binding, value: change(binding.value, false) }));
  return joinLets(changed, isControl(last) ? mapTails(last, (tail) => mapRunning(tail, change)) : change(last, true));
}

class HeapStack {
  private readonly groups = new Map<Func, Group>();
  private readonly twins = new Map<Func, Func>();

  constructor(functions: readonly Func[]) {
    const callees = new Map(functions.map((func) => [func, calleesOf(func, walkRunning)]));
    const called = (members: readonly Func[]): Func[] => members.flatMap((member) => callees.get(member) ?? []);
    const groups = groupsFrom(functions, (func) => called([func])).map((members) => {
      const isRecursive = called(members).includes(members[0]);
      const below = called(members).reduce((most, callee) => Math.max(most, this.heightOf(callee)), 0);
      const group: Group = {
        members,
        isRecursive,
        callsClosures: members.some(({ body }) => this.callsClosures(body)),
        above: 0,
        below,
      };
      for (const member of members) this.groups.set(member, group);
      return group;
    });
    for (const caller of groups.reverse()) {
      for (const callee of called(caller.members)) {
        const group = this.groups.get(callee) as Group;
        if (group !== caller) group.above = Math.max(group.above, caller.above + Number(caller.isRecursive));
      }
    }
  }

  groupOf(func: Func): Group | undefined {
    return this.groups.get(func);
  }

  depthLimit(func: Func): number {
    const { members, above, below } = this.groups.get(func) as Group;
    const words = members.reduce((most, member) => Math.max(most, frameWords(member)), 0);
    const frames = STACK_WORDS / (above + 1 + below) / words;
    return Math.floor(frames < 100 ? frames : frames - (frames % 100));
  }

  /** The lambda itself, or if it calls closures, one that does so on the heap. */
  link(owner: Func, lambda: Lambda): Expression {
    if (!this.callsClosures(lambda.body)) return lambda;
    const { body, yields } = this.onHeap(lambda.body, undefined);
    const result = stepOf(lambda.result);
    // An engine makes a generator function far more slowly than it calls one.
    const step = yields ? outline(owner, "step", body, { result, isGenerator: true }) : body;
    return new Builder(lambda.span).generic(
      primitives.stackless,
      [lambda.parameter.type, lambda.result],
      [{ ...lambda, result, body: step }],
    );
  }

  twinOf(func: Func): Func {
    const twin = this.twins.get(func) ?? derive(func, "deep", { result: stepOf(func.result) });
    this.twins.set(func, twin);
    return twin;
  }

  /** Also writes the twins that these turn out to need. */
  writeTwins(): void {
    for (const [func, twin] of this.twins) {
      const group = this.groups.get(func) as Group;
      const { body, yields } = this.onHeap(func.body, group);
      // A generator does not start when it is called, so a cycle of tail calls goes through `finish`.
      Object.assign(twin, copyBody(func.parameters, body), { isGenerator: yields || group.isRecursive });
    }
  }

  /** How many recursive groups can be running under a call of `func`, its own included. */
  private heightOf(func: Func): number {
    const group = this.groups.get(func);
    return group === undefined ? 0 : group.below + Number(group.isRecursive);
  }

  private callsClosures(body: Expression): boolean {
    const test = (node: Expression): boolean =>
      node.kind === "apply" || (node.kind === "call" && !!this.groups.get(node.callee)?.callsClosures);
    return contains(body, test, walkRunning);
  }

  private onHeap(source: Expression, own: Group | undefined): { body: Expression; yields: boolean } {
    let yields = false;
    const body = mapRunning(source, (node, isTail) => {
      if (node.kind !== "apply" && node.kind !== "call") return node;
      const build = new Builder(node.span);
      const group = node.kind === "call" ? this.groups.get(node.callee) : undefined;
      if (node.kind === "call" && (group === undefined || (group !== own && !group.callsClosures))) return node;
      const step =
        node.kind === "call"
          ? { ...node, callee: this.twinOf(node.callee) }
          : build.generic(primitives.bounce, [typeOf(node.argument), node.type], [node.callee, node.argument]);
      yields ||= !isTail;
      return isTail ? step : build.generic(primitives.yield, [typeOf(node)], [step]);
    });
    return { body, yields };
  }
}

/** A bound on the size of an interpreter's frame for the function. */
function frameWords({ parameters, body }: Func): number {
  const variables: Variable[] = [...parameters];
  let widest = 0;
  walkRunning(body, (node) => {
    for (const variable of bindersOf(node)) variables.push(variable);
    if (node.kind === "call") widest = Math.max(widest, node.args.length);
  });
  return WORDS_PER_FRAME + variables.length + widest;
}
