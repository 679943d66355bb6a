// The state of lowering one file: the locals in scope, and what is noted on the way.

import type { Name } from "../core/names.js";
import type { Binder, Quantity, Term } from "../core/terms.js";
import type { Source, Span } from "../source/source.js";
import type * as Surface from "../syntax/tree.js";
import type { Globals } from "./globals.js";
import type { Closure } from "./problems.js";

/** What a local name stands for. Several names may stand for one variable (`tree.alias`). */
export class Variable {
  /** Its de Bruijn level, once its binder has been emitted. */
  level = -1;
  /** `tree.mark` */
  marked = false;
  /** What it is known to be in the arm being lowered (`tree.rebuild`). */
  rebuilt: Rebuilt | undefined = undefined;
  closure: Closure | undefined = undefined;

  constructor(
    /** Only a parameter or a field can be split. */
    readonly origin: "parameter" | "field" | "let" | "lambda",
    public name: string,
    public span: Span,
  ) {}
}

type Rebuilt = Readonly<{ name: Name; fields: readonly Variable[] }>;
type Local = Readonly<{ name: string; span: Span; variable: Variable; hidden: Local | undefined }>;

/** A point that `leave` returns to. */
export type Mark = Readonly<{ locals: number; depth: number }>;

const outermost: Mark = { locals: 0, depth: 0 };

export class Context {
  /** The number of binders that have been emitted round the term being lowered. */
  depth = 0;
  /** Whether the text is only resolved, and its terms thrown away (`tree.unreachable`, `op.not-annotation`). */
  isDropped = false;
  /** Whether the text has been lowered before, on another path through a case tree. */
  isCopy = false;
  treeSize = 0;
  treeDepth = 0;
  readonly todos: Span[] = [];
  private readonly visible = new Map<string, Local | undefined>();
  private readonly locals: Local[] = [];

  constructor(
    readonly source: Source,
    readonly globals: Globals,
  ) {}

  span({ start, end }: Surface.Range): Span {
    return { source: this.source, start, end };
  }

  /** Forgets whatever the last declaration left behind, had it failed. */
  reset(): void {
    this.leave(outermost);
    this.isDropped = false;
    this.isCopy = false;
    this.treeSize = 0;
    this.treeDepth = 0;
    this.globals.listener = this.globals.scope.listener;
  }

  mark(): Mark {
    return { locals: this.locals.length, depth: this.depth };
  }

  leave({ locals, depth }: Mark): void {
    while (this.locals.length > locals) {
      const { name, hidden } = this.locals.pop() as Local;
      this.visible.set(name, hidden);
    }
    this.depth = depth;
  }

  variableNamed(name: string): Variable | undefined {
    return this.visible.get(name)?.variable;
  }

  /** `name.local`, for a name written at `span`. */
  lookup(name: string, span: Span): Variable | undefined {
    const local = this.visible.get(name);
    if (local === undefined) return undefined;
    if (this.globals.listener !== undefined) this.announce("refers", name, span, local.span);
    return local.variable;
  }

  /** Makes `name`, written at `span`, stand for `variable`. `_` binds nothing (`name.wildcard`). */
  alias(name: string, span: Span, variable: Variable): void {
    if (name === "_") return;
    if (this.globals.listener !== undefined) this.announce("declares", name, span, span);
    this.show(name, span, variable);
  }

  /** Emits `binder` and brings its name into scope. */
  bind(binder: Binder, origin: "let" | "lambda" = "lambda"): Variable {
    const variable = new Variable(origin, binder.name, binder.span);
    variable.level = this.depth++;
    this.alias(binder.name, binder.span, variable);
    return variable;
  }

  /** Emits the first binder of a motive, the only one that `_` can name. */
  bindWildcard(binder: Binder): void {
    this.show("_", binder.span, this.bind(binder));
  }

  binder(name: Surface.Name, quantity: Quantity): Binder {
    return { name: name.text, quantity, span: this.source.span(name.start, name.end) };
  }

  /** The term for `variable`, which was written as `name`. */
  use(variable: Variable, name: string, span: Span): Term {
    const { rebuilt } = variable;
    if (rebuilt !== undefined) return this.rebuild(rebuilt, name, span);
    return { kind: "variable", span, index: this.depth - variable.level - 1 };
  }

  private rebuild(rebuilt: Rebuilt, name: string, span: Span): Term {
    const fields = rebuilt.fields.map((field) => this.use(field, name, span));
    return { kind: "constructor", span, name: rebuilt.name, fields, rebuilds: name };
  }

  /** Runs `resolve` on text that is read but never checked. */
  dropping<Result>(resolve: () => Result): Result {
    const { isDropped } = this;
    this.isDropped = true;
    const result = resolve();
    this.isDropped = isDropped;
    return result;
  }

  private announce(role: "declares" | "refers", name: string, span: Span, binder: Span): void {
    this.globals.listener?.({ span, role, target: { kind: "local", name, binder }, implicit: false });
  }

  private show(name: string, span: Span, variable: Variable): void {
    const local = { name, span, variable, hidden: this.visible.get(name) };
    this.locals.push(local);
    this.visible.set(name, local);
  }
}

export function nameless(span: Span): Binder {
  return { name: "_", quantity: "affine", span };
}

export function quantityOf(sign: Surface.Sign): Quantity {
  if (sign === "") return "affine";
  return sign === "+" ? "reusable" : "erased";
}
