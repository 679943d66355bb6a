// The IR's own checker, which specs run after every pass. It finds a pass's faults, never a user's.

import { type Expression, type Func, isAtom, isControl, type Label, type Variable } from "./expressions.js";
import { isStatement } from "./passes/nest.js";
import { bindersOf, forEachPart, splitLets } from "./traverse.js";

/** `flat` is what the simplifier gives, and `finished` what the emitter takes. */
export type Stage = "any" | "flat" | "finished";

/** Throws if a variable or label is out of scope or bound twice, a count of arguments is wrong, or the form is. */
export function verify(func: Func, stage: Stage): void {
  const everBound = new Set<Variable | Label>();
  const inScope = new Set<Variable>();
  const require = (holds: boolean, fault: string): void => {
    if (!holds) throw new Error(`in ${func.name}: ${fault}`);
  };
  const declare = (binder: Variable | Label): void => {
    require(!everBound.has(binder), `\`${binder.name}\` is bound twice`);
    everBound.add(binder);
  };
  const bind = (variable: Variable): void => {
    declare(variable);
    inScope.add(variable);
  };
  const under = (variables: readonly Variable[], body: Expression, labels: ReadonlySet<Label>): void => {
    variables.forEach(bind);
    tail(body, labels);
    for (const variable of variables) inScope.delete(variable);
  };
  const operand = (node: Expression, mayCompute = false): void => {
    if (stage === "flat") require(mayCompute ? !isControl(node) : isAtom(node), `a ${node.kind} is an operand`);
    if (stage === "finished") require(!isStatement(node), `a ${node.kind} is an operand`);
    tail(node, new Set());
  };
  const tail = (expression: Expression, labels: ReadonlySet<Label>): void => {
    const [lets, node] = splitLets(expression);
    for (const { variable, value } of lets) {
      operand(value, true);
      bind(variable);
    }
    last(node, labels);
    for (const { variable } of lets) inScope.delete(variable);
  };
  const last = (node: Expression, labels: ReadonlySet<Label>): void => {
    const expected = arityOf(node);
    if (expected !== undefined && "args" in node)
      require(node.args.length === expected, `a ${node.kind} has ${node.args.length} arguments`);
    switch (node.kind) {
      case "variable":
        require(inScope.has(node), `\`${node.name}\` is out of scope`);
        return;
      case "lambda":
        under([node.parameter], node.body, new Set());
        return;
      case "if":
        operand(node.condition);
        tail(node.yes, labels);
        tail(node.no, labels);
        return;
      case "switch":
        operand(node.scrutinee);
        require(new Set(node.cases.map(({ value }) => value)).size === node.cases.length, "a case is repeated");
        for (const { body } of node.cases) tail(body, labels);
        tail(node.otherwise, labels);
        return;
      case "match":
        require(node.scrutinee.kind === "variable" && node.arms.length > 0, "a match has no variable or no arm");
        operand(node.scrutinee);
        for (const { variant, fields, body } of node.arms) {
          require(fields.length === variant.fields.length, `an arm for ${variant.tag} has the wrong fields`);
          under(fields, body, labels);
        }
        if (node.otherwise) tail(node.otherwise, labels);
        return;
      case "join":
        declare(node.label);
        tail(node.body, new Set(labels).add(node.label));
        under(bindersOf(node), node.handler, labels);
        return;
      case "loop":
        declare(node.label);
        for (const arg of node.args) operand(arg);
        under(bindersOf(node), node.body, new Set(labels).add(node.label));
        return;
      default:
        if (node.kind === "jump")
          require(labels.has(node.label), `a jump to \`${node.label.name}\` is not in its tail`);
        forEachPart(node, (part) => operand(part));
        return;
    }
  };
  under(func.parameters, func.body, new Set());
}

function arityOf(node: Expression): number | undefined {
  if (node.kind === "call") return node.callee.parameters.length;
  if (node.kind === "construct") return node.variant.fields.length;
  if (node.kind === "jump" || node.kind === "loop") return node.label.parameters.length;
  return node.kind === "operation" && node.primitive.name !== "items" ? node.primitive.parameters.length : undefined;
}
