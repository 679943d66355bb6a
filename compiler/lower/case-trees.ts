// A match to nested matchers (`tree.*`). A case's body is lowered once for each path that reaches it, with its
// pattern's names standing for the variables of that path, so nothing is ever substituted.

import type { Binder, Term } from "../core/terms.js";
import type { Span } from "../source/source.js";
import type * as Surface from "../syntax/tree.js";
import { type Rest, resolveUnreached, translate } from "./bodies.js";
import { type Context, nameless, Variable } from "./context.js";
import { close, type List, type Open, openFrom, prepend, underLambdas } from "./open.js";
import type { Methods } from "./operators.js";
import type { ConstructorPattern, Pattern } from "./patterns.js";
import { fail, maxTreeDepth, maxTreeSize } from "./problems.js";
import { peel } from "./shapes.js";
import { lowerTerm } from "./terms.js";

type Case = Readonly<{ patterns: readonly Pattern[]; rest: Rest }>;

/** A `match`, or the pattern let that stands for one. */
export type Match = Readonly<{
  node: Surface.Match | Surface.Statement;
  scrutinees: readonly Surface.Term[];
  cases: readonly Case[];
  methods: Methods | undefined;
}>;

/** `variable` is absent if the scrutinee is not a local. */
type Column = Readonly<{ variable: Variable | undefined; written: Binder; isName: boolean }>;
/** `names` holds the variables of the patterns already consumed, the last first. */
type Row = Readonly<{ origin: Case; patterns: List<Pattern>; names: List<{ binder: Binder; variable: Variable }> }>;

export function lowerMatch(context: Context, match: Match, open: Open): Term {
  const builder = new TreeBuilder(context, match);
  const columns = match.scrutinees.map((scrutinee) => columnOf(context, scrutinee));
  const rows = match.cases.map((origin) => ({
    origin,
    patterns: prepend(origin.patterns, undefined),
    names: undefined,
  }));
  const tree = builder.build(prepend(columns, undefined), rows, open);
  if (context.isCopy || builder.reached.size === match.cases.length) return tree;
  for (const unreached of match.cases.filter((origin) => !builder.reached.has(origin))) {
    context.dropping(() => resolveUnreached(context, unreached.patterns, unreached.rest));
  }
  return tree;
}

function columnOf(context: Context, scrutinee: Surface.Term): Column {
  const node = peel(context, scrutinee);
  const span = context.span(node);
  const variable = node.kind === "name" ? context.lookup(node.text, span) : undefined;
  if (variable === undefined) context.dropping(() => lowerTerm(context, node));
  const isName = node.kind === "name";
  return { variable, written: isName ? context.binder(node, "affine") : nameless(span), isName };
}

class TreeBuilder {
  readonly reached = new Set<Case>();
  private readonly span: Span;

  constructor(
    private readonly context: Context,
    private readonly match: Match,
  ) {
    this.span = context.span(match.node);
  }

  build(columns: List<Column>, rows: readonly Row[], open: Open): Term {
    if (columns === undefined) return this.firstRow(rows[0], open);
    const column = columns.head;
    const fromHere = column.variable && openFrom(open, column.variable);
    if (fromHere === undefined) this.refuse(column);
    const variable = fromHere.head;
    this.grow(rows.length / 16);
    const { marked, name, span } = variable;
    let first: ConstructorPattern | undefined;
    let isNamed = variable.origin !== "field";
    for (const row of rows) {
      const pattern = headOf(row);
      if (pattern.kind === "constructor") {
        first ??= pattern;
        continue;
      }
      variable.marked ||= pattern.binder.quantity === "reusable"; // tree.mark
      if (!isNamed) isNamed = adopt(variable, pattern.binder);
    }
    let tree: Term;
    if (first === undefined && rows.length > 0) {
      // tree.alias
      const aliased = rows.map((row) => advance(row, variable, []));
      tree = this.build(columns.tail, aliased, open);
    } else {
      if (variable.origin === "let") this.refuse(column);
      const closure = open === fromHere ? undefined : ({ kind: "later-split", span: column.written.span } as const);
      const binders = close(this.context, open, fromHere, closure);
      const split = first && this.split(first, columns, rows, fromHere);
      const empty = split ?? { kind: "emptyMatcher", span: this.span, scrutinee: column.written }; // tree.empty
      tree = underLambdas(this.context, binders, empty);
    }
    variable.marked = marked;
    variable.name = name;
    variable.span = span;
    return tree;
  }

