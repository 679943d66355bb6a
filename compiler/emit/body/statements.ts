// Control flow, shaped as a person would write it: early returns, `while` with its test, and a label only where
// nothing plainer reaches the place.

import type { Expression, Join, Jump, Label, Loop, Variable } from "../../ir/expressions.js";
import type { Type } from "../../ir/types.js";
import { block, type Code, from, group, hardLine, indent, join, line } from "../code.js";
import { isSameType } from "../types.js";
import { assign, Block, bind, postpone } from "./bindings.js";
import { type Branch, type ManyWays, needsCast, type TwoWays, waysOf } from "./branches.js";
import { isExpression, printExpression } from "./expressions.js";
import type { Frame } from "./frame.js";
import { conditional } from "./syntax.js";
import { capturedIn, contains } from "./usage.js";

/** Where the jumps to a label go. */
type Target = {
  readonly names: readonly string[];
  readonly isLoop: boolean;
  /** The JavaScript label, once a jump has needed one. */
  label?: string;
  /** What is narrowed at every jump so far. */
  narrowed?: ReadonlySet<Variable>;
  /** Some plain `break` leads here. */
  breaks: number;
};

/** What surrounds the statements being printed. */
type Place = Readonly<{
  result: Type;
  targets: Map<Label, Target>;
  /** The function's parameters, while nothing around could run this code twice. A loop may take them over. */
  mutable: readonly Variable[];
  /** The labels that running off the end, a plain `break` and a plain `continue` lead to. */
  atEnd?: Label;
  atBreak?: Label;
  atContinue?: Label;
}>;

/** The statements of a function or a lambda. */
export function printBody(frame: Frame, body: Expression, result: Type, mutable: readonly Variable[] = []): Code[] {
  return printBranch(frame, { body, narrows: [] }, { result, targets: new Map(), mutable }).statements;
}

function printBranch(frame: Frame, branch: Branch, place: Place, start?: (out: Block) => void): Block {
  const out = new Block(frame);
  frame.narrowing(branch.narrows, () => {
    branch.enter?.(out);
    start?.(out);
    printInto(frame, out, branch.body, place);
  });
  return out.close();
}

function printInto(frame: Frame, out: Block, start: Expression, place: Place): void {
  let expression = start;
  while (expression.kind === "let" || expression.kind === "join") {
    if (expression.kind === "join") {
      if (!printJoin(frame, out, expression, place)) return;
    } else if (!postpone(frame, expression.variable, expression.value)) {
      out.comment(expression.span);
      bind(frame, out, "const", expression.variable, expression.value);
    }
    expression = expression.kind === "let" ? expression.body : expression.handler;
  }
  if (expression.kind !== "variable") out.comment(expression.span);
  if (expression.kind === "loop") printLoop(frame, out, expression, place);
  else if (expression.kind === "jump") printJump(frame, out, expression, place);
  else if (expression.kind === "unreachable") {
    exit(out, from(expression.span, `return ${frame.linker.runtime("core", "failStop")}();`));
  } else {
    // A chain of tests reads better as early returns than as one expression.
    const isChain = expression.kind === "if" && (expression.yes.kind === "if" || expression.no.kind === "if");
    const ways = isExpression(expression) && !isChain ? undefined : waysOf(frame, expression, out);
    if (ways?.kind === "two") printIf(frame, out, ways, expression, place);
    else if (ways !== undefined) printSwitch(frame, out, ways, expression, place);
    else exit(out, at(expression, ["return ", printExpression(frame, expression, place.result).code, ";"]));
  }
}

const at = (expression: Expression, code: Code): Code =>
  expression.kind === "variable" ? code : from(expression.span, code);

function exit(out: Block, statement: Code): void {
  out.add(statement);
  out.exits = true;
}

