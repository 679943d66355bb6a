// The token types, and a token's place in the text (`lex.position`).

import { createToken, type IToken, type TokenType } from "chevrotain";

/** The end of the file is in column 0, which is no column. */
export type Token = IToken & { startColumn: number };

export const vocabulary: TokenType[] = [];
export const keywords = new Map<string, TokenType>();
/** Every token of punctuation, with those that share a first character from the longest to the shortest. */
export const symbols: Readonly<{ spelling: string; type: TokenType }>[] = [];

function token(name: string, label: string): TokenType {
  const type = createToken({ name, label });
  vocabulary.push(type);
  return type;
}

function symbol(name: string, ...spellings: string[]): TokenType {
  const type = token(name, `\`${spellings[0]}\``);
  for (const spelling of spellings) symbols.push({ spelling, type });
  return type;
}

function keyword(spelling: string): TokenType {
  const type = token(`${spelling}Keyword`, `\`${spelling}\``);
  keywords.set(spelling, type);
  return type;
}

export const Name = token("Name", "a name");
/** A name with a `{` glued after it (`layout.ctor-brace`). */
export const ConstructorName = token("ConstructorName", "a constructor");
export const F32 = token("F32", "a number");
/** The `3n+` of a successor. */
export const NatPlus = token("NatPlus", "a number");
export const Nat = token("Nat", "a number");
export const U32 = token("U32", "a number");
export const Text = token("Text", "a string");
export const Char = token("Char", "a character");
export const Grade = token("Grade", "a quantity");
export const BadName = token("BadName", "a malformed name");
export const BadCharacter = token("BadCharacter", "an unknown character");
/** Follows each declaration. It stands where the next one starts, or at the end of the file. */
export const End = token("End", "the end of the declaration");

export const OpenParen = symbol("OpenParen", "(");
export const CloseParen = symbol("CloseParen", ")");
export const OpenBrace = symbol("OpenBrace", "{");
export const CloseBrace = symbol("CloseBrace", "}");
export const OpenBracket = symbol("OpenBracket", "[");
export const CloseBracket = symbol("CloseBracket", "]");
export const Comma = symbol("Comma", ",");
export const Colon = symbol("Colon", ":");
export const Semicolon = symbol("Semicolon", ";");
export const BangParen = symbol("BangParen", "!(");
export const Unequal = symbol("Unequal", "!=");
export const Equal = symbol("Equal", "==");
export const FatArrow = symbol("FatArrow", "=>");
export const Assign = symbol("Assign", "=");
export const Arrow = symbol("Arrow", "->");
export const Minus = symbol("Minus", "-");
export const PlusPlus = symbol("PlusPlus", "++");
export const Plus = symbol("Plus", "+");
export const BackArrow = symbol("BackArrow", "<-");
export const Diamond = symbol("Diamond", "<>");
/** The operators that have no other use. */
export const Infix = symbol("Infix", "<&>", "<<", "<=", "||", "|", "&&", ".|.", ".^.", ".&.", "/");
export const Less = symbol("Less", "<");
/** `>=` and `>>` are two tokens each, so that a `>` can close type arguments by itself (`op.greater`). */
export const Greater = symbol("Greater", ">");
export const Ampersand = symbol("Ampersand", "&");
export const Star = symbol("Star", "*");
export const Caret = symbol("Caret", "^");
export const Percent = symbol("Percent", "%");
export const At = symbol("At", "@");
export const Tilde = symbol("Tilde", "~");
export const Question = symbol("Question", "?");
export const Backslash = symbol("Backslash", "\\");

// lex.keyword
export const Def = keyword("def");
export const Datatype = keyword("type");
export const Law = keyword("law");
export const Match = keyword("match");
export const Case = keyword("case");
export const Do = keyword("do");
export const Return = keyword("return");
export const For = keyword("for");
export const Exs = keyword("exs");
export const Where = keyword("where");
export const Is = keyword("is");
export const Import = keyword("import");
export const Type = keyword("Type");
export const Data = keyword("Data");
export const Kind = keyword("Kind");
export const Quant = keyword("Quant");

export function tokenOf(tokenType: TokenType, image: string, startOffset: number, startColumn: number): Token {
  return { image, startOffset, startColumn, tokenTypeIdx: tokenType.tokenTypeIdx as number, tokenType };
}

export function endOf(token: IToken): number {
  return token.startOffset + token.image.length;
}

export function isSpace(code: number): boolean {
  return code === 32 || code === 10 || code === 9 || code === 13;
}

export function isGlued(text: string, token: Token): boolean {
  return !isSpace(text.charCodeAt(token.startOffset - 1));
}

/** Whether only whitespace precedes `token` on its line. */
export function isFirst(text: string, token: Token): boolean {
  for (let at = token.startOffset - 1; at >= 0; at--) {
    const code = text.charCodeAt(at);
    if (code === 10) return true;
    if (!isSpace(code)) return false;
  }
  return true;
}
