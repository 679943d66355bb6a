// Declarations, and the way into the grammar.

import type { Source } from "../../source/source.js";
import type { Token } from "../tokens.js";
import * as T from "../tokens.js";
import type { Clause, Declaration, Def, ForeignImport, Parameter, Sign, Term, Variant } from "../tree.js";
import { nameOf } from "./base.js";
import { StatementGrammar } from "./statements.js";

const none: readonly ForeignImport[] = [];
const foreignPath = /^"[^"]*\.(?:c|js)"$/;

export class Grammar extends StatementGrammar {
  /** As much of the declaration as has been read and can be declared, for when the rest of it fails. */
  salvaged: Declaration | undefined;

  constructor(skipValidations: boolean) {
    super(skipValidations);
    this.performSelfAnalysis();
  }

  /** Throws a `SyntaxFailure` if `tokens` are not one declaration. */
  readDeclaration(source: Source, tokens: Token[]): Declaration {
    this.source = source;
    this.input = tokens;
    this.depth = 0;
    this.salvaged = undefined;
    if (this.typesReadAhead.size > 0) this.typesReadAhead.clear();
    const declaration = this.declaration();
    if (declaration !== undefined) return declaration;
    const { token, message } = this.errors[0];
    const span = source.span(token.startOffset, T.endOf(token));
    this.fail({ code: "unexpected-token", span, expected: message, found: token.image });
  }

  private readonly declarations = {
    DEF: [
      { ALT: () => this.SUBRULE(this.def) },
      { ALT: () => this.SUBRULE(this.datatype) },
      { ALT: () => this.SUBRULE(this.law) },
    ],
    ERR_MSG: "a declaration",
  };

  private readonly declaration = this.RULE("declaration", (): Declaration | undefined => {
    const { startColumn } = this.next();
    const declaration = this.OR(this.declarations);
    // Stray text at the margin is no part of the declaration above it, which is therefore whole.
    const isWhole = !this.nextIs(T.End) && this.next().startColumn <= startColumn;
    if (isWhole) this.salvaged = declaration;
    this.CONSUME(T.End);
    return declaration;
  });

  private readonly signs = [T.Tilde, T.Minus, T.Plus].map((type) => ({ ALT: () => this.CONSUME(type) }));
  private readonly sign = (): Sign => this.OR9(this.signs).image as Sign;

  /** `decl.param`. In `type D<-a: A>` the first sign has come with the bracket, as `<-`. */
  private readonly parameters = this.RULE("parameters", (firstIsErased?: boolean): Parameter[] => {
    const parameters: Parameter[] = [];
    this.MANY(() => {
      const isSigned = firstIsErased === true && parameters.length === 0;
      const start = isSigned ? this.lastEnd() - 1 : this.next().startOffset;
      const sign = isSigned ? "-" : (this.OPTION(this.sign) ?? "");
      const name = nameOf(this.CONSUME(T.Name));
      const type = this.nextIs(T.Colon) ? this.colonType() : undefined;
      if (type === undefined && sign !== "") this.ACTION(() => this.expected("the parameter's type"));
      parameters.push({ kind: "parameter", start, end: this.lastEnd(), sign, name, type });
      this.skip(T.Comma);
    });
    if (firstIsErased === true && parameters.length === 0) this.expected("a name");
    return parameters;
  });

