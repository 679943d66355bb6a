// Semantic tokens: the highlights of a file in the protocol's encoding.

import { type SemanticTokens, SemanticTokensBuilder, type SemanticTokensLegend } from "vscode-languageserver";
import { type Highlight, highlightsOf, type TokenClass } from "../analysis/highlight.js";
import type { CheckedFile } from "../analysis/project.js";
import type { Documents } from "./documents.js";

const TYPES: Readonly<Record<TokenClass, string>> = {
  keyword: "keyword",
  comment: "comment",
  string: "string",
  number: "number",
  hole: "macro",
  alias: "namespace",
  type: "type",
  constructor: "enumMember",
  function: "function",
  law: "function",
  variable: "variable",
};

export const LEGEND: SemanticTokensLegend = {
  tokenTypes: [...new Set(Object.values(TYPES))],
  tokenModifiers: ["declaration", "erased", "reusable"],
};

export function semanticTokens(documents: Documents, { program, module }: CheckedFile): SemanticTokens {
  const builder = new SemanticTokensBuilder();
  for (const highlight of highlightsOf(program, module)) {
    const type = LEGEND.tokenTypes.indexOf(TYPES[highlight.class]);
    // Not every client takes a token of several lines, which a string can be.
    for (const piece of module.source.text.slice(highlight.start, highlight.end).matchAll(/[^\r\n]+/g)) {
      const { line, character } = documents.position(module.source, highlight.start + piece.index);
      builder.push(line, character, piece[0].length, type, modifiersOf(highlight));
    }
  }
  return { data: builder.build().data };
}

function modifiersOf({ occurrence, quantity }: Highlight): number {
  const isDeclared = occurrence !== undefined && occurrence.role !== "refers";
  return Number(isDeclared) | (Number(quantity === "erased") << 1) | (Number(quantity === "reusable") << 2);
}
