// Text to tokens, a declaration at a time. A file is lexed in short stretches so that its tokens die young.

import { Lexer, type TokenType } from "chevrotain";
import type { Token } from "./tokens.js";
import * as T from "./tokens.js";

const stretchLength = 4096;
const declarationLine = /\n(?=(?:def|type|law)\s)/g;
const wellFormedName = /^\w+(?:\.[A-Za-z_]\w*)+$/;

let lexer: Lexer | undefined;

export function createLexer(skipValidations: boolean): Lexer {
  return new Lexer(T.vocabulary, { positionTracking: "onlyOffset", ensureOptimizations: true, skipValidations });
}

/** The tokens of `text` between two offsets. What cannot be read becomes a token that no rule accepts. */
export function tokenize(text: string, start: number, end: number): Token[] {
  lexer ??= createLexer(true);
  const stretch = text.slice(start, end);
  const { tokens, errors } = lexer.tokenize(stretch);
  if (errors.length > 0) {
    for (const { offset, length } of errors) {
      tokens.push(T.tokenOf(T.BadCharacter, stretch.slice(offset, offset + length), offset));
    }
    tokens.sort((a, b) => a.startOffset - b.startOffset);
  }
  for (let index = 0; index < tokens.length; index++) {
    const token = tokens[index];
    token.startOffset += start;
    if (token.tokenType !== T.Name) continue;
    const type = classifyWord(text, tokens, index);
    token.tokenType = type;
    token.tokenTypeIdx = type.tokenTypeIdx as number;
  }
  return tokens;
}

/** `lex.name`, `lex.keyword` */
function classifyWord(text: string, tokens: readonly Token[], index: number): TokenType {
  const { image, startOffset } = tokens[index];
  const keyword = T.keywords.get(image);
  if (keyword !== undefined) return keyword;
  if (image.includes(".") && !wellFormedName.test(image)) return T.BadName;
  if (text[startOffset + image.length] !== "{") return T.Name;
  return index > 0 && tokens[index - 1].tokenType === T.Question ? T.Name : T.ConstructorName;
}

/** The tokens of each declaration from `start` on, each followed by an `End`. */
export function* declarationTokens(text: string, start: number): Generator<Token[]> {
  for (let from = start; from < text.length; ) {
    const { tokens, end } = nextStretch(text, from);
    let first = 0;
    for (let index = 1; index <= tokens.length; index++) {
      if (index < tokens.length && !startsDeclaration(text, tokens, index)) continue;
      const declaration = tokens.slice(first, index);
      declaration.push(T.tokenOf(T.End, "", index < tokens.length ? tokens[index].startOffset : end));
      yield declaration;
      first = index;
    }
    from = end;
  }
}

/** Lexes up to a line that starts a declaration. If that line proves to be inside one, tries twice as far. */
function nextStretch(text: string, start: number): { tokens: Token[]; end: number } {
  for (let length = stretchLength; ; ) {
    declarationLine.lastIndex = start + length;
    const end = declarationLine.test(text) ? declarationLine.lastIndex : text.length;
    const tokens = tokenize(text, start, end);
    const last = tokens.at(-1);
    const isCut = last !== undefined && (T.endOf(last) === end || isUnsafeMark(tokens, tokens.length - 2));
    if (!isCut || end === text.length) return { tokens, end };
    length = 2 * (end - start);
  }
}

function startsDeclaration(text: string, tokens: readonly Token[], index: number): boolean {
  const { tokenType, startOffset } = tokens[index];
  if (tokenType === T.At) return isUnsafeMark(tokens, index) && tokens[index + 2]?.tokenType === T.Def;
  if (tokenType !== T.Def && tokenType !== T.Datatype && tokenType !== T.Law) return false;
  if (tokenType === T.Def && isUnsafeMark(tokens, index - 2)) return false;
  // A keyword misused as a name stays in its declaration, so that it is reported once.
  return tokens[index + 1]?.tokenType === T.Name || text[startOffset - 1] === "\n";
}

function isUnsafeMark(tokens: readonly Token[], index: number): boolean {
  return index >= 0 && tokens[index].tokenType === T.At && tokens[index + 1]?.image === "unsafe";
}
