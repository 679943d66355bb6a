// Finds the likely cause of a token that the grammar did not expect. It runs only on a declaration that has already
// failed, so a guess here can change the wording of an error and never what parses.

import type { TokenType } from "chevrotain";
import type { Source, Span } from "../source/source.js";
import type { SyntaxProblem } from "./problems.js";
import type { Token } from "./tokens.js";
import * as T from "./tokens.js";

type Unexpected = Extract<SyntaxProblem, { code: "unexpected-token" }>;

const defWords = new Set(["fn", "fun", "func", "function", "theorem", "lemma"]);
const typeWords = new Set(["data", "enum", "struct", "inductive", "class", "record"]);
const statementWords = new Map<string, "no-if" | "no-loop" | "let-keyword" | "lambda-syntax">([
  ["if", "no-if"],
  ["elif", "no-if"],
  ["else", "no-if"],
  ["while", "no-loop"],
  ["let", "let-keyword"],
  ["var", "let-keyword"],
  ["const", "let-keyword"],
  ["lambda", "lambda-syntax"],
  ["fn", "lambda-syntax"],
  ["fun", "lambda-syntax"],
]);
const openers = new Set([T.OpenParen, T.BangParen, T.OpenBrace, T.OpenBracket]);
const closers = new Set([T.CloseParen, T.CloseBrace, T.CloseBracket]);

/** The keyword that the token at `index` stands in for, if it starts a declaration of another language. */
export function meantKeyword(tokens: readonly Token[], index: number): "def" | "type" | undefined {
  const { tokenType } = tokens[index + 1];
  if (tokenType !== T.Name && tokenType !== T.ConstructorName) return undefined;
  if (defWords.has(tokens[index].image)) return "def";
  return typeWords.has(tokens[index].image) ? "type" : undefined;
}

export function diagnose(source: Source, tokens: readonly Token[], problem: SyntaxProblem): SyntaxProblem {
  if (problem.code !== "unexpected-token") return problem;
  const scene = new Scene(source, tokens, problem);
  return (
    scene.unreadableToken() ??
    scene.inHeader() ??
    scene.habit() ??
    scene.misplacedToken() ??
    scene.spacing() ??
    scene.plain()
  );
}

class Scene {
  /** The index of the unexpected token. */
  private readonly at: number;

  constructor(
    private readonly source: Source,
    private readonly tokens: readonly Token[],
    private readonly problem: Unexpected,
  ) {
    this.at = tokens.findIndex((token) => token.startOffset === problem.span.start);
  }

  unreadableToken(): SyntaxProblem | undefined {
    const { span } = this.problem;
    if (this.is(this.at, T.BadName)) return { code: "bad-name", span };
    if (!this.is(this.at, T.BadCharacter)) return undefined;
    const [character] = this.tokens[this.at].image;
    const first = this.source.span(span.start, span.start + character.length);
    return { code: character === "'" ? "bad-character-literal" : "bad-character", span: first };
  }

  inHeader(): SyntaxProblem | undefined {
    const { at, problem } = this;
    const meant = meantKeyword(this.tokens, 0);
    if (meant !== undefined) return { code: "declaration-keyword", span: this.span(0), meant };
    const of = this.is(0, T.Def) ? "def" : "type";
    const bracket = this.is(1, T.ConstructorName) ? 2 : at;
    const isBracket =
      openers.has(this.tokens[bracket].tokenType) || this.is(bracket, T.Less) || this.is(bracket, T.BackArrow);
    if ((of === "def" || this.is(0, T.Datatype)) && at <= 2 && bracket === 2 && isBracket) {
      return { code: "type-parameters", span: this.span(2), of };
    }
    return problem.expected === T.Is.LABEL && this.is(at, T.Colon)
      ? { code: "missing-kind", span: problem.span }
      : undefined;
  }

  /** A word of another language is read as a name, so the parser may go some way past it before it fails. */
  habit(): SyntaxProblem | undefined {
    for (let index = 1; index <= this.at; index++) {
      const { image } = this.tokens[index];
      const code = statementWords.get(image);
      if (code === undefined) continue;
      const startsOperand = this.is(index + 1, T.Name) || (code === "no-if" && this.isOperandOfIf(index + 1));
      if (startsOperand && !T.isFirst(this.source.text, this.tokens[index + 1]))
        return { code, span: this.span(index) };
    }
    return undefined;
  }

  misplacedToken(): SyntaxProblem | undefined {
    const { at } = this;
    const { span, expected } = this.problem;
    for (const start of [span.start - 1, span.start]) {
      const text = this.source.text.slice(Math.max(start, 0), start + 2);
      if (text === "//" || text === "/*" || text === "--")
        return { code: "comment-syntax", span: this.source.span(start, start + 2) };
    }
    const minus = this.is(at, T.Minus) ? at : at - 1;
    if (this.is(minus, T.Minus) && /^\d/.test(this.tokens[minus + 1].image)) {
      return { code: "negative-literal", span: this.source.span(this.span(minus).start, this.span(minus + 1).end) };
    }
    if (this.is(at - 1, T.Backslash) && this.is(at, T.Name)) return { code: "lambda-syntax", span: this.span(at - 1) };
    const isUsedAsName =
      expected === T.Name.LABEL || [T.Colon, T.Assign, T.Comma, T.CloseParen].some((type) => this.is(at + 1, type));
    if (T.keywords.has(this.tokens[at].image) && isUsedAsName) return { code: "keyword-as-name", span };
    switch (this.tokens[at].tokenType) {
      case T.Import:
        return { code: "late-import", span };
      case T.Return:
        return this.hasEarlier(T.Do) ? undefined : { code: "no-return", span };
      case T.For:
        return this.is(0, T.Def) ? { code: "no-loop", span } : undefined;
      case T.Match:
        return this.is(at - 1, T.Assign) || this.opener() !== undefined || this.hasEarlier(T.Do)
          ? { code: "misplaced-match", span }
          : undefined;
      case T.Case:
        return expected === T.End.LABEL || !this.hasEarlier(T.Match) ? { code: "misplaced-case", span } : undefined;
      case T.Equal:
      case T.Unequal:
        return { code: "no-equality-operator", span };
      case T.BackArrow:
      case T.Colon:
        return this.bindOutsideDo();
      default:
        return undefined;
    }
  }

