// Keeps programs off the end of the host's stack, once loops have taken all the recursion that they can.
//
// A recursive function counts its depth, and past a limit hands over to its *twin*: the same body as a generator,
// which the runtime's `finish` runs on a stack in the heap. Shallow calls pay only for the count.
// A closure that calls closures may be a *link* in a chain of any length, so it hands over in the same way. A closure
// takes one argument only, so links, and the recursions that call closures, share a count that the runtime keeps.
// On the heap, a tail call replaces its caller's frame.

import { Builder } from "../builder.js";
import { calleesOf, groupsFrom, reachable } from "../call-graph.js";
import {
  derive,
  type Expression,
  type Func,
  type IrProgram,
  isControl,
  type Lambda,
  lambdaType,
  newVariable,
  typeOf,
  type Variable,
} from "../expressions.js";
import { primitives } from "../primitives.js";
import {
  bindersOf,
  contains,
  copyBody,
  joinLets,
  mapResults,
  mapTails,
  rewrite,
  splitLets,
  walkRunning,
} from "../traverse.js";
import { NAT, type Type } from "../types.js";
import { outline } from "./outline.js";

/** About half of Node's default stack, in words. Groups that call one another in a chain divide it. */
const STACK_WORDS = 60_000;
const WORDS_PER_FRAME = 12;

type Group = {
  readonly members: readonly Func[];
  readonly isRecursive: boolean;
  readonly callsClosures: boolean;
  /** The most stack that a call of a member takes before it comes to other code that counts its own. */
  readonly words: number;
  above: number;
  below: number;
};

const stepOf = (answer: Type): Type => ({ kind: "step", answer });
/** Whether a value of the type may be anything that JavaScript has. */
const isOpaque = ({ kind }: Type): boolean => kind === "parameter" || kind === "unknown";
const isLambda = ({ kind }: Expression): boolean => kind === "lambda";

/** The bodies are flat. Gives the recursive functions, of which none is then a root. */
export function addHeapStack(program: IrProgram): Func[] {
  const functions = reachable(program.roots.values());
  const stack = new HeapStack(functions);
  for (const func of functions.filter(({ body }) => contains(body, isLambda)))
    func.body = rewrite(func.body, (node) => (node.kind === "lambda" ? stack.link(func, node) : node));
  const recursive = functions.filter((func) => stack.groupOf(func)?.isRecursive);
  for (const func of recursive) stack.twinOf(func);
  stack.writeTwins();
  if (recursive.length === 0) return recursive;

  const entered = (func: Func): Func => (stack.groupOf(func)?.isRecursive ? entrance(func) : func);
  program.roots = new Map([...program.roots].map(([def, func]) => [def, entered(func)]));
  const depths = new Map<Func, Variable>();
  for (const func of recursive) {
    const { callsClosures, words } = stack.groupOf(func) as Group;
    if (callsClosures) func.body = reserving(new Builder(func.span), words, func, stack.onTwin(func));
    else depths.set(func, newVariable("depth", NAT));
  }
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
    func.body = build.if(build.op("Nat.is_gt", depth, build.nat(stack.depthLimit(func))), stack.onTwin(func), body);
  }
  for (const func of reachable(program.roots.values()))
    func.body = rewrite(func.body, (node) => withDepth(node, (at) => at.nat(0)));
  for (const [func, depth] of depths) func.parameters = [...func.parameters, depth];
  return recursive;
}

/** A body that holds `words` of the shared count while it runs, and gives `otherwise` if they are not to be had. */
function reserving(build: Builder, words: number, { body, result }: Func | Lambda, otherwise: Expression): Expression {
  const size = build.nat(words);
  const released = mapResults(body, (value) => build.generic(primitives.release, [result], [size, value]));
  return build.if(build.op("reserve", size), released, otherwise);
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
        words: members.reduce((most, { parameters, body }) => Math.max(most, this.wordsOf(parameters, body)), 0),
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
    const { words, above, below } = this.groups.get(func) as Group;
    const frames = STACK_WORDS / (above + 1 + below) / words;
    return Math.floor(frames < 100 ? frames : frames - (frames % 100));
  }

  /** The lambda itself, or if it calls closures, one that does so on the heap once the stack is full. */
  link(owner: Func, lambda: Lambda): Lambda {
    if (!this.callsClosures(lambda.body)) return lambda;
    const build = new Builder(lambda.span);
    // The body is written twice, so a nest of lambdas in it moves to a function that both copies call.
    const direct = mapRunning(lambda.body, (node) =>
      node.kind === "lambda" && contains(node.body, isLambda)
        ? outline(owner, "closure", node, { result: lambdaType(node) })
        : node,
    );
    const { body, yields } = this.onHeap({ ...lambda, body: direct }, undefined);
    const step = isControl(body)
      ? outline(owner, "step", body, { result: stepOf(lambda.result), isGenerator: yields })
      : body;
    const handOver = build.generic(primitives.handOver, [lambda.result], [build.op("self"), step]);
    const words = this.wordsOf([lambda.parameter], direct);
    return { ...lambda, body: reserving(build, words, { ...lambda, body: direct }, handOver) };
  }

  /** What the function gives, from its twin. */
  onTwin(func: Func): Expression {
    const build = new Builder(func.span);
    return build.generic(primitives.finish, [func.result], [build.call(this.twinOf(func), func.parameters)]);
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
      const { body, yields } = this.onHeap(func, group);
      // A generator does not start when it is called, so a cycle of tail calls goes through `finish`.
      Object.assign(twin, copyBody(func.parameters, body), { isGenerator: yields || group.isRecursive });
    }
  }

  /** How many recursive groups can be running under a call of `func`, its own included. */
  private heightOf(func: Func): number {
    const group = this.groups.get(func);
    return group === undefined ? 0 : group.below + Number(group.isRecursive);
  }

  /** A bound on an interpreter's frame for the body, with the uncounted frames between it and a closure. */
  private wordsOf(parameters: readonly Variable[], body: Expression): number {
    let [variables, widest, between] = [parameters.length, 0, 0];
    walkRunning(body, (node) => {
      variables += bindersOf(node).length;
      if (node.kind !== "call") return;
      widest = Math.max(widest, node.args.length);
      const group = this.groups.get(node.callee);
      if (group?.callsClosures && !group.isRecursive) between = Math.max(between, group.words);
    });
    return WORDS_PER_FRAME + variables + widest + between;
  }

  private callsClosures(body: Expression): boolean {
    const test = (node: Expression): boolean =>
      node.kind === "apply" || (node.kind === "call" && !!this.groups.get(node.callee)?.callsClosures);
    return contains(body, test, walkRunning);
  }

  private onHeap({ body: source, span }: Func | Lambda, own: Group | undefined): { body: Expression; yields: boolean } {
    let yields = false;
    const body = mapRunning(source, (node, isTail) => {
      const group = node.kind === "call" ? this.groups.get(node.callee) : undefined;
      if (node.kind !== "apply" && (node.kind !== "call" || !group || (group !== own && !group.callsClosures))) {
        const type = typeOf(node);
        return isTail && isOpaque(type) ? new Builder(span).generic(primitives.answered, [type], [node]) : node;
      }
      const build = new Builder(node.span);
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
