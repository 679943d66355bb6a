// Questions about tokens, which can be answered even where the text does not parse.

import type { Source } from "../source/source.js";
import { parseHeader } from "../syntax/header.js";
import { declarationTokens } from "../syntax/lexer.js";
import * as T from "../syntax/tokens.js";

/** The tokens of the last declaration that starts at or before `offset`. The last is an `End`. */
export function declarationTokensAt(source: Source, offset: number): T.Token[] {
  let found: T.Token[] = [];
  for (const tokens of declarationTokens(source.text, parseHeader(source).end)) {
    if (tokens[0].startOffset > offset) break;
    found = tokens;
  }
  return found;
}

/** 1 for a token that opens a bracket, and -1 for one that closes it. Angle brackets do not count. */
export function nesting({ tokenType: type }: T.Token): number {
  if (type === T.OpenParen || type === T.BangParen || type === T.OpenBrace || type === T.OpenBracket) return 1;
  return type === T.CloseParen || type === T.CloseBrace || type === T.CloseBracket ? -1 : 0;
}

export function isOpenString({ tokenType, image }: T.Token): boolean {
  return tokenType === T.Text && !/^"(?:[^"\\]|\\.)*"$/s.test(image);
}
