// Global names as one file sees them (`name.*`), given what is declared so far.

import type { Book } from "../core/book.js";
import type { Constructor, Datatype, Global } from "../core/declarations.js";
import { type Name, type Namespace, root } from "../core/names.js";
import type { Span } from "../source/source.js";
import type { NameListener, NameOccurrence, NameTarget } from "./listener.js";
import { type Fault, fail, LowerFailure } from "./problems.js";

export type ModuleScope = Readonly<{
  namespace: Namespace;
  aliases: ReadonlyMap<string, Namespace>;
  book: Book;
  inBase: boolean;
  /** The names that files already loaded failed to declare. */
  broken?: ReadonlySet<Name>;
  listener?: NameListener;
}>;

type Role = NameOccurrence["role"];
export type Table = "global" | "constructor";

export class Globals {
  /** The declaration being lowered, from the end of its header. It enters the book only once it is whole. */
  pending: Global | undefined;
  readonly pendingConstructors = new Map<Name, Constructor>();
  readonly broken = new Set<Name>();
  /** Absent while a case is lowered for a second time. */
  listener: NameListener | undefined;

  constructor(readonly scope: ModuleScope) {
    this.listener = scope.listener;
  }

  global(name: Name): Global | undefined {
    return this.pending?.name === name ? this.pending : this.scope.book.global(name);
  }

  datatype(name: Name): Datatype | undefined {
    const global = this.global(name);
    return global?.kind === "datatype" ? global : undefined;
  }

  constructorNamed(name: Name): Constructor | undefined {
    return this.scope.book.constructorNamed(name) ?? this.pendingConstructors.get(name);
  }

  declared(table: Table, name: Name): Global | Constructor | undefined {
    return table === "global" ? this.global(name) : this.constructorNamed(name);
  }

  /** `name.global`, unheard by the listener. */
  find(table: Table, text: string, span: Span): Name {
    const alias = this.aliasOf(text);
    return alias === undefined ? this.ownOrRoot(table, text) : this.throughAlias(table, text, alias, span);
  }

  private throughAlias(table: Table, text: string, alias: string, span: Span): Name {
    const candidate = (this.scope.aliases.get(alias) as Namespace).name(text.slice(alias.length + 1));
    const rooted = root.name(text);
    if (this.declared(table, rooted) === undefined) return candidate;
    if (this.declared(table, candidate) === undefined) return rooted;
    fail({ code: "ambiguous-name", span, name: text, alias });
  }

  /** `name.global`, for a name written at `span`. */
  resolve(table: Table, text: string, span: Span, role: Role = "refers"): Name {
    const name = this.find(table, text, span);
    if (this.listener !== undefined) this.announce(this.listener, { kind: table, name }, text, span, role);
    return name;
  }

  private announce(
    listener: NameListener,
    target: NameTarget & { name: Name },
    text: string,
    span: Span,
    role: Role,
  ): void {
    const { name } = target;
    const { source, start, end } = span;
    if (name.text !== text) {
      const alias = text.slice(0, -name.text.length - 1);
      const module = { kind: "alias", alias, namespace: name.namespace } as const;
      listener({ span: source.span(start, start + alias.length), role: "refers", target: module, implicit: false });
    }
    listener({ span: source.span(end - name.text.length, end), role, target, implicit: false });
  }

  /** `name.sugar` */
  sugar(table: Table, text: string, span: Span): Name {
    return this.implied(table, this.ownOrRoot(table, text), span);
  }

  /** Tells the listener that the sugar at `span` stands for `name`. */
  implied(table: Table, name: Name, span: Span): Name {
    this.listener?.({ span, role: "refers", target: { kind: table, name }, implicit: true });
    return name;
  }

  /** `name.fresh` */
  fresh(table: Table, text: string, span: Span): Name {
    const alias = this.aliasOf(text);
    if (alias !== undefined) fail({ code: "name-under-alias", span, name: text, alias });
    const name = this.ownOrRoot(table, text);
    const first = this.declared(table, name);
    if (first !== undefined) {
      fail({ code: "duplicate-name", span, name: text, first: first.nameSpan, inBase: first.inBase });
    }
    this.listener?.({ span, role: "declares", target: { kind: table, name }, implicit: false });
    return name;
  }

  /** `name.forward-dotted` */
  requireDeclared(table: Table, name: Name, span: Span): void {
    if (this.scope.namespace === root || name.namespace !== this.scope.namespace) return;
    if (this.declared(table, name) === undefined)
      this.failOver(name, { code: "not-yet-declared", span, name: name.text });
  }

  /** Fails with a problem that `name` causes, or silently if the declaration of `name` has itself failed. */
  failOver(name: Name, fault: Fault): never {
    throw new LowerFailure(this.broken.has(name) || this.scope.broken?.has(name) ? undefined : fault);
  }

  /** How this file would write `name`, if it can. */
  spelling(name: Name): string | undefined {
    if (name.namespace === root || name.namespace === this.scope.namespace) return name.text;
    for (const [alias, namespace] of this.scope.aliases)
      if (namespace === name.namespace) return `${alias}.${name.text}`;
    return undefined;
  }

  private aliasOf(text: string): string | undefined {
    if (this.scope.aliases.size === 0) return undefined;
    const dot = text.indexOf(".");
    return dot > 0 && this.scope.aliases.has(text.slice(0, dot)) ? text.slice(0, dot) : undefined;
  }

  private ownOrRoot(table: Table, text: string): Name {
    const own = this.scope.namespace.name(text);
    if (own.namespace === root || this.declared(table, own) !== undefined) return own;
    const rooted = root.name(text);
    return this.declared(table, rooted) === undefined ? own : rooted;
  }
}
