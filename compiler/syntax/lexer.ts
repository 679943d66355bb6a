// Text to Chevrotain's tokens, a declaration at a time, so that they die young. Chevrotain's own lexer takes a whole
// text at once and is slower, and it cannot see that `&2` depends on the token before it.

import type { TokenType } from "chevrotain";
import { maxTokens } from "./problems.js";
import type { Token } from "./tokens.js";
import * as T from "./tokens.js";

const [space, newline, quote, hash, ampersand, apostrophe, dot, backslash, openBrace] = [..." \n\"#&'.\\{"].map(codeOf);

const number = /\d+(?:\.\d+(?:[eE][+-]?\d+)?|n\+?)?/y;
const character = /'(?:\\[uU]\{\w*\}|\\.|[^\\])'/suy;
const wellFormedName = /^\w+(?:\.[A-Za-z_]\w*)+$/;
const wordCodes = Uint8Array.from({ length: 128 }, (_, code) =>
  Number(isLetter(code) || code === dot || (code >= 48 && code <= 57)),
);

type Word = Readonly<{ image: string; type: TokenType }>;
/** A word that comes again is the same string, which needs no copy and whose hash the engine already knows. */
const RECENT_WORDS = 4096;

const symbolsByFirstCode = Array.from({ length: 128 }, (): typeof T.symbols => []);
for (const symbol of T.symbols) symbolsByFirstCode[codeOf(symbol.spelling)].push(symbol);

const termEnders = new Set([
  ...[T.Name, T.F32, T.Nat, T.U32, T.Text, T.Char, T.Grade, T.Type, T.Data, T.Quant],
  ...[T.CloseParen, T.CloseBrace, T.CloseBracket],
]);

/** The tokens of each declaration from `start` on, then an `End`. Bad text becomes a token that no rule accepts. */
export function* declarationTokens(text: string, start: number): Generator<Token[]> {
  const lexer = new Lexer(text, start);
  for (let tokens = lexer.declaration(); tokens.length > 1; tokens = lexer.declaration()) yield tokens;
}

/** The tokens between two offsets. */
export function tokenize(text: string, start: number, end: number): Token[] {
  return [...declarationTokens(text.slice(0, end), start)].flatMap((tokens) => tokens.slice(0, -1));
}

class Lexer {
  /** The tokens that have been read of the next declaration. */
  private started: Token[] = [];
  private lastNewline: number;
  private readonly recentWords = new Array<Word | undefined>(RECENT_WORDS);

  constructor(
    private readonly text: string,
    private at: number,
  ) {
    this.lastNewline = at === 0 ? -1 : text.lastIndexOf("\n", at - 1);
  }

  declaration(): Token[] {
    const tokens = this.started;
    while (this.skipSpace()) {
      const token = this.token(tokens.length > 0 ? tokens[tokens.length - 1] : undefined);
      // Past the limit only the latest few are kept, which is enough to find where the next declaration starts.
      if (tokens.push(token) > maxTokens + 4) tokens.copyWithin(-4, -3).pop();
      const type = token.tokenType;
      if (type !== T.Def && type !== T.Datatype && type !== T.Law) continue;
      const first = tokens.length - (type === T.Def && endsInUnsafeDef(tokens) ? 3 : 1);
      if (first === 0 || !this.startsDeclaration(token)) continue;
      this.started = tokens.splice(first);
      tokens.push(T.tokenOf(T.End, "", this.started[0].startOffset, this.started[0].startColumn));
      return tokens;
    }
    this.started = [];
    tokens.push(T.tokenOf(T.End, "", this.text.length, 0));
    return tokens;
  }

  /** A keyword that is misused as a name stays in its declaration, so that it is reported once. */
  private startsDeclaration({ startColumn }: Token): boolean {
    return startColumn === 1 || (this.skipSpace() && isLetter(this.text.charCodeAt(this.at)));
  }