function printIf(frame: Frame, out: Block, ways: TwoWays, whole: Expression, place: Place): void {
  const isValue = ({ body, declares }: Branch): boolean => !declares && body.kind !== "if" && isExpression(body);
  if (isValue(ways.yes) && isValue(ways.no)) {
    const [yes, no] = [ways.yes, ways.no].map(({ body, narrows, enter }) => {
      enter?.(out);
      return frame.narrowing(narrows, () => printExpression(frame, body, place.result));
    });
    const [first, second] = [ways.yes.body, ways.no.body].map((body) => body.kind === "literal" && body.value);
    const isTest = place.result.kind === "bool" && [ways.yes, ways.no].every(({ body }) => body.kind === "literal");
    const value = isTest && first !== second ? ways.test(first === true) : conditional(ways.test(true), yes, no);
    exit(out, at(whole, ["return ", value.code, ";"]));
    return;
  }
  const [yes, no] = [printBranch(frame, ways.yes, place), printBranch(frame, ways.no, place)];
  const prefersYes = yes.exits === no.exits ? yes.size <= no.size + 2 : yes.exits;
  const holds = no.size === 0 || (yes.size > 0 && prefersYes);
  const [first, second] = holds ? [yes, no] : [no, yes];
  const head = at(whole, ["if (", ways.test(holds).code, ")"]);
  if (first.exits || second.size === 0) {
    const isBare = first.size === 1 && first.names.length === 0;
    out.add([head, isBare ? group(indent(line, first.statements)) : [" ", block(first.statements)]], first.size + 1);
    out.append(second);
  } else {
    const otherwise =
      second.endsWithIf && second.statements.length === 1 ? second.statements : block(second.statements);
    out.add([head, " ", block(first.statements), " else ", otherwise], first.size + second.size + 3);
    out.endsWithIf = true;
  }
}

function printSwitch(frame: Frame, out: Block, { subject, cases }: ManyWays, whole: Expression, place: Place): void {
  if (cases.length === 1) {
    // Nothing is tested, so the arm's statements join this block.
    cases[0].enter?.(out);
    printInto(frame, out, cases[0].body, place);
    return;
  }
  const head = at(whole, ["switch (", subject().code, ") "]);
  const target = place.atEnd && place.targets.get(place.atEnd);
  const breaksBefore = target?.breaks;
  const bodies = cases.map((branch) => printBranch(frame, branch, { ...place, atBreak: place.atEnd }));
  const clauses = bodies.map(({ statements, exits, names }, index): Code => {
    // With no default, an engine must allow for running off the end, and then keeps a numeric result in a box.
    const titles = [cases[index].label && `case ${cases[index].label}:`, index === cases.length - 1 && "default:"];
    const title = join(
      hardLine,
      titles.filter((one) => typeof one === "string"),
    );
    const all = exits ? statements : [...statements, "break;"];
    return names.length > 0 ? [title, " ", block(all)] : [title, indent(hardLine, join(hardLine, all))];
  });
  out.add(
    [head, block(clauses)],
    bodies.reduce((sum, body) => sum + body.size + 1, 2),
  );
  out.exits = bodies.every((body) => body.exits) && target?.breaks === breaksBefore;
}

function printJump(frame: Frame, out: Block, { label, args }: Jump, place: Place): void {
  const target = place.targets.get(label);
  if (target === undefined) throw new Error(`a jump leaves its label's scope in \`${frame.func.name}\``);
  assign(frame, out, label.parameters, target.names, args, target.isLoop);
  target.narrowed = new Set([...(target.narrowed ?? frame.narrowed)].filter((known) => frame.narrowed.has(known)));
  if (label === place.atEnd) return;
  if (label === place.atContinue) exit(out, "continue;");
  else if (label === place.atBreak) {
    target.breaks++;
    exit(out, "break;");
  } else {
    target.label ??= frame.labels.claim(label.name === "" ? "done" : label.name);
    exit(out, `${target.isLoop ? "continue" : "break"} ${target.label};`);
  }
}

