// The table of requests, and the capabilities that announce them.

import * as lsp from "vscode-languageserver";
import { difference } from "../analysis/edits.js";
import { goalsAt } from "../analysis/goals.js";
import { hoverAt } from "../analysis/hover.js";
import { nameAt } from "../analysis/names.js";
import type { CheckedFile } from "../analysis/project.js";
import { definitionAt, identityOf, namesFor, referencesAt } from "../analysis/references.js";
import { RenameRefused, renamable, renameAt } from "../analysis/rename.js";
import { formatSource } from "../format/format.js";
import type { Source } from "../source/source.js";
import { ACTION_KINDS, codeActions, completion, signatureHelp } from "./assistance.js";
import { markup } from "./markup.js";
import type { Session } from "./session.js";
import { documentSymbols, workspaceSymbols } from "./symbols.js";
import { LEGEND, semanticTokens } from "./tokens.js";

export function capabilitiesFor({ textDocument }: lsp.ClientCapabilities): lsp.ServerCapabilities {
  return {
    textDocumentSync: { openClose: true, change: lsp.TextDocumentSyncKind.Incremental, save: true },
    hoverProvider: true,
    definitionProvider: true,
    referencesProvider: true,
    documentHighlightProvider: true,
    // The protocol allows each of these options only to a client that says it takes them.
    renameProvider: textDocument?.rename?.prepareSupport ? { prepareProvider: true } : true,
    codeActionProvider: textDocument?.codeAction?.codeActionLiteralSupport
      ? { codeActionKinds: Object.values(ACTION_KINDS) }
      : true,
    documentSymbolProvider: true,
    workspaceSymbolProvider: true,
    completionProvider: { triggerCharacters: ["."] },
    signatureHelpProvider: { triggerCharacters: ["(", "{", "<", ","] },
    semanticTokensProvider: { legend: LEGEND, full: true },
    documentFormattingProvider: true,
    workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
  };
}

type InDocument = Readonly<{ textDocument: lsp.TextDocumentIdentifier }>;

export function answerRequests(connection: lsp.Connection, session: Session): void {
  const { documents, project } = session;
  const inSource =
    <Parameters extends InDocument, Result>(handle: (source: Source, parameters: Parameters) => Result | undefined) =>
    (parameters: Parameters): Result | null =>
      session.answer(() => {
        const source = project.source(documents.pathOf(parameters.textDocument.uri));
        return (source && handle(source, parameters)) ?? null;
      });
  const inFile = <Parameters extends InDocument, Result>(
    handle: (file: CheckedFile, parameters: Parameters) => Result | undefined,
  ) =>
    inSource(({ path }, parameters: Parameters) => {
      const file = project.file(path);
      return file && handle(file, parameters);
    });
  const atCursor = <Parameters extends lsp.TextDocumentPositionParams, Result>(
    handle: (file: CheckedFile, offset: number, parameters: Parameters) => Result | undefined,
  ) =>
    inFile((file, parameters: Parameters) =>
      handle(file, documents.offset(file.module.source, parameters.position), parameters),
    );

  connection.onHover(
    atCursor((file, offset) => {
      const hover = hoverAt(project, file, offset);
      const formats = session.capabilities.textDocument?.hover?.contentFormat;
      return (
        hover && {
          contents: markup(formats, hover.code, hover.prose),
          range: hover.span && documents.range(hover.span),
        }
      );
    }),
  );
  connection.onRequest(
    "bendts/goal",
    atCursor((file, offset) => ({ goals: goalsAt(project, file, offset) })),
  );
  connection.onDefinition(
    atCursor((file, offset) => {
      const span = definitionAt(file, offset);
      return span && documents.location(span);
    }),
  );
  connection.onReferences(
    atCursor((file, offset, { context }: lsp.ReferenceParams) => {
      session.forgetFiles();
      const names = referencesAt(project, file, offset).filter(
        ({ role }) => context?.includeDeclaration || role !== "declares",
      );
      return names.map(({ span }) => documents.location(span));
    }),
  );
  connection.onDocumentHighlight(
    atCursor((file, offset) => {
      const target = nameAt(file, offset)?.target;
      return target && namesFor(file, identityOf(file, target)).map(({ span }) => ({ range: documents.range(span) }));
    }),
  );
  connection.onPrepareRename(
    atCursor((file, offset) => {
      const name = explainingRefusal(() => renamable(project, file, offset));
      return name && documents.range(name.span);
    }),
  );
  connection.onRenameRequest(
    atCursor((file, offset, { newName }: lsp.RenameParams) => {
      session.forgetFiles();
      const edits = explainingRefusal(() => renameAt(project, file, offset, newName));
      return edits && documents.workspaceEdit(edits);
    }),
  );
  connection.onCompletion(atCursor((file, offset) => completion(session, file, offset)));
  connection.onSignatureHelp(atCursor((file, offset) => signatureHelp(session, file, offset)));
  connection.onCodeAction(inFile((file, parameters: lsp.CodeActionParams) => codeActions(session, file, parameters)));
  connection.languages.semanticTokens.on(inFile((file) => semanticTokens(documents, file)));
  connection.onDocumentSymbol(inSource((source) => documentSymbols(session, source)));
  connection.onWorkspaceSymbol(({ query }) => {
    session.forgetFiles();
    return workspaceSymbols(session, query);
  });
  // A file with a syntax error is left as it is. Its diagnostics say why.
  connection.onDocumentFormatting(
    inSource((source) => {
      const result = formatSource(source.path, source.text);
      return result.kind === "formatted" && result.text !== source.text
        ? [documents.textEdit(difference(source, result.text))]
        : [];
    }),
  );
}

function explainingRefusal<Result>(rename: () => Result): Result {
  try {
    return rename();
  } catch (error) {
    throw error instanceof RenameRefused
      ? new lsp.ResponseError(lsp.LSPErrorCodes.RequestFailed, error.message)
      : error;
  }
}
