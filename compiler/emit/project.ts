// A whole build in the making: which module each function goes in, and what it is called there.

import { basename } from "pathe";
import type { Func } from "../ir/expressions.js";
import { walk } from "../ir/traverse.js";
import type { Host } from "../program/host.js";
import type { Module } from "../program/program.js";
import type { Source } from "../source/source.js";
import { commentAbove, fileComment, generatedFrom } from "./comments.js";
import type { Entry, Export } from "./entry.js";
import { Foreign, type Script } from "./foreign.js";
import { declareFunction, nameParameterTypes } from "./functions.js";
import { Linker } from "./linker.js";
import type { EmittedModule } from "./module.js";
import { camelCase } from "./names.js";
import { Paths, wantedPath } from "./paths.js";
import { shareFunctions } from "./sharing.js";

export type LinkOptions = Readonly<{
  host: Host;
  isTyped: boolean;
  /** Everything goes in the module of the one entry file, for `run` and the bundlers. */
  isOneModule?: boolean;
}>;

/** The entry files' modules come first. */
export type Linked = Readonly<{ modules: readonly EmittedModule[]; scripts: readonly Script[] }>;

export function link(entries: readonly Entry[], options: LinkOptions): Linked {
  return new Project(entries, options).finish();
}

/**
 * For each function, the last loaded of its own file and its callees' files. So a template's instance goes with the
 * code that it was given, and modules import each other in one direction, as their sources do.
 */
function placeFunctions({ program, functions, exports }: Entry): Map<Func, Module> {
  const order = new Map(program.modules.map(({ path }, index) => [path, index]));
  const last = program.modules.length - 1;
  const ranks = new Map(functions.map((func) => [func, order.get(func.declaration.span.source.path) ?? last]));
  for (const { func } of exports) ranks.set(func, last);
  const callers = new Map(functions.map((func): [Func, Set<Func>] => [func, new Set()]));
  for (const func of functions) walk(func.body, (node) => node.kind === "call" && callers.get(node.callee)?.add(func));
  const pending = [...functions];
  for (let callee = pending.pop(); callee !== undefined; callee = pending.pop()) {
    const rank = ranks.get(callee) ?? last;
    for (const caller of callers.get(callee) ?? []) {
      if ((ranks.get(caller) ?? last) >= rank) continue;
      ranks.set(caller, rank);
      pending.push(caller);
    }
  }
  return new Map(functions.map((func) => [func, program.modules[ranks.get(func) ?? last]]));
}

export class Project {
  readonly isTyped: boolean;
  readonly paths = new Paths();
  readonly foreign: Foreign;
  private readonly linkers = new Map<string, Linker>();
  private readonly homes = new Map<Func, Linker>();
  private readonly twins: ReadonlyMap<Func, Func>;
  private readonly modules = new Map<Source, Module>();
  private readonly postponed: (() => void)[] = [];

  constructor(
    private readonly entries: readonly Entry[],
    private readonly options: LinkOptions,
  ) {
    this.isTyped = options.isTyped;
    const programs = entries.map(({ program }) => program);
    this.foreign = new Foreign(this, programs, options.host);
    for (const { program } of entries) this.homeOfModule(program.entry);
    this.twins = shareFunctions(entries);
  }

  /** The function that stands for `func` and for its copies in other entry files' programs. */
  representative(func: Func): Func {
    return this.twins.get(func) ?? func;
  }

  homeOf(func: Func): Linker {
    return this.homes.get(func) as Linker;
  }

  homeOfSource(source: Source): Linker {
    const all = (): Module[] => this.entries.flatMap(({ program }) => program.modules);
    const module = this.modules.get(source) ?? (all().find(({ path }) => path === source.path) as Module);
    this.modules.set(source, module);
    return this.homeOfModule(
      this.entries.find(({ program }) => program.entry.path === source.path)?.program.entry ?? module,
    );
  }

  foreignHome(): Linker {
    return this.linker("foreign", "foreign", () => [generatedFrom("the foreign defs")]);
  }

  /** Does `work` once the function being printed is done, since a module prints one thing at a time. */
  later(work: () => void): void {
    this.postponed.push(work);
  }

  private homeOfModule(module: Module): Linker {
    if (module.inBase) return this.linker("Base", wantedPath(module), () => [generatedFrom("Base")]);
    return this.linker(`${module.label === ""} ${module.path}`, wantedPath(module), () => {
      const comment = fileComment(module.source);
      return [generatedFrom(basename(module.path)), ...(comment.length > 0 ? ["", ...comment] : [])];
    });
  }

  private linker(key: string, path: string, header: () => string[]): Linker {
    const own = this.options.isOneModule ? "" : key;
    const linker = this.linkers.get(own) ?? new Linker(this, this.paths.claim(path), header());
    this.linkers.set(own, linker);
    return linker;
  }

  /** Names go first to what is exported, then to the defs themselves, and last to what was derived from them. */
  private nameFunctions(entry: Entry, exported: ReadonlyMap<Func, Export>): Func[] {
    const home = this.homeOfModule(entry.program.entry);
    for (const union of entry.unions) home.reserveUnion(union);
    const places = placeFunctions(entry);
    const wrapped = new Set(entry.exports.map(({ func }) => func.declaration));
    const rank = (func: Func): number => (exported.has(func) ? 0 : func.isDerived ? 2 : 1);
    const functions = entry.functions
      .filter((func) => this.representative(func) === func)
      .sort((a, b) => rank(a) - rank(b));
    for (const func of functions) {
      const linker = this.homeOfModule(places.get(func) as Module);
      const own = func.declaration.inBase ? camelCase(func.name) : func.name;
      const isWrapped = !func.isDerived && wrapped.has(func.declaration);
      linker.declareFunction(
        func,
        exported.get(func)?.name ?? (isWrapped ? `${own}.unchecked` : own),
        exported.has(func),
      );
      this.homes.set(func, linker);
    }
    if (this.isTyped) for (const union of entry.unions) home.union(union);
    // Within a module, functions keep the order of the source, after those that moved in from elsewhere.
    const offset = ({ declaration: { span } }: Func): number =>
      span.start - (span.source.path === entry.program.entry.path ? 0 : 2 ** 30);
    return functions.sort((a, b) => offset(a) - offset(b));
  }

  finish(): Linked {
    const exported = new Map(this.entries.flatMap(({ exports }) => exports.map((each) => [each.func, each] as const)));
    const commented = new Set([...exported.keys()].map(({ declaration }) => declaration));
    const functions = this.entries.flatMap((entry) => this.nameFunctions(entry, exported));
    if (this.isTyped) for (const func of functions) nameParameterTypes(this.homeOf(func), func);
    for (const func of functions) {
      const linker = this.homeOf(func);
      const isPlain = this.options.isOneModule || func.isDerived || commented.has(func.declaration);
      const comment = exported.get(func)?.comment ?? (isPlain ? [] : commentAbove(func.declaration.span));
      linker.functions.push(declareFunction(linker, func, comment, exported.get(func)?.checks));
    }
    for (const work of this.postponed) work();
    this.foreign.finish();
    return {
      modules: [...this.linkers.values()].map((linker) => linker.finish()),
      scripts: [...this.foreign.scripts.values()],
    };
  }
}