/** Prints all but the handler, which follows in the same block. Gives whether anything reaches it. */
function printJoin(frame: Frame, out: Block, { label, body }: Join, place: Place): boolean {
  const names = label.parameters.map((parameter) => {
    if (frame.usesOf(parameter) === 0) return "";
    const name = out.declare(parameter);
    out.add(`let ${name}${frame.annotation(parameter.type)};`);
    return name;
  });
  const target: Target = { names, isLoop: false, breaks: 0 };
  place.targets.set(label, target);
  const inner = printBranch(frame, { body, narrows: [] }, { ...place, atEnd: label });
  if (target.label === undefined) out.append(inner);
  else out.add([`${target.label}: `, block(inner.statements)], inner.size + 2);
  out.exits = target.narrowed === undefined && inner.exits;
  frame.narrowed = target.narrowed ?? frame.narrowed;
  return target.narrowed !== undefined;
}

function startLoop(frame: Frame, out: Block, loop: Loop, place: Place): string[] {
  const { label, args } = loop;
  return label.parameters.map((parameter, index) => {
    const arg = args[index];
    const isSpare = arg.kind === "variable" && place.mutable.includes(arg) && frame.usage.isSpentBy(arg, loop);
    if (isSpare && isSameType(arg.type, parameter.type) && !frame.isNarrowed(arg))
      frame.names.set(parameter, frame.names.get(arg) ?? "");
    else bind(frame, out, "let", parameter, arg);
    return frame.names.get(parameter) ?? "";
  });
}

function printLoop(frame: Frame, out: Block, loop: Loop, place: Place): void {
  const { label, body } = loop;
  const target: Target = { names: startLoop(frame, out, loop, place), isLoop: true, breaks: 0 };
  place.targets.set(label, target);

  // If the body starts by choosing between a turn and the way out, that choice is the `while`'s test.
  const isPlain =
    body.kind === "match"
      ? !needsCast(frame, body)
      : (body.kind === "if" || body.kind === "switch") &&
        capturedIn(body.kind === "if" ? body.condition : body.scrutinee, label).length === 0;
  const first = isPlain ? waysOf(frame, body, out) : undefined;
  const ways = first?.kind === "two" ? first : undefined;
  const leaves =
    ways &&
    [ways.yes, ways.no].find(
      (branch) => !contains(branch.body, (node) => node.kind === "jump" && node.label === label),
    );
  const turn: Branch = ways && leaves ? (leaves === ways.yes ? ways.no : ways.yes) : { body, narrows: [] };
  const test = ways && leaves ? ways.test(turn === ways.yes).code : "true";

  const copyCaptured = (turnOut: Block): void => {
    for (const parameter of capturedIn(turn.body, label)) {
      const current = frame.read(parameter).code;
      const annotation = frame.annotatesAll ? frame.annotation(parameter.type) : "";
      turnOut.add([`const ${turnOut.declare(parameter)}${annotation} = `, current, ";"]);
    }
  };
  const atBreak = leaves ? undefined : place.atEnd;
  const after = atBreak && place.targets.get(atBreak);
  const [breaksBefore, annotatedAll] = [after?.breaks, frame.annotatesAll];
  frame.annotatesAll ||= label.parameters.some(({ type }) => ["data", "bool", "step"].includes(type.kind));
  const inner = printBranch(
    frame,
    turn,
    { ...place, mutable: [], atEnd: label, atContinue: label, atBreak },
    copyCaptured,
  );
  frame.annotatesAll = annotatedAll;
  for (const [index, parameter] of label.parameters.entries()) frame.names.set(parameter, target.names[index]);

  const head = at(body, [target.label === undefined ? "" : `${target.label}: `, "while (", test, ") "]);
  out.add([head, block(inner.statements)], inner.size + 2);
  if (leaves) out.append(printBranch(frame, leaves, place));
  else out.exits = after?.breaks === breaksBefore;
}
