// The parameters of the call that the cursor is in. It is found from the tokens, since the call is seldom closed yet.

import type { Constructor, Global, Parameter } from "../core/declarations.js";
import { printTerm, SIGNS } from "../core/print.js";
import type { Quantity, Term } from "../core/terms.js";
import { spelling } from "../report/spelling.js";
import * as T from "../syntax/tokens.js";
import { commentOf, declarationOf } from "./declared.js";
import type { Range } from "./edits.js";
import { nameAt, resolveText } from "./names.js";
import type { CheckedFile } from "./project.js";
import { parametersOf } from "./quantities.js";
import { declarationTokensAt, nesting } from "./tokens.js";

export type Signature = Readonly<{
  label: string;
  comment: string;
  /** Each with its place in `label`. */
  parameters: readonly (Range & Readonly<{ quantity: Quantity | "template" }>)[];
  active: number;
}>;

type OpenBracket = { isAngle: boolean; callee: Global | Constructor | undefined; written: string; argument: number };

export function signatureAt(file: CheckedFile, offset: number): Signature | undefined {
  const call = openBrackets(file, offset).findLast(({ callee }) => callee !== undefined);
  return call?.callee && { ...layOut(file, call.callee, call.written), active: call.argument };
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
    const isDatatype = callee !== undefined && "kind" in callee && callee.kind === "datatype";
    if (isAngle && !isDatatype) continue;
    // `sugar.fill`: a datatype's leading quantities are most often left out.
    const isShort = isDatatype && tokens[index + 1]?.tokenType !== T.Grade;
    const argument = isShort
      ? Math.max(
          callee.parameters.findIndex(({ type }) => type.kind !== "quant"),
          0,
        )
      : 0;
    open.push({ isAngle, callee, written: head?.image, argument });
  }
  return open;
}

function calleeOf(file: CheckedFile, token: T.Token | undefined): Global | Constructor | undefined {
  if (token?.tokenType !== T.Name && token?.tokenType !== T.ConstructorName) return undefined;
  const written = nameAt(file, token.startOffset);
  if (written?.role === "declares" || written?.target.kind === "local") return undefined;
  const kind = token.tokenType === T.Name ? "global" : "constructor";
  return declarationOf(file.program, { kind, name: resolveText(file, kind, token.image) });
}

function layOut(
  { program, module }: CheckedFile,
  callee: Global | Constructor,
  name: string,
): Omit<Signature, "active"> {
  const owner = "datatype" in callee ? program.book.global(callee.datatype) : undefined;
  const scope = owner?.kind === "datatype" ? owner.parameters.map(({ binder }) => binder.name) : [];
  const print = (term: Term): string =>
    printTerm(term, { scope, spell: spelling(program, module), book: program.book });
  const { brackets, parameters, result } = shapeOf(callee);
  const templateCount = "templateCount" in callee ? callee.templateCount : 0;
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
  return { label, comment: commentOf(callee), parameters: places };
}

function shapeOf(callee: Global | Constructor): { brackets: string; parameters: readonly Parameter[]; result?: Term } {
  if ("datatype" in callee) return { brackets: "{}", parameters: callee.fields };
  if (callee.kind === "datatype") return { brackets: "<>", parameters: callee.parameters };
  const parameters = parametersOf(callee.type).slice(0, callee.kind === "law" ? callee.arity : callee.body.arity);
  const result = parameters.reduce((type) => (type.kind === "functionType" ? type.codomain : type), callee.type);
  return { brackets: "()", parameters, result };
}
