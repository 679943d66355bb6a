// The layout of bodies and `do` blocks. Each statement has a line of its own, and all that belongs to it is indented
// further, which gives every column that the grammar reads.

import type * as Surface from "../syntax/tree.js";
import { owningColumn } from "./columns.js";
import { builders, type Doc } from "./doc.js";
import { continuesLine, endsIn, endsInBody, endsInLess, startsWithBracket } from "./edges.js";
import { TermPrinter } from "./terms.js";

const { breakParent, group, hardline, indent, join, line } = builders;

/** Values that start on the line of their `=`, and break inside themselves. */
const selfBreaking = new Set([
  "call",
  "constructor",
  "list",
  "group",
  "matcher",
  "annotation",
  "equation",
  "typeApplication",
  "lambda",
  "string",
  "do",
]);

export class StatementPrinter extends TermPrinter {
  protected body(node: Surface.Body): Doc {
    if (node.kind === "match") return this.match(node);
    if (node.kind === "index") return this.inOwnColumn(node, this.term(node));
    if (node.kind !== "block") return this.term(node);
    const { statements, result } = node;
    const lines = statements.map((statement, index) => {
      const next = statements[index + 1] ?? result;
      return [statement.kind === "let" ? this.let(statement) : this.term(statement.value), this.endBefore(next, next)];
    });
    return [lines, this.body(result)];
  }

  /** `doc`, the layout of a result that the next token must not line up with. */
  private inOwnColumn(node: Surface.Range, doc: Doc): Doc {
    return this.lastBrokenLiteral >= node.start ? owningColumn(doc) : doc;
  }

  /** The lines of `items`, one level in. */
  protected indentedLines<Item extends Surface.Range>(items: readonly Item[], print: (item: Item) => Doc): Doc {
    return indent(
      items.map((item, index) => [
        this.comments.gap(item.start, hardline, index === 0 ? "never" : "kept"),
        print(item),
      ]),
    );
  }

  /** The end of a statement, before one that starts at `next` with `first`. */
  private endBefore(next: Surface.Range, first: Surface.Body | Surface.Statement | undefined): Doc {
    return [first !== undefined && continuesLine(first) ? ";" : "", this.comments.gap(next.start, hardline, "kept")];
  }

  private let({ erased, lefts, type, values }: Surface.Let): Doc {
    const left = [
      erased ? "-" : "",
      join(
        " ",
        lefts.map((term) => this.term(term)),
      ),
      type ? [" : ", this.term(type)] : "",
    ];
    if (values.length === 1) return [left, " =", this.value(values[0])];
    // let.parallel: the values take no commas, so one that would join its neighbour needs a line of its own.
    const needsLines = values.slice(1).some((value, index) => wouldJoin(values[index], value));
    if (needsLines) return [left, " =", this.indentedLines(values, (value) => this.term(value))];
    return [left, " =", group(indent(values.map((value) => [this.comments.gap(value.start, line), this.term(value)])))];
  }

  private value(node: Surface.Term): Doc {
    return selfBreaking.has(node.kind) && !this.comments.anyBefore(node.start)
      ? [" ", this.term(node)]
      : this.after(node);
  }

  private match({ scrutinees, cases }: Surface.Match): Doc {
    const head = ["match ", this.row(scrutinees, needsCommas(scrutinees)), ":"];
    const commas = cases.some(({ patterns }) => needsCommas(patterns));
    return [
      head,
      breakParent,
      this.indentedLines(cases, ({ patterns, body }) => ["case ", this.row(patterns, commas), ":", this.after(body)]),
    ];
  }

  private row(terms: readonly Surface.Term[], commas: boolean): Doc {
    const separator = (before: Surface.Term, term: Surface.Term): Doc => {
      if (!endsInLess(before)) return commas ? ", " : " ";
      return wouldJoin(before, term) ? hardline : " ";
    };
    return indent(terms.map((term, index) => [index === 0 ? "" : separator(terms[index - 1], term), this.term(term)]));
  }

  protected rewrite(first: Surface.Rewrite): Doc {
    const lines: Doc[] = [];
    let node: Surface.Body = first;
    for (; node.kind === "rewrite"; node = node.body) {
      const head = ["%", node.binder ? [this.term(node.binder), "@"] : "", this.beforeIndent(node.evidence)];
      lines.push(head, group(indent(this.ascription(node.motive))), this.endBefore(node.body, node.body));
    }
    return [lines, this.body(node)];
  }

  protected doBlock({ monad, args, statements, result }: Surface.Do): Doc {
    const items = [...statements, result];
    const head = ["do ", monad.text, this.typeArguments("<", args, this.closerAfter(args.at(-1) ?? monad)), ":"];
    const lines = items.map((item, index) => {
      return [
        index === 0 ? this.comments.gap(item.start, hardline) : this.endBefore(item, firstTerm(item)),
        this.doStatement(item),
      ];
    });
    return [head, indent(lines)];
  }

  private doStatement(node: Surface.DoStatement | Surface.DoResult): Doc {
    switch (node.kind) {
      case "bind":
      case "define":
        return [
          this.term(node.binder),
          " : ",
          this.term(node.type),
          node.kind === "bind" ? arrowAfter(node.type) : " =",
          this.value(node.value),
        ];
      case "action":
        return node.type
          ? [this.term(node.type), arrowAfter(node.type), this.value(node.value)]
          : this.step(node.value);
      case "return":
        return ["return", this.value(node.value)];
      case "last":
        return this.inOwnColumn(node, this.step(node.value));
    }
  }

  /** The later lines of a rewrite must stay out of the block's column (`do.step`). */
  private step(node: Surface.Term): Doc {
    return endsIn(node, ({ kind }) => kind === "rewrite") ? indent(this.term(node)) : this.term(node);
  }
}

/** On the line of an index, `<-` would make it a write (`sugar.write`). */
function arrowAfter(type: Surface.Term): Doc {
  return endsIn(type, (part) => part.kind === "index" && !part.value) ? indent([hardline, "<-"]) : " <-";
}

/** Whether `term` would be read as a part of `before`, with only a space between them. */
function wouldJoin(before: Surface.Term, term: Surface.Term): boolean {
  return startsWithBracket(term) || endsInBody(before);
}

function firstTerm(node: Surface.DoStatement | Surface.DoResult): Surface.Term | undefined {
  if (node.kind === "return") return undefined;
  if (node.kind === "action") return node.type ?? node.value;
  return "binder" in node ? node.binder : node.value;
}

/** Terms side by side are parted by spaces, unless one has spaces of its own or would join the one before it. */
function needsCommas(terms: readonly Surface.Term[]): boolean {
  return terms.some((term, index) => {
    const isLoose = term.kind === "operation" || endsInBody(term);
    return isLoose || (index > 0 && (startsWithBracket(term) || continuesLine(term)));
  });
}