  /** A space too few or too many, on the line of the failure or in the brace that it is in. */
  spacing(): SyntaxProblem | undefined {
    const { text } = this.source;
    const brace = this.problem.expected === T.Colon.LABEL && !this.is(this.at, T.OpenBrace) ? this.opener() : this.at;
    if (brace !== undefined && this.is(brace, T.OpenBrace) && this.is(brace - 1, T.Name)) {
      const gap = this.source.span(this.span(brace - 1).end, this.span(brace).start);
      const isAnnotation = brace === this.at && this.is(brace + 2, T.Colon);
      if (!isAnnotation && !this.opensBody(brace) && !T.isFirst(text, this.tokens[brace]))
        return { code: "spaced-brace", span: gap };
    }
    const last = this.is(this.at, T.End) || T.isFirst(text, this.tokens[this.at]) ? this.at - 1 : this.at;
    for (let index = last; index > 0 && !T.isFirst(text, this.tokens[index]); index--) {
      if (!this.isCrampedOperator(index)) continue;
      return {
        code: this.isMeantAsSuccessor(index) ? "successor-without-n" : "operator-spacing",
        span: this.span(index),
      };
    }
    return undefined;
  }

  plain(): SyntaxProblem {
    const token = this.tokens[this.at];
    const isIndented = token.startColumn > this.tokens[0].startColumn && T.isFirst(this.source.text, token);
    if (this.problem.expected === T.End.LABEL && isIndented && !this.is(0, T.Datatype)) {
      return { code: "after-result", span: this.problem.span };
    }
    const index = this.opener();
    const opener = index === undefined ? undefined : this.span(index);
    if (!this.is(this.at, T.End)) return { ...this.problem, opener };
    return { ...this.problem, span: this.span(this.at - 1), found: undefined, opener };
  }

  /** Whether the brace stands where other languages start the body of a declaration. */
  private opensBody(brace: number): boolean {
    const startsLine = (token: Token): boolean => T.isFirst(this.source.text, token);
    if (brace !== this.at || this.opener() !== undefined || this.tokens.slice(1, brace).some(startsLine)) return false;
    return this.problem.expected === T.Colon.LABEL || startsLine(this.tokens[brace + 1]);
  }

  /** In `x : A <- m` the parser stops at the `:`, since no `=` follows the type. */
  private bindOutsideDo(): SyntaxProblem | undefined {
    if (this.hasEarlier(T.Do)) return undefined;
    for (let index = this.at; !this.is(index, T.End); index++) {
      if (index > this.at && T.isFirst(this.source.text, this.tokens[index])) break;
      if (this.is(index, T.BackArrow)) return { code: "bind-outside-do", span: this.span(index) };
    }
    return undefined;
  }

  /** `op.sign`, `op.percent`, `op.greater` */
  private isCrampedOperator(index: number): boolean {
    const followsOperand = [T.Name, T.U32, T.F32, T.CloseParen, T.CloseBracket].some((type) =>
      this.is(index - 1, type),
    );
    const isGlued = T.isGlued(this.source.text, this.tokens[index]);
    if (!followsOperand) return false;
    if (this.is(index, T.Greater)) return index === this.at && isGlued && /^[\w(]/.test(this.tokens[index + 1].image);
    if (this.is(index, T.Plus) || this.is(index, T.Minus)) return isGlued || index === this.at;
    return (
      this.is(index, T.Percent) && (isGlued || index === this.at) && T.isGlued(this.source.text, this.tokens[index + 1])
    );
  }

  /** `1+p`, unless it is in parentheses of its own, where a type may make it a sum. */
  private isMeantAsSuccessor(index: number): boolean {
    if (!this.is(index, T.Plus) || !this.is(index - 1, T.U32) || !T.isGlued(this.source.text, this.tokens[index]))
      return false;
    const opener = this.opener();
    return opener === undefined || !this.is(opener, T.OpenParen) || this.is(opener - 1, T.Name);
  }

  private isOperandOfIf(index: number): boolean {
    return [T.ConstructorName, T.OpenParen, T.Colon, T.U32, T.Nat].some((type) => this.is(index, type));
  }

  /** The index of the innermost bracket that is open at the failure. */
  private opener(): number | undefined {
    let depth = 0;
    for (let index = this.at - 1; index >= 0; index--) {
      const { tokenType } = this.tokens[index];
      if (closers.has(tokenType)) depth++;
      else if (openers.has(tokenType) && depth-- === 0) return index;
    }
    return undefined;
  }

  private hasEarlier(type: TokenType): boolean {
    return this.tokens.some((token, index) => index < this.at && token.tokenType === type);
  }

  private is(index: number, type: TokenType): boolean {
    return this.tokens[index]?.tokenType === type;
  }

  private span(index: number): Span {
    return this.source.span(this.tokens[index].startOffset, T.endOf(this.tokens[index]));
  }
}
