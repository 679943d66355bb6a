// A match to nested matchers (`tree.*`). A case's body is lowered once for each path that reaches it, with its
// pattern's names standing for the variables of that path, so nothing is ever substituted.

import type { Binder, Term } from "../core/terms.js";
import type { Span } from "../source/source.js";
import type * as Surface from "../syntax/tree.js";
import { resolveUnreached, translate } from "./bodies.js";
import { type Context, nameless, Variable } from "./context.js";
import { close, type List, type Open, openFrom, prepend, underLambdas } from "./open.js";
import type { Methods } from "./operators.js";
import { type ConstructorPattern, fieldsOf, type Pattern } from "./patterns.js";
import { fail, maxTreeDepth, maxTreeSize, splitSize } from "./problems.js";
import { peel } from "./shapes.js";
import { lowerTerm } from "./terms.js";

/** The body of a pattern let is the rest of its block, after `skipped` statements. */
export type Case = Readonly<{ patterns: readonly Pattern[]; body: Surface.Body; skipped: number }> & {
  isReached: boolean;
};

/** The scrutinees still to examine. One that is no local has no `variable`, and a field is not `written`. */
type Columns = Readonly<{ variable: Variable | undefined; written: Binder | undefined; next: Columns | undefined }>;
/** The variables of the patterns that a row has consumed, the last first. */
type Names = Readonly<{ binder: Binder; variable: Variable; earlier: Names | undefined }>;
type Row = Readonly<{ origin: Case; patterns: List<Pattern>; names: Names | undefined }>;

/** `node` is a `match`, or the pattern let that stands for one. */
export function lowerMatch(
  context: Context,
  node: Surface.Match | Surface.Statement,
  scrutinees: readonly Surface.Term[],
  cases: readonly Case[],
  open: Open,
  methods: Methods | undefined,
): Term {
  let columns: Columns | undefined;
  for (let index = scrutinees.length - 1; index >= 0; index--) columns = columnOf(context, scrutinees[index], columns);
  const rows: Row[] = [];
  for (let index = 0; index < cases.length; index++) {
    rows.push({ origin: cases[index], patterns: prepend(cases[index].patterns, undefined), names: undefined });
  }
  const tree = new TreeBuilder(context, context.span(node), node.kind !== "match", methods).build(columns, rows, open);
  if (context.isCopy || cases.every(isReached)) return tree;
  for (const origin of cases) if (!origin.isReached) context.dropping(() => resolveUnreached(context, origin));
  return tree;
}

function isReached(origin: Case): boolean {
  return origin.isReached;
}

function columnOf(context: Context, scrutinee: Surface.Term, next: Columns | undefined): Columns {
  const node = scrutinee.kind === "name" ? scrutinee : peel(context, scrutinee);
  const written = node.kind === "name" ? context.binder(node, "affine") : nameless(context.span(node));
  const variable = node.kind === "name" ? context.lookup(written.name, written.span) : undefined;
  if (variable === undefined) context.dropping(() => lowerTerm(context, node));
  return { variable, written, next };
}

class TreeBuilder {
  constructor(
    private readonly context: Context,
    private readonly span: Span,
    private readonly isLet: boolean,
    private readonly methods: Methods | undefined,
  ) {}

  build(columns: Columns | undefined, rows: readonly Row[], open: Open): Term {
    if (columns === undefined) return this.firstRow(rows[0], open);
    const fromHere = columns.variable && openFrom(open, columns.variable);
    if (fromHere === undefined) this.refuse(columns);
    this.grow(rows.length);
    const variable = fromHere.head;
    const { marked, name, span } = variable;
    const first = survey(rows, variable);
    let tree: Term;
    if (first === undefined && rows.length > 0) {
      // tree.alias
      const aliased: Row[] = [];
      for (let index = 0; index < rows.length; index++) aliased.push(advance(rows[index], variable, undefined));
      tree = this.build(columns.next, aliased, open);
    } else {
      if (variable.origin === "let") this.refuse(columns);
      const scrutinee = columns.written ?? { name, quantity: "affine", span };
      const closure = open === fromHere ? undefined : ({ kind: "later-split", span: scrutinee.span } as const);
      const binders = close(this.context, open, fromHere, closure);
      const matcher: Term = first
        ? this.split(first, scrutinee, columns, rows, fromHere)
        : { kind: "emptyMatcher", span: this.span, scrutinee }; // tree.empty
      tree = underLambdas(this.context, binders, matcher);
    }
    variable.marked = marked;
    variable.name = name;
    variable.span = span;
    return tree;
  }

