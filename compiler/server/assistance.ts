// Completion, signature help and code actions, in the protocol's terms.

import * as lsp from "vscode-languageserver";
import { actionsAt } from "../analysis/actions/actions.js";
import { type Completion, completionsAt } from "../analysis/completion.js";
import { QUANTITY_NOTES } from "../analysis/hover.js";
import type { CheckedFile } from "../analysis/project.js";
import { signatureAt } from "../analysis/signature.js";
import { toDiagnostic } from "./diagnostics.js";
import { markup } from "./markup.js";
import type { Session } from "./session.js";

const COMPLETION_KINDS: Readonly<Record<Completion["kind"], lsp.CompletionItemKind>> = {
  datatype: lsp.CompletionItemKind.Enum,
  constructor: lsp.CompletionItemKind.Constructor,
  def: lsp.CompletionItemKind.Function,
  law: lsp.CompletionItemKind.Function,
  fill: lsp.CompletionItemKind.Function,
  variable: lsp.CompletionItemKind.Variable,
  alias: lsp.CompletionItemKind.Module,
  keyword: lsp.CompletionItemKind.Keyword,
  file: lsp.CompletionItemKind.File,
};

export const ACTION_KINDS = { fix: lsp.CodeActionKind.QuickFix, rewrite: lsp.CodeActionKind.RefactorRewrite } as const;

export function completion(session: Session, file: CheckedFile, offset: number): lsp.CompletionList {
  const found = completionsAt(session.project, file, offset);
  if (found === undefined) return { isIncomplete: false, items: [] };
  const range = session.documents.range(found.span);
  const formats = session.capabilities.textDocument?.completion?.completionItem?.documentationFormat;
  const items = found.items.map(({ label, kind, text, detail, comment }, rank) => ({
    label,
    kind: COMPLETION_KINDS[kind],
    detail,
    documentation: comment ? markup(formats, [], [comment]) : undefined,
    sortText: `${rank}`.padStart(6, "0"),
    textEdit: { range, newText: text ?? label },
  }));
  return { isIncomplete: false, items };
}

export function signatureHelp(
  { capabilities, project }: Session,
  file: CheckedFile,
  offset: number,
): lsp.SignatureHelp | null {
  const signature = signatureAt(project, file, offset);
  if (signature === undefined) return null;
  const { label, comment, active } = signature;
  const client = capabilities.textDocument?.signatureHelp?.signatureInformation;
  const parameters = signature.parameters.map(
    ({ start, end, quantity }): lsp.ParameterInformation => ({
      label: client?.parameterInformation?.labelOffsetSupport ? [start, end] : label.slice(start, end),
      documentation: QUANTITY_NOTES[quantity],
    }),
  );
  const documentation = comment ? markup(client?.documentationFormat, [], [comment]) : undefined;
  return { signatures: [{ label, documentation, parameters }], activeSignature: 0, activeParameter: active };
}

export function codeActions(
  session: Session,
  file: CheckedFile,
  { range, context }: lsp.CodeActionParams,
): lsp.CodeAction[] {
  const { documents, project } = session;
  const { source } = file.module;
  const isWanted = (kind: string): boolean =>
    context?.only?.some((wanted) => `${kind}.`.startsWith(`${wanted}.`)) ?? true;
  if (!Object.values(ACTION_KINDS).some(isWanted)) return [];
  const span = source.span(documents.offset(source, range.start), documents.offset(source, range.end));
  return actionsAt(project, file, span)
    .map(({ title, kind, edits, answers }) => ({
      title,
      kind: ACTION_KINDS[kind],
      diagnostics: answers && [toDiagnostic(documents, answers)],
      edit: documents.workspaceEdit(edits),
    }))
    .filter(({ kind }) => isWanted(kind));
}