  /** `decl.type` */
  private readonly datatype = this.RULE("datatype", (): Declaration => {
    const start = this.CONSUME(T.Datatype).startOffset;
    const name = nameOf(this.CONSUME(T.Name));
    let parameters: Parameter[] = [];
    this.OPTION(() =>
      this.OR([
        { ALT: () => this.CONSUME(T.Diamond) },
        {
          ALT: () => {
            const opener = this.OR1([{ ALT: () => this.CONSUME(T.Less) }, { ALT: () => this.CONSUME(T.BackArrow) }]);
            parameters = this.SUBRULE(this.parameters, { ARGS: [opener.tokenType === T.BackArrow] });
            return this.CONSUME(T.Greater);
          },
        },
      ]),
    );
    this.CONSUME(T.Is);
    const sort = this.term();
    this.CONSUME(T.Colon);
    const variants: Variant[] = [];
    this.MANY(() => {
      const name = this.OR2([
        { ALT: () => nameOf(this.CONSUME(T.ConstructorName)) },
        { ALT: () => nameOf(this.CONSUME1(T.Name)) },
      ]);
      this.CONSUME(T.OpenBrace);
      const fields = this.SUBRULE1(this.parameters);
      this.CONSUME(T.CloseBrace);
      variants.push({ kind: "variant", start: name.start, end: this.lastEnd(), name, fields });
    });
    return { kind: "datatype", start, end: this.lastEnd(), name, parameters, sort, variants };
  });

  /** `decl.law` */
  private readonly law = this.RULE("law", (): Declaration => {
    const start = this.CONSUME(T.Law).startOffset;
    const name = nameOf(this.CONSUME(T.Name));
    this.CONSUME(T.Colon);
    const clauses: Clause[] = [];
    this.MANY(() => {
      const keyword = this.OR([{ ALT: () => this.CONSUME(T.For) }, { ALT: () => this.CONSUME(T.Exs) }]);
      const kind = keyword.tokenType === T.For ? "for" : "exs";
      const sign = this.OPTION({ GATE: () => kind === "for", DEF: this.sign }) ?? "";
      const name = nameOf(this.CONSUME1(T.Name));
      const type = this.colonType();
      const where = this.OPTION1(() => {
        this.CONSUME(T.Where);
        return this.term();
      });
      clauses.push({ kind, start: keyword.startOffset, end: this.lastEnd(), sign, name, type, where });
    });
    const claim = this.body();
    return { kind: "law", start, end: claim.end, name, clauses, claim };
  });

  /** `decl.def` */
  private readonly def = this.RULE("def", (): Declaration => {
    const start = this.next().startOffset;
    let unsafe: Def["unsafe"] = this.OPTION(this.unsafeAttribute) ?? "";
    this.CONSUME(T.Def);
    const name = nameOf(this.CONSUME1(T.Name));
    if (this.OPTION1(this.unsafeMark) !== undefined) unsafe ||= "?";
    this.CONSUME(T.OpenParen);
    const parameters = this.SUBRULE(this.parameters);
    this.CONSUME(T.CloseParen);
    const result = this.OPTION2(this.resultType);
    this.CONSUME(T.Colon);
    const end = this.lastEnd();
    this.salvaged = { kind: "def", start, end, unsafe, name, parameters, result, body: undefined, foreign: none };
    const foreign = this.nextIs(T.Import) ? this.SUBRULE(this.foreignImports) : none;
    const body = foreign === none ? this.body(0) : undefined;
    return { kind: "def", start, end: this.lastEnd(), unsafe, name, parameters, result, body, foreign };
  });

  private readonly unsafeAttribute = (): "@unsafe" => {
    this.CONSUME(T.At);
    if (this.next().image !== "unsafe") this.ACTION(() => this.expected("`unsafe`"));
    this.CONSUME(T.Name);
    return "@unsafe";
  };

  private readonly unsafeMark = { GATE: () => this.nextIsGlued(), DEF: () => this.CONSUME(T.Question) };

  private readonly resultType = (): Term => {
    this.CONSUME(T.Arrow);
    return this.term();
  };

  /** `decl.foreign` */
  private readonly foreignImports = this.RULE("foreignImports", (): ForeignImport[] => {
    const imports: ForeignImport[] = [];
    this.AT_LEAST_ONE(() => {
      const start = this.CONSUME(T.Import).startOffset;
      const span = this.nextSpan();
      const { image } = this.CONSUME(T.Text);
      if (!foreignPath.test(image)) this.ACTION(() => this.fail({ code: "bad-foreign-path", span }));
      imports.push({ kind: "foreign", start, end: span.end, path: image.slice(1, -1) });
    });
    return imports;
  });
}