  /** `tree.split`, of the variable that heads both `columns` and `open`. */
  private split(
    first: ConstructorPattern,
    scrutinee: Binder,
    columns: Columns,
    rows: readonly Row[],
    open: Open & {},
  ): Term {
    const { context, span } = this;
    const { declared } = first;
    const variable = open.head;
    this.grow(splitSize);
    if (++context.treeDepth > maxTreeDepth) fail({ code: "limit", span, limit: "case-tree" });

    const patterns = fieldsOf(first);
    const fields = new Array<Variable>(patterns.length);
    let fieldColumns = columns.next;
    for (let index = patterns.length - 1; index >= 0; index--) {
      fields[index] = freshField(declared.fields[index].binder.name, patterns[index], variable.marked);
      fieldColumns = { variable: fields[index], written: undefined, next: fieldColumns };
    }
    const yes: Row[] = [];
    const no: Row[] = [];
    for (let index = 0; index < rows.length; index++) {
      const row = rows[index];
      const pattern = headOf(row);
      if (pattern.kind === "variable") yes.push(advance(row, variable, wildcards(pattern.span, fields.length)));
      if (pattern.kind === "variable" || pattern.declared !== declared) no.push(row);
      else yes.push(advance(row, variable, pattern === first ? patterns : fieldsOf(pattern)));
    }

    variable.rebuilt = { name: declared.name, fields };
    variable.closure = { kind: "split", span: scrutinee.span };
    const arm = this.build(fieldColumns, yes, prepend(fields, open.tail));
    variable.rebuilt = undefined;
    const otherwise = this.build(columns, no, open);
    context.treeDepth--;
    return { kind: "matcher", span, name: declared.name, arm, otherwise, scrutinee, patternSpan: first.span };
  }

  /** `tree.first-row` */
  private firstRow({ origin, names }: Row, open: Open): Term {
    const { context } = this;
    const { isCopy } = context;
    const { listener } = context.globals;
    if (origin.isReached) {
      this.grow(origin.body.end - origin.body.start);
      context.isCopy = true;
      context.globals.listener = undefined;
    }
    origin.isReached = true;
    const mark = context.mark();
    if (names !== undefined) bindNames(context, names);
    const tree = translate(context, origin.body, origin.skipped, open, this.methods);
    context.leave(mark);
    context.isCopy = isCopy;
    context.globals.listener = listener;
    return tree;
  }

  private grow(size: number): void {
    this.context.treeSize += size;
    if (this.context.treeSize > maxTreeSize) fail({ code: "limit", span: this.span, limit: "case-tree" });
  }

  /** `tree.scrutinee`, `tree.order`, `tree.after-let` */
  private refuse({ variable, written }: Columns): never {
    const { name, span } = written ?? (variable as Variable);
    const what = variable?.origin ?? (name === "_" ? "term" : "global");
    if (what !== "parameter" && what !== "field") fail({ code: "match-on-computed", span, what, isLet: this.isLet });
    fail({ code: "match-out-of-order", span, name, cause: variable?.closure ?? { kind: "term", span: this.span } });
  }
}

/** Finds a column's first constructor, and gives `variable` the column's mark (`tree.mark`) and first name. */
function survey(rows: readonly Row[], variable: Variable): ConstructorPattern | undefined {
  let first: ConstructorPattern | undefined;
  for (let index = rows.length - 1; index >= 0; index--) {
    const pattern = headOf(rows[index]);
    if (pattern.kind === "constructor") first = pattern;
    else if (adopt(variable, pattern.binder).quantity === "reusable") variable.marked = true;
  }
  return first;
}

function freshField(declaredName: string, pattern: Pattern, isMarked: boolean): Variable {
  const field = new Variable("field", declaredName, pattern.span);
  const isPatternMarked = pattern.kind === "variable" && adopt(field, pattern.binder).quantity === "reusable";
  field.marked = isMarked || isPatternMarked;
  return field;
}

/** In the order of the text, since the last of a repeated name wins (`pat.binder`). */
function bindNames(context: Context, { binder, variable, earlier }: Names): void {
  if (earlier !== undefined) bindNames(context, earlier);
  context.alias(binder.name, adopt(variable, binder).span, variable);
}

/** Gives a field the user's name for it, which errors and emitted code then use. */
function adopt(variable: Variable, binder: Binder): Binder {
  if (variable.origin === "field" && binder.name !== "_") {
    variable.name = binder.name;
    variable.span = binder.span;
  }
  return binder;
}

function headOf(row: Row): Pattern {
  return (row.patterns as List<Pattern> & {}).head;
}

/** Consumes the first pattern of `row`, which stands against `variable`, and puts any `fields` in its place. */
function advance(row: Row, variable: Variable, fields: readonly Pattern[] | undefined): Row {
  const { head, tail } = row.patterns as List<Pattern> & {};
  const isName = head.kind === "variable" && head.binder.name !== "_";
  const names = isName ? { binder: head.binder, variable, earlier: row.names } : row.names;
  return { origin: row.origin, patterns: fields === undefined ? tail : prepend(fields, tail), names };
}

function wildcards(span: Span, count: number): Pattern[] {
  return new Array<Pattern>(count).fill({ kind: "variable", span, binder: nameless(span) });
}
