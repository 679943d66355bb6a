// Lists in brackets. One stays on its line if it fits, else takes one indented line, else a line for each item.

import type { Body, Range } from "../syntax/tree.js";
import type { Comments } from "./comments.js";
import { builders, type Doc, willBreak } from "./doc.js";
import { endsInLess } from "./edges.js";

const { breakParent, conditionalGroup, fill, group, ifBreak, indent, join, line, softline } = builders;

/** Brackets nested deeper than this are not indented further, so the text grows only in step with the source. */
const deepestIndent = 40;

/** A lambda in two parts, so that it can start on the line of the call that it ends. */
export type Hugged = Readonly<{ head: Doc; body: Doc; whole: Doc }>;

export type Brackets<Item> = Readonly<{
  open: Doc;
  close: string;
  /** The offset of the closing bracket. */
  closeAt: number;
  items: readonly Item[];
  print: (item: Item, index: number) => Doc;
  /** Prints the last item in place of `print`, if it is a lambda. */
  hug?: (item: Item) => Hugged | undefined;
  /** `gram.commas`: a tuple takes no trailing comma, and a `>` on its own line needs one (`op.type-args`). */
  trailingComma?: "never" | "required";
  /** The term that an item ends in. */
  endOf: (item: Item) => Body | undefined;
  /** Whether to put as many items on each line as fit. */
  packed?: boolean;
}>;

export class BracketPrinter {
  private depth = 0;

  constructor(private readonly comments: Comments) {}

  list<Item extends Range>(list: Brackets<Item>): Doc {
    const { open, close, closeAt, items, trailingComma } = list;
    if (items.length === 0) return [open, close];
    const gaps: Doc[] = [];
    let lambda: Hugged | undefined;
    this.depth++;
    const printed = items.map((item, index) => {
      gaps.push(this.comments.gap(item.start, index === 0 ? softline : line));
      if (index === items.length - 1) lambda = list.hug?.(item);
      return lambda?.whole ?? list.print(item, index);
    });
    this.depth--;
    const takesComma = items.map((item) => {
      const end = list.endOf(item);
      return end === undefined || !endsInLess(end);
    });
    const isPacked = list.packed === true && !gaps.slice(1).some(willBreak);
    const parts = printed.flatMap((item, index) => {
      return index === items.length - 1 ? [item] : [[item, takesComma[index] ? "," : breakParent], gaps[index + 1]];
    });
    const hasLastComma = trailingComma === undefined && items.length > 1 && takesComma.at(-1);
    const inner = [
      isPacked ? fill(parts) : group([parts, hasLastComma ? ifBreak(",") : ""]),
      trailingComma === "required" ? ifBreak(",") : "",
    ];
    const closing = this.comments.closing(closeAt);
    const spread = this.around(open, [gaps[0], inner, closing], close);
    const others = printed.slice(0, -1);
    if (lambda === undefined || closing !== "" || willBreak(gaps[0]) || parts.slice(0, -1).some(willBreak))
      return spread;
    const body = group([this.indented(lambda.body), trailingComma === "required" ? "," : "", softline], {
      shouldBreak: true,
    });
    const hugging = [open, join(", ", [...others, lambda.head]), body, close];
    if (willBreak(lambda.body)) return [breakParent, conditionalGroup([hugging, spread])];
    return conditionalGroup([[open, join(", ", printed), close], hugging, spread]);
  }

  /** Brackets round one thing that starts at `start`, and may break at its own lines. */
  single(open: Doc, close: string, start: number, closeAt: number, print: () => Doc): Doc {
    const gap = this.comments.gap(start, softline);
    this.depth++;
    const inner = group(print());
    this.depth--;
    return this.around(open, [gap, inner, this.comments.closing(closeAt)], close);
  }

  private around(open: Doc, inner: Doc, close: string): Doc {
    return group([open, this.indented(inner), softline, close]);
  }

  private indented(doc: Doc): Doc {
    return this.depth < deepestIndent ? indent(doc) : doc;
  }
}
