// The token types, and what the grammar asks of a token's place in the text (`lex.position`).

import { createToken, type IToken, Lexer, type TokenType } from "chevrotain";

export type Token = IToken;

/** In the order in which the lexer tries them. */
export const vocabulary: TokenType[] = [];
export const keywords = new Map<string, TokenType>();

function token(name: string, label: string, pattern: TokenType["PATTERN"] = Lexer.NA, starts?: string): TokenType {
  const hint = starts === undefined ? {} : { start_chars_hint: [...starts] };
  const type = createToken({ name, label, pattern, line_breaks: false, ...hint });
  vocabulary.push(type);
  return type;
}

function symbol(name: string, spelling: string): TokenType {
  return token(name, `\`${spelling}\``, spelling);
}

function keyword(spelling: string): TokenType {
  const type = token(`${spelling}Keyword`, `\`${spelling}\``);
  keywords.set(spelling, type);
  return type;
}

const digits = "0123456789";
const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_";

// lex.space
token("Space", "a space", /[ \t\r\n]+/, " \t\r\n").GROUP = Lexer.SKIPPED;
token("Comment", "a comment", /#[^\n]*/, "#").GROUP = Lexer.SKIPPED;

export const Name = token("Name", "a name", /[A-Za-z_][\w.]*/, letters);
export const F32 = token("F32", "a number", /\d+\.\d+(?:[eE][+-]?\d+)?/, digits);
export const NatPlus = token("NatPlus", "a number", /\d+n\+/, digits);
export const Nat = token("Nat", "a number", /\d+n/, digits);
export const U32 = token("U32", "a number", /\d+/, digits);
/** Escapes are judged later, since a foreign path has none. A string that is never closed runs to the end. */
export const Text = token("Text", "a string", /"(?:[^"\\]+|\\[\s\S]?)*"?/, '"');
export const Char = token(
  "Char",
  "a character",
  /'(?:\\[uU]\{\w*\}|\\[\s\S]|[\ud800-\udbff][\udc00-\udfff]|[^\\])'/,
  "'",
);
export const Grade = token("Grade", "a quantity", matchGrade, "&");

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
export const Infix = token("Infix", "an operator", /<&>|<[<=]|\|\|?|&&|\.[|^&]\.|\//, "<|&./");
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

// lex.keyword. These and the rest are never matched by a pattern: lexer.ts assigns them.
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
/** A name with a `{` glued after it (`layout.ctor-brace`). */
export const ConstructorName = token("ConstructorName", "a constructor");
export const BadName = token("BadName", "a malformed name");
export const BadCharacter = token("BadCharacter", "an unknown character");
/** Follows each declaration. It stands where the next one starts, or at the end of the file. */
export const End = token("End", "the end of the declaration");

const termEnders = new Set([Name, F32, Nat, U32, Text, Char, Grade, CloseParen, CloseBrace, CloseBracket]);

/** `op.amp`: `&2` is a quantity at the start of a term, and the operator before a number after one. */
function matchGrade(text: string, offset: number, before: Token[]): [string] | null {
  const digit = text[offset + 1];
  if (digit !== "0" && digit !== "1" && digit !== "2") return null;
  const previous = before.findLast((token) => token !== undefined);
  return previous !== undefined && endsTerm(text, previous) ? null : [`&${digit}`];
}

function endsTerm(text: string, token: Token): boolean {
  if (token.tokenType === Greater) return isGlued(text, token);
  const type = keywords.get(token.image);
  return type === undefined ? termEnders.has(token.tokenType) : type === Type || type === Data || type === Quant;
}

export function tokenOf(tokenType: TokenType, image: string, startOffset: number): Token {
  return { image, startOffset, tokenTypeIdx: tokenType.tokenTypeIdx as number, tokenType };
}

export function endOf(token: Token): number {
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
