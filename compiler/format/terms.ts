// The layout of terms. Every token is kept as written, but for the optional commas and semicolons.

import type { Source } from "../source/source.js";
import type * as Surface from "../syntax/tree.js";
import { isTerm } from "../syntax/tree.js";
import { BracketPrinter, type Brackets, type Hugged } from "./brackets.js";
import type { Comments } from "./comments.js";
import { builders, type Doc } from "./doc.js";
import { continuesLine, endsInDo, endsInWrite, startsWithPlus } from "./edges.js";

const { breakParent, fill, group, ifBreak, indent, line } = builders;

const beforeCloser = /(?:[\s,]|#[^\n]*)*/y;
const numeralKinds = new Set(["u32", "nat", "f32", "char"]);

/** Parts are printed in the order of the text, since printing one takes the comments before it. */
export abstract class TermPrinter {
  protected readonly brackets: BracketPrinter;
  /** Where the latest literal with a line break in it starts. */
  protected lastBrokenLiteral = -1;

  constructor(
    protected readonly source: Source,
    protected readonly comments: Comments,
  ) {
    this.brackets = new BracketPrinter(comments);
  }

  protected abstract body(node: Surface.Body): Doc;
  protected abstract rewrite(node: Surface.Rewrite): Doc;
  protected abstract doBlock(node: Surface.Do): Doc;

  protected term(node: Surface.Term): Doc {
    switch (node.kind) {
      case "name":
      case "u32":
      case "nat":
      case "f32":
      case "grade":
      case "Type":
      case "Data":
      case "Quant":
        return this.source.text.slice(node.start, node.end);
      case "char":
      case "string": {
        const text = this.source.text.slice(node.start, node.end);
        if (text.includes("\n")) this.lastBrokenLiteral = node.start;
        return text;
      }
      case "refl":
        return "{==}";
      case "hole":
        return `?${node.name}`;
      case "constructor":
        return this.construction(node);
      case "call":
        return this.call(node);
      case "typeApplication": {
        // A `<` that is glued binds tighter, which matters unless the head is an atom (`op.less`).
        const isGlued = node.head.kind === "name" || this.source.text[node.head.end] === "<";
        return [this.term(node.head), this.typeArguments(isGlued ? "<" : " <", node.args, node.end - 1)];
      }
      case "index": {
        const { index, value } = node;
        const read = [this.term(node.array), "[", this.term(index), "]"];
        return value === undefined ? read : [read, " <-", this.after(value)];
      }
      case "list": {
        const packed = node.items.every(({ kind }) => numeralKinds.has(kind));
        return this.terms("[", "]", node.items, node.end - 1, { packed, hug: undefined });
      }
      case "array":
        return this.enclosed("[", "]", node, node.value, () => [
          this.ascription(node.type),
          node.measure,
          this.term(node.size),
        ]);
      case "group":
        return this.group(node);
      case "annotation":
        return this.enclosed("{", "}", node, node.term, () => this.ascription(node.type));
      case "equation":
        return this.enclosed("{", "}", node, node.left, () => [
          this.comments.gap(node.right.start, line),
          node.negated ? "!= " : "== ",
          this.term(node.right),
          this.ascription(node.type),
        ]);
      case "matcher":
        return this.matcher(node);
      case "Kind":
        return ["Kind(", this.term(node.grade), ")"];
      case "successor":
        return [this.source.text.slice(node.start, node.signEnd), this.term(node.term)];
      case "plus":
        return [startsWithPlus(node.term) ? "+ " : "+", this.term(node.term)];
      case "forall":
      case "exists":
        return this.arrows(node);
      case "operation":
        return node.operator.spelling === "->" ? this.arrows(node) : this.operation(node);
      case "lambda":
        return this.lambda(node).whole;
      case "rewrite":
        return this.rewrite(node);
      case "do":
        return this.doBlock(node);
    }
  }

  /** A body after a `:`, `=` or `=>`: on the same line if it fits there, or else indented on the next. */
  protected after(node: Surface.Body): Doc {
    return group(indent([this.comments.gap(node.start, line), this.body(node)]));
  }

  /** The offset of the bracket that closes a list whose last item is `last`. Only a comma or comments lie between. */
  protected closerAfter(last: Surface.Range): number {
    beforeCloser.lastIndex = last.end;
    beforeCloser.test(this.source.text);
    return beforeCloser.lastIndex;
  }

  /** `node`, kept clear of the indented line that follows it. */
  protected beforeIndent(node: Surface.Term): Doc {
    return endsInDo(node) || endsInWrite(node) ? indent(this.term(node)) : this.term(node);
  }

  protected typeArguments(open: string, args: readonly Surface.Term[], closeAt: number): Doc {
    return this.terms(open, ">", args, closeAt, { trailingComma: "required" });
  }

  private terms(
    open: Doc,
    close: string,
    items: readonly Surface.Term[],
    closeAt: number,
    options?: Partial<Brackets<Surface.Term>>,
  ): Doc {
    const print = (item: Surface.Term): Doc => this.term(item);
    return this.brackets.list({ open, close, closeAt, items, print, endOf: itself, hug: this.hug, ...options });
  }

  private readonly hug = (item: Surface.Body): Hugged | undefined =>
    item.kind === "lambda" ? this.lambda(item) : undefined;

  private call({ callee, args, tildes, offloaded, end }: Surface.Call): Doc {
    const print = (item: Surface.Term, index: number): Doc => [index < tildes ? "~" : "", this.term(item)];
    const hug = tildes === args.length ? undefined : this.hug;
    return [this.term(callee), this.terms(offloaded ? "!(" : "(", ")", args, end - 1, { print, hug })];
  }

  /** A constructor round one other shares its lines, as in `Some{Pair{`. */
  private construction({ name, args, end }: Surface.Constructor): Doc {
    const [only] = args;
    const isWrapper = args.length === 1 && (only.kind === "constructor" || only.kind === "list");
    if (isWrapper && !this.comments.anyBefore(only.start)) return [name.text, "{", this.term(only), "}"];
    return [name.text, this.terms("{", "}", args, end - 1)];
  }

  private group(node: Surface.Group): Doc {
    const { leading, last, type } = node;
    const print = (item: Surface.Body): Doc => {
      if (item !== last || type === undefined) return this.body(item);
      return group([item.kind === "operation" ? this.spacedComparison(item) : this.body(item), this.ascription(type)]);
    };
    const hug = type === undefined ? this.hug : undefined;
    const items = [...leading, last];
    return this.brackets.list({
      open: "(",
      close: ")",
      closeAt: node.end - 1,
      items,
      print,
      endOf: itself,
      hug,
      trailingComma: "never",
    });
  }

  /** A comparison that fills its parentheses reads the same with spaces. */
  private spacedComparison(node: Surface.Operation): Doc {
    return this.isGluedLess(node) ? this.operands(node.left, [node]) : this.term(node);
  }

  private enclosed(open: string, close: string, node: Surface.Range, first: Surface.Term, rest: () => Doc): Doc {
    return this.brackets.single(open, close, first.start, node.end - 1, () => [this.term(first), rest()]);
  }

  protected ascription(type: Surface.Term): Doc {
    return [this.comments.gap(type.start, line), ": ", this.term(type)];
  }

  private matcher({ arms, otherwise, end }: Surface.Matcher): Doc {
    const items = otherwise === undefined ? arms : [...arms, otherwise];
    if (items.length === 0) return "\\{}";
    const print = (item: Surface.Arm | Surface.Term, index: number): Doc => {
      const separator = continuesLine(item.kind === "arm" ? item.label : item) ? ";" : ifBreak("", ";");
      const before = index === 0 ? "" : [separator, this.comments.gap(item.start, line)];
      if (item.kind !== "arm") return [before, this.term(item)];
      return [before, this.term(item.label), ":", this.after(item.value), endsInWrite(item.value) ? breakParent : ""];
    };
    return this.brackets.single("\\{", "}", items[0].start, end - 1, () => items.map(print));
  }

  /** `A -> @x: B -> C`, which breaks after every arrow or none. */
  private arrows(first: Surface.Term): Doc {
    const parts: Doc[] = [];
    let node = first;
    for (;;) {
      if (node.kind === "forall" || node.kind === "exists") {
        parts.push(node.kind === "forall" ? "@" : "&", node.sign, node.name.text, ": ", this.term(node.domain));
        node = node.body;
      } else if (node.kind === "operation" && node.operator.spelling === "->") {
        parts.push(this.term(node.left));
        node = node.right;
      } else {
        const last = this.term(node);
        return group([parts.shift() as Doc, indent([parts, last])]);
      }
      parts.push(" ->", this.comments.gap(node.start, line));
    }
  }

  /** A chain of operators of one level, which breaks before every operator or none. */
  private operation(node: Surface.Operation): Doc {
    if (this.isGluedLess(node)) return [this.term(node.left), "<", this.term(node.right)];
    const { level, groups } = node.operator;
    const isLink = (term: Surface.Term): term is Surface.Operation =>
      term.kind === "operation" && term.operator.level === level && !this.isGluedLess(term);
    const links: Link[] = [];
    let rest: Surface.Term = node;
    if (groups === "left") {
      for (; isLink(rest); rest = rest.left) links.push(rest);
      return this.operands(rest, links.reverse());
    }
    for (; isLink(rest); rest = rest.right) {
      links.push({ operator: rest.operator, right: isLink(rest.right) ? rest.right.left : rest.right });
    }
    return this.operands(node.left, links);
  }

  private operands(first: Surface.Term, links: readonly Link[]): Doc {
    const head = this.term(first);
    const rest = links.map(({ operator, right }) => {
      return [this.comments.gap(right.start, line), operator.spelling, " ", this.term(right)];
    });
    return group([head, indent(rest)]);
  }

  private isGluedLess({ operator, left, at }: Surface.Operation): boolean {
    return operator.spelling === "<" && at === left.end;
  }

  private lambda(node: Surface.Lambda): Hugged {
    const binders: Doc[] = [];
    let inner: Surface.Body = node;
    for (; inner.kind === "lambda"; inner = inner.body) binders.push(line, [this.term(inner.binder), " =>"]);
    const head = binders.length === 2 ? binders[1] : indent(fill(binders.slice(1)));
    const isBlock = !isTerm(inner) || inner.kind === "rewrite" || inner.kind === "do";
    const body = [this.comments.gap(inner.start, line), isBlock ? breakParent : "", this.body(inner)];
    return { head, body, whole: [head, group(indent(body))] };
  }
}

type Link = Pick<Surface.Operation, "operator" | "right">;

function itself(item: Surface.Body): Surface.Body {
  return item;
}