  /** `tree.split`, of the variable that heads both `columns` and `open`. */
  private split(first: ConstructorPattern, columns: List<Column> & {}, rows: readonly Row[], open: Open & {}): Term {
    const { context, span } = this;
    const { declared } = first;
    const variable = open.head;
    this.grow(1);
    if (++context.treeDepth > maxTreeDepth) fail({ code: "limit", span, limit: "case-tree" });

    const patterns = first.fields();
    const fields = patterns.map((pattern, index) => {
      const field = new Variable("field", declared.fields[index].binder.name, pattern.span);
      if (pattern.kind === "variable") adopt(field, pattern.binder);
      field.marked = variable.marked || (pattern.kind === "variable" && pattern.binder.quantity === "reusable");
      return field;
    });
    const fieldColumns = fields.map((field): Column => {
      return { variable: field, written: { name: field.name, quantity: "affine", span: field.span }, isName: true };
    });
    const yes: Row[] = [];
    const no: Row[] = [];
    for (const row of rows) {
      const pattern = headOf(row);
      if (pattern.kind === "variable") yes.push(advance(row, variable, wildcards(pattern.span, fields.length)));
      if (pattern.kind === "variable" || pattern.declared !== declared) no.push(row);
      else yes.push(advance(row, variable, pattern === first ? patterns : pattern.fields()));
    }

    variable.rebuilt = { name: declared.name, fields };
    variable.closure = { kind: "split", span: columns.head.written.span };
    const arm = this.build(prepend(fieldColumns, columns.tail), yes, prepend(fields, open.tail));
    variable.rebuilt = undefined;
    const otherwise = this.build(columns, no, open);
    context.treeDepth--;
    const scrutinee = columns.head.written;
    return { kind: "matcher", span, name: declared.name, arm, otherwise, scrutinee, patternSpan: first.span };
  }

  /** `tree.first-row` */
  private firstRow({ origin, names }: Row, open: Open): Term {
    const { context } = this;
    const { isCopy } = context;
    const { listener } = context.globals;
    if (this.reached.has(origin)) {
      this.grow((origin.rest.body.end - origin.rest.body.start) / 16);
      context.isCopy = true;
      context.globals.listener = undefined;
    }
    this.reached.add(origin);
    const mark = context.mark();
    const inOrder = [];
    for (let at = names; at !== undefined; at = at.tail) inOrder.push(at.head);
    for (const { binder, variable } of inOrder.reverse()) {
      if (variable.origin === "field") adopt(variable, binder);
      context.alias(binder.name, binder.span, variable);
    }
    const tree = translate(context, origin.rest, open, this.match.methods);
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
  private refuse({ variable, written: { name, span }, isName }: Column): never {
    const isLet = this.match.node.kind !== "match";
    if (variable === undefined) fail({ code: "match-on-computed", span, what: isName ? "global" : "term", isLet });
    const { origin, closure } = variable;
    if (origin === "let" || origin === "lambda") fail({ code: "match-on-computed", span, what: origin, isLet });
    fail({ code: "match-out-of-order", span, name, cause: closure ?? { kind: "term", span: this.span } });
  }
}

function headOf(row: Row): Pattern {
  return (row.patterns as List<Pattern> & {}).head;
}

/** Consumes the first pattern of `row`, which stands against `variable`, and puts `fields` in its place. */
function advance(row: Row, variable: Variable, fields: readonly Pattern[]): Row {
  const { head, tail } = row.patterns as List<Pattern> & {};
  const isName = head.kind === "variable" && head.binder.name !== "_";
  const names = isName ? { head: { binder: head.binder, variable }, tail: row.names } : row.names;
  return { origin: row.origin, patterns: prepend(fields, tail), names };
}

function wildcards(span: Span, count: number): Pattern[] {
  return new Array<Pattern>(count).fill({ kind: "variable", span, binder: nameless(span) });
}

/** Gives a field the user's name for it, which errors and emitted code then use. */
function adopt(field: Variable, { name, span }: Binder): boolean {
  if (name === "_") return false;
  field.name = name;
  field.span = span;
  return true;
}
