// The symbols of one file and of the workspace. They come from syntax alone, so they wait for no check.

import { type DocumentSymbol, type SymbolInformation, SymbolKind } from "vscode-languageserver";
import type { DeclaredKind } from "../analysis/declared.js";
import { flatOutlineOf, type OutlineItem, outlineOf } from "../analysis/outline.js";
import type { Source } from "../source/source.js";
import type { Documents } from "./documents.js";
import type { Session } from "./session.js";

const MOST_SYMBOLS = 500;

const KINDS: Readonly<Record<DeclaredKind, SymbolKind>> = {
  datatype: SymbolKind.Enum,
  constructor: SymbolKind.EnumMember,
  def: SymbolKind.Function,
  law: SymbolKind.Interface,
  fill: SymbolKind.Function,
};

export function documentSymbols(
  { documents, capabilities }: Session,
  source: Source,
): DocumentSymbol[] | SymbolInformation[] {
  if (!capabilities.textDocument?.documentSymbol?.hierarchicalDocumentSymbolSupport) {
    return flatOutlineOf(source).map((item) => information(documents, item));
  }
  const nested = ({ name, kind, span, nameSpan, members }: OutlineItem): DocumentSymbol => {
    const [range, selectionRange] = [documents.range(span), documents.range(nameSpan)];
    return { name, detail: kind, kind: KINDS[kind], range, selectionRange, children: members.map(nested) };
  };
  return outlineOf(source).map(nested);
}

/** The names that have the letters of `query` in order, those that have them side by side first. */
export function workspaceSymbols({ documents, project }: Session, query: string): SymbolInformation[] {
  const letters = query.toLowerCase();
  const matches = (name: string): boolean =>
    [...name].reduce((at, letter) => at + Number(letter === letters[at]), 0) === letters.length;
  const distance = ({ name }: OutlineItem): number =>
    name.toLowerCase().includes(letters) ? name.length : name.length + 1000;
  return project
    .sources()
    .flatMap(flatOutlineOf)
    .filter(({ name }) => matches(name.toLowerCase()))
    .sort((a, b) => distance(a) - distance(b))
    .slice(0, MOST_SYMBOLS)
    .map((item) => information(documents, item));
}

function information(documents: Documents, { name, kind, span }: OutlineItem): SymbolInformation {
  return { name, kind: KINDS[kind], location: documents.location(span) };
}
