// The parameters of the call that the cursor is in. It is found from the tokens, since the call is seldom closed yet.

import type { Constructor, Global, Parameter } from "../core/declarations.js";
import { printTerm, SIGNS } from "../core/print.js";
import type { Quantity, Term } from "../core/terms.js";
import { spelling } from "../report/spelling.js";
import * as T from "../syntax/tokens.js";
import { commentOf, declarationOf } from "./declared.js";
import { point, recordAt } from "./derivations.js";
import { draftAt } from "./drafts.js";
import type { Range } from "./edits.js";
import { nameAt, resolveText } from "./names.js";
import type { CheckedFile, Project } from "./project.js";
import { parametersOf } from "./quantities.js";
import { declarationTokensAt, nesting } from "./tokens.js";

export type Signature = Readonly<{
  label: string;
  comment: string;
  /** Each with its place in `label`. */
  parameters: readonly (Range & Readonly<{ quantity: Quantity | "template" }>)[];
  active: number;
}>;

type Callee = Global | Constructor | "local";
type OpenBracket = { isAngle: boolean; callee: Callee | undefined; head: T.Token; argument: number };

/** `scope` names the variables that the types can mention, other than the parameters. */
type Shape = Readonly<{
  brackets: string;
  scope: readonly string[];
  parameters: readonly Parameter[];
  templateCount?: number;
  result?: Term;
}>;

export function signatureAt(project: Project, file: CheckedFile, offset: number): Signature | undefined {
  const call = openBrackets(file, offset).findLast(({ callee }) => callee !== undefined);
  if (call?.callee === undefined) return undefined;
  const { callee, head, argument } = call;
  const shape = callee === "local" ? localShape(project, file, head) : shapeOf(file, callee);
  const comment = callee === "local" ? "" : commentOf(callee);
  return shape && { ...layOut(file, shape, head.image), comment, active: argument };
}

function openBrackets(file: CheckedFile, offset: number): OpenBracket[] {
  const { source } = file.module;
  const tokens = declarationTokensAt(source, offset).filter(({ startOffset }) => startOffset < offset);
  const open: OpenBracket[] = [];
  for (const [index, token] of tokens.entries()) {
    const { tokenType } = token;
    const innermost = open.at(-1);
    if (tokenType === T.Comma && innermost) innermost.argument++;
    if (tokenType === T.Greater && innermost?.isAngle && T.isGlued(source.text, token)) open.pop();
    if (nesting(token) < 0)
      open.length = Math.max(
        open.findLastIndex(({ isAngle }) => !isAngle),
        0,
      );
    const isAngle = tokenType === T.Less;
    if (nesting(token) <= 0 && !isAngle) continue;
    const head = tokens[index - 1];
    const callee = tokenType === T.OpenBracket || T.isFirst(source.text, token) ? undefined : calleeOf(file, head);
    const isDatatype = typeof callee === "object" && "kind" in callee && callee.kind === "datatype";
    if (isAngle && !isDatatype) continue;
    // `sugar.fill`: a datatype's leading quantities are most often left out.
    const isShort = isDatatype && tokens[index + 1]?.tokenType !== T.Grade;
    const argument = isShort
      ? Math.max(
          callee.parameters.findIndex(({ type }) => type.kind !== "quant"),
          0,
        )
      : 0;
    open.push({ isAngle, callee, head, argument });
  }
  return open;
}

function calleeOf(file: CheckedFile, token: T.Token | undefined): Callee | undefined {
  if (token?.tokenType !== T.Name && token?.tokenType !== T.ConstructorName) return undefined;
  const written = nameAt(file, token.startOffset);
  if (written?.role === "declares") return undefined;
  if (written?.target.kind === "local") return "local";
  const kind = token.tokenType === T.Name ? "global" : "constructor";
  return declarationOf(file.program, { kind, name: resolveText(file, kind, token.image) });
}

function layOut({ program, module }: CheckedFile, shape: Shape, name: string): Pick<Signature, "label" | "parameters"> {
  const { brackets, parameters, templateCount = 0, result } = shape;
  const scope = [...shape.scope];
  const print = (term: Term): string =>
    printTerm(term, { scope, spell: spelling(program, module), book: program.book });
  let label = name + brackets[0];
  const places = parameters.map(({ binder, type }, index) => {
    if (index > 0) label += ", ";
    const start = label.length;
    const quantity = index < templateCount ? ("template" as const) : binder.quantity;
    label += `${quantity === "template" ? "~" : SIGNS[quantity]}${binder.name}: ${print(type)}`;
    scope.push(binder.name);
    return { start, end: label.length, quantity };
  });
  label += brackets[1] + (result === undefined ? "" : ` -> ${print(result)}`);
  return { label, parameters: places };
}

function shapeOf({ program }: CheckedFile, callee: Global | Constructor): Shape {
  if ("datatype" in callee) {
    const owner = program.book.global(callee.datatype);
    const scope = owner?.kind === "datatype" ? owner.parameters.map(({ binder }) => binder.name) : [];
    return { brackets: "{}", scope, parameters: callee.fields };
  }
  if (callee.kind === "datatype") return { brackets: "<>", scope: [], parameters: callee.parameters };
  const arity = callee.kind === "law" ? callee.arity : callee.body.arity;
  return { ...functionShape(callee.type, [], arity), templateCount: callee.templateCount };
}

/** Of a variable that is a function, such as a hypothesis. */
function localShape(project: Project, file: CheckedFile, token: T.Token): Shape | undefined {
  const draft = draftAt(project, file, token.startOffset);
  const recording = recordAt(draft.file, point(draft.offset));
  const step = recording?.steps.find(({ term }) => term.kind === "variable" && term.span.start === draft.offset);
  if (recording === undefined || step?.inferred === undefined) return undefined;
  const view = recording.view(step.context);
  const type = view.folded(view.whnf(step.inferred) ?? step.inferred);
  return type?.kind === "functionType" ? functionShape(type, view.names) : undefined;
}

function functionShape(type: Term, scope: readonly string[], arity?: number): Shape {
  const parameters = parametersOf(type).slice(0, arity);
  const result = parameters.reduce((rest) => (rest.kind === "functionType" ? rest.codomain : rest), type);
  return { brackets: "()", scope, parameters, result };
}
