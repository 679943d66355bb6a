// A file to core declarations, one at a time. Recovery lives here: each declaration declares as much as it soundly
// can, so that one run reports every error and none that only follows from another.

import type { Declaration, Def, Fill } from "../core/declarations.js";
import type { Name } from "../core/names.js";
import type { Source, Span } from "../source/source.js";
import type { Header } from "../syntax/header.js";
import { parseDeclarations } from "../syntax/parse.js";
import type { SyntaxProblem } from "../syntax/problems.js";
import type * as Surface from "../syntax/tree.js";
import { Context } from "./context.js";
import * as lower from "./declarations.js";
import { Globals, type ModuleScope, type Table } from "./globals.js";
import { fail, LowerFailure, type LowerProblem } from "./problems.js";

export type { ModuleScope } from "./globals.js";
export type { NameListener, NameOccurrence } from "./listener.js";

export type LoweredModule = Readonly<{
  declarations: Declaration[];
  /** Errors and warnings, in the order of the declarations. The header's are not among them. */
  problems: (SyntaxProblem | LowerProblem)[];
  /** Each `?TODO` that was read. */
  todos: Span[];
  /** What the file failed to declare. */
  broken: Name[];
}>;

/** Parses and lowers what follows `header`, and adds each declaration to the scope's book. */
export function lowerModule(source: Source, header: Header, scope: ModuleScope): LoweredModule {
  announceAliases(header, scope);
  const module = new ModuleLowering(new Context(source, new Globals(scope)));
  const report = (problem: SyntaxProblem): void => void module.problems.push(problem);
  for (const node of parseDeclarations(source, header.end, report)) module.declare(node);
  const { declarations, problems, context } = module;
  return { declarations, problems, todos: context.todos, broken: [...context.globals.broken] };
}

function announceAliases({ imports }: Header, { aliases, listener }: ModuleScope): void {
  for (const item of imports) {
    const namespace = item.kind === "file" ? aliases.get(item.alias) : undefined;
    if (item.kind !== "file" || namespace === undefined) continue;
    const target = { kind: "alias", alias: item.alias, namespace } as const;
    listener?.({ span: item.aliasSpan, role: "declares", target, implicit: false });
  }
}

class ModuleLowering {
  readonly declarations: Declaration[] = [];
  readonly problems: (SyntaxProblem | LowerProblem)[] = [];
  /** What the current declaration declares even if the rest of it fails. */
  private sound: Declaration | undefined;

  constructor(readonly context: Context) {}

  declare(node: Surface.Declaration): void {
    const { globals } = this.context;
    this.sound = undefined;
    try {
      this.sound = this.lower(node);
    } catch (error) {
      if (!(error instanceof LowerFailure)) throw error;
      if (error.fault !== undefined) this.problems.push({ ...error.fault, isLowering: true });
    }
    this.context.reset();
    globals.pending = undefined;
    if (globals.pendingConstructors.size > 0) globals.pendingConstructors.clear();
    if (this.sound === undefined) {
      this.markBroken(node);
    } else {
      globals.scope.book.add(this.sound);
      this.declarations.push(this.sound);
    }
  }

  private lower(node: Surface.Declaration): Declaration | undefined {
    const { context } = this;
    switch (node.kind) {
      case "def":
        return this.lowerDef(node);
      case "datatype":
        return lower.lowerDatatype(context, node);
      case "law":
        return lower.lowerLaw(context, node);
      case "unreadable": {
        // A law whose fill does not parse is not also reported as open.
        const law = node.name && lower.lawToFill(context, node.name);
        if (node.name === undefined || law === undefined) return undefined;
        const body = { arity: law.arity, unsafe: false, tree: undefined, foreign: [] };
        return lower.fillOf(context, law, node.name, node, body);
      }
    }
  }

  private lowerDef(node: Surface.Def): Def | Fill {
    const { context } = this;
    const law = lower.lawToFill(context, node.name);
    const body = lower.bodyOf(context, node);
    const header = law ? lower.fillOf(context, law, node.name, node, body) : lower.lowerDefHeader(context, node, body);
    this.sound = header;
    if (law !== undefined) lower.requireFillHeader(context, law, node);
    if (header.kind === "def") context.globals.pending = header;
    if (body.foreign.length > 0 && (law ?? (header as Def)).templateCount > 0) {
      this.sound = { ...header, body: { ...body, foreign: [] } };
      fail({ code: "foreign-template", span: body.foreign[0].span }); // decl.foreign
    }
    if (node.body !== undefined) body.tree = lower.lowerTree(context, node, node.body);
    return header;
  }

  private markBroken(node: Surface.Declaration): void {
    if (node.name !== undefined) this.markName("global", node.name);
    if (node.kind === "datatype") for (const { name } of node.variants) this.markName("constructor", name);
    if (node.kind === "unreadable") for (const name of node.constructors) this.markName("constructor", name);
  }

  private markName(table: Table, { text }: Surface.Name): void {
    const { globals } = this.context;
    const name = globals.scope.namespace.name(text);
    if (globals.declared(table, name) === undefined) globals.broken.add(name);
  }
}