  /** `lex.space`. Gives whether a token follows. */
  private skipSpace(): boolean {
    const { text } = this;
    for (let { at } = this; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code === space) continue;
      if (code === newline || code === hash) {
        if (code === hash) at = text.indexOf("\n", at);
        if (at < 0) break;
        this.lastNewline = at;
      } else if (code > space || !T.isSpace(code)) {
        this.at = at;
        return true;
      }
    }
    this.at = text.length;
    return false;
  }

  private token(previous: Token | undefined): Token {
    const { text, at } = this;
    const code = text.charCodeAt(at);
    if (isLetter(code)) return this.word(previous);
    if (code === ampersand && this.isGrade(previous)) return this.upTo(at + 2, T.Grade);
    if (code < symbolsByFirstCode.length) {
      const candidates = symbolsByFirstCode[code];
      for (let index = 0; index < candidates.length; index++) {
        const { spelling, type } = candidates[index];
        if (spelling.length === 1 || text.startsWith(spelling, at)) return this.take(type, spelling);
      }
    }
    const literal = this.literal(code);
    const lineBreak = literal.image.lastIndexOf("\n");
    if (lineBreak >= 0) this.lastNewline = at + lineBreak;
    return literal;
  }

  /** `lex.name`, `lex.keyword` */
  private word(previous: Token | undefined): Token {
    const { text, at } = this;
    let end = at;
    let slot = 0;
    let code = 0;
    for (; end < text.length; end++) {
      code = text.charCodeAt(end);
      if (code >= 128 || wordCodes[code] === 0) break;
      slot = (slot * 31 + code) & (RECENT_WORDS - 1);
    }
    let word = this.recentWords[slot];
    if (word === undefined || !spells(text, at, end, word.image)) {
      word = wordOf(text.slice(at, end));
      this.recentWords[slot] = word;
    }
    const isConstructor = code === openBrace && word.type === T.Name && previous?.tokenType !== T.Question;
    return this.take(isConstructor ? T.ConstructorName : word.type, word.image);
  }

  /** `op.amp`: `&2` is a quantity at the start of a term. After one, it is the operator and then a number. */
  private isGrade(previous: Token | undefined): boolean {
    const digit = this.text[this.at + 1];
    if (digit !== "0" && digit !== "1" && digit !== "2") return false;
    if (previous === undefined) return true;
    return previous.tokenType === T.Greater ? !T.isGlued(this.text, previous) : !termEnders.has(previous.tokenType);
  }

  /** Only its extent: literals.ts judges its value, and a foreign path has no escapes to judge. */
  private literal(code: number): Token {
    const { text, at } = this;
    if (code === quote) {
      let end = at + 1;
      while (end < text.length && text.charCodeAt(end) !== quote) end += text.charCodeAt(end) === backslash ? 2 : 1;
      return this.upTo(end + 1, T.Text);
    }
    const pattern = code === apostrophe ? character : number;
    pattern.lastIndex = at;
    if (!pattern.test(text)) return this.upTo(at + ((text.codePointAt(at) as number) > 0xffff ? 2 : 1), T.BadCharacter);
    const image = text.slice(at, pattern.lastIndex);
    return this.take(pattern === character ? T.Char : numberType(image), image);
  }

  private upTo(end: number, type: TokenType): Token {
    return this.take(type, this.text.slice(this.at, end));
  }

  private take(type: TokenType, image: string): Token {
    const { at } = this;
    this.at = at + image.length;
    return T.tokenOf(type, image, at, at - this.lastNewline);
  }
}

function wordOf(image: string): Word {
  const isMalformed = image.includes(".") && !wellFormedName.test(image);
  return { image, type: isMalformed ? T.BadName : (T.keywords.get(image) ?? T.Name) };
}

function spells(text: string, start: number, end: number, image: string): boolean {
  if (image.length !== end - start) return false;
  for (let at = start; at < end; at++) if (text.charCodeAt(at) !== image.charCodeAt(at - start)) return false;
  return true;
}

function numberType(image: string): TokenType {
  if (image.endsWith("n")) return T.Nat;
  if (image.endsWith("+")) return T.NatPlus;
  return image.includes(".") ? T.F32 : T.U32;
}

function endsInUnsafeDef(tokens: readonly Token[]): boolean {
  return tokens.length >= 3 && tokens[tokens.length - 2].image === "unsafe" && tokens.at(-3)?.tokenType === T.At;
}

function codeOf(text: string): number {
  return text.charCodeAt(0);
}

/** An ASCII letter or `_`. */
function isLetter(code: number): boolean {
  return (code >= 97 && code <= 122) || (code >= 65 && code <= 90) || code === 95;
}
