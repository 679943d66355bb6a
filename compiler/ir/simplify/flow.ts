// The simplifier's output while it is being written: blocks that stay open until the whole function is done.
//
// Paths that meet are *merged*, but the merge is not final until code is written after it. If the first thing that
// follows is a test whose outcome each path knows, the merge is *routed*: dropped, with each path going straight to
// its branch. That is case-of-case, with no code copied. A merge gains a parameter only when a value is asked for.

import type { Span } from "../../source/source.js";
import type { Expression, Label, Variable } from "../expressions.js";
import { Facts } from "./facts.js";
import type { Atom, Phi, Value } from "./values.js";

/** The body of a loop or a lambda. It may run many times, so a value from outside it is made in `entry`. */
export type Region = Readonly<{ entry: Block; born: number }>;

/** A point in a block at which join points can be declared later, for the rest of the block. */
export type Anchor = Readonly<{
  kind: "anchor";
  span: Span;
  born: number;
  block: Block;
  facts: Block["facts"];
  /** Each may jump to those after it. */
  merges: Merge[];
}>;

type Statement = Anchor | Readonly<{ kind: "let"; span: Span; variable: Variable; value: Expression }>;

/** The paths that have jumped to one place so far. */
export type Target = Readonly<{ anchor: Anchor; name: string; arrivals: Arrival[] }>;
export type Arrival = Readonly<{ block: Block; values: readonly Value[] }>;

export class Block {
  readonly statements: Statement[] = [];
  /** It holds code or facts that routing would lose. */
  isFinal = false;
  /** Gives the block's last expression, once everything is known. */
  end: (() => Expression) | undefined;
  /** The merge that it follows. */
  merge: Merge | undefined;

  /**
   * The facts hold: for a virtual value, the atom that it was made as; for an atom, the cell or literal that it is;
   * for a phi, its value on this path; for an anchor, the merge that this path passed; for a text, a shared result.
   */
  constructor(
    public facts: Facts<Value | Anchor | string, Value | Merge>,
    readonly region: Region | undefined,
    /** No path reaches it. */
    readonly isDead = false,
  ) {}

  write(): Expression {
    let body = (this.end as () => Expression)();
    for (let index = this.statements.length - 1; index >= 0; index--) {
      const statement = this.statements[index];
      if (statement.kind === "let") body = { ...statement, body };
      else {
        for (const { label, block, isRouted } of statement.merges) {
          if (!isRouted) body = { kind: "join", span: statement.span, label, body, handler: block.write() };
        }
      }
    }
    return body;
  }
}

export class Merge {
  readonly kind = "merge";
  readonly block: Block;
  readonly label: Label & { parameters: Variable[] };
  /** What each of `sites` passes. */
  readonly args: Expression[][];
  /** What each phi is after the merge. One that is its own value has not been needed yet. */
  readonly values = new Map<Phi, Value>();
  isRouted = false;

  constructor(
    readonly anchor: Anchor,
    readonly sites: readonly Block[],
    readonly born: number,
    name: string,
  ) {
    this.label = { name, parameters: [] };
    this.block = new Block(anchor.facts.with(anchor, this), anchor.block.region);
    this.block.merge = this;
    this.args = sites.map(() => []);
    for (const [index, site] of sites.entries()) {
      site.end = () => ({ kind: "jump", span: anchor.span, label: this.label, args: this.args[index] });
    }
    anchor.merges.push(this);
  }
}

export class Flow {
  /** Where code is being written. */
  block = new Block(new Facts(), undefined);
  private clock = 0;

  now(): number {
    return this.clock++;
  }

  atom(expression: Expression): Atom {
    return { kind: "atom", expression, born: expression.kind === "variable" ? this.now() : -1 };
  }

  learn(key: Value | string, value: Value): void {
    this.block.facts = this.block.facts.with(key, value);
    this.block.isFinal = true;
  }

  recall(key: Value | string): Value | undefined {
    return this.block.facts.get(key) as Value | undefined;
  }

  mergeOf(phi: Phi): Merge {
    return this.block.facts.get(phi.anchor) as Merge;
  }

  within<Result>(block: Block, work: () => Result): Result {
    const outer = this.block;
    this.block = block;
    const result = work();
    this.block = outer;
    return result;
  }

  /** A block that follows the current one, on some or all of its paths. */
  fork(region = this.block.region): Block {
    return new Block(this.block.facts, region, this.block.isDead);
  }

  enterRegion(): Block {
    return this.fork({ entry: this.block, born: this.now() });
  }

  /** Where to make a value: here, or before the loops and lambdas that are younger than it. */
  homeOf({ born }: Value): Block {
    let { block } = this;
    while (block.region !== undefined && block.region.born > born) block = block.region.entry;
    return block;
  }

  emit(variable: Variable, value: Expression, span: Span): Atom {
    this.block.statements.push({ kind: "let", span, variable, value });
    this.block.isFinal = true;
    return this.atom(variable);
  }

  openTarget(name: string, span: Span): Target {
    const { block } = this;
    const anchor: Anchor = { kind: "anchor", span, born: this.now(), block, facts: block.facts, merges: [] };
    block.statements.push(anchor);
    return { anchor, name, arrivals: [] };
  }

  arrive(target: Target, values: readonly Value[]): void {
    if (!this.block.isDead) target.arrivals.push({ block: this.block, values });
  }

  /** An anchor that was set just after a merge gives way to that merge's own, if the merge has been routed. */
  anchorOf({ anchor }: Target): Anchor {
    const { merge } = anchor.block;
    return merge?.isRouted ? merge.anchor : anchor;
  }

  /** Goes on where the paths that end in `sites` meet. A lone path just goes on, unless it must leave a loop. */
  gather(anchor: Anchor, sites: readonly Block[], name: string): Merge | undefined {
    const { region } = anchor.block;
    if (sites.length === 0) this.block = new Block(anchor.facts, region, true);
    else if (sites.length === 1 && sites[0].region === region) this.block = sites[0];
    else {
      const merge = new Merge(anchor, sites, this.now(), name);
      this.block = merge.block;
      return merge;
    }
    return undefined;
  }

  /** The merge that the current block follows, if nothing has made it final. */
  get looseMerge(): Merge | undefined {
    const { merge, isFinal } = this.block;
    return merge?.label.parameters.length === 0 && !isFinal ? merge : undefined;
  }
}
