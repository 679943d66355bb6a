// Base, which means the same in every program: so a workspace checks it once, or takes it from the snapshot.

import { join } from "pathe";
import { Book } from "../core/book.js";
import type { Declaration } from "../core/declarations.js";
import { type Name, root } from "../core/names.js";
import type { KernelOptions } from "../kernel/kernel.js";
import { Source, type Span } from "../source/source.js";
import { parseHeader } from "../syntax/header.js";
import { Checking } from "./checking.js";
import type { Host } from "./host.js";
import type { Finding, Module } from "./program.js";
import { reliantNames } from "./promises.js";
import { type CheckedShelf, lowerUnit } from "./unit.js";

export type Base = Readonly<{
  modules: readonly Module[];
  shelf: Omit<CheckedShelf, "declarations">;
  /** The names in Base that rely on one of its `@unsafe` defs. */
  reliant: ReadonlySet<Name>;
  /** Empty, unless Base itself is being edited. */
  findings: readonly Finding[];
  todos: readonly Span[];
}>;

export function baseFolder(host: Host): string {
  return join(host.realPath(host.stdlib) ?? host.stdlib, "base");
}

export function baseModule(path: string, source: () => Source, declarations: () => readonly Declaration[]): Module {
  return {
    path,
    namespace: root,
    label: "",
    inBase: true,
    package: undefined,
    imports: [],
    baseImport: undefined,
    aliases: new Map(),
    get source() {
      return source();
    },
    get declarations() {
      return declarations();
    },
  };
}

export function checkBase(host: Host, options: KernelOptions): Base {
  const folder = baseFolder(host);
  const book = new Book();
  const names = host.list(folder).filter((name) => name.endsWith(".bend"));
  const files = names.sort().map((name) => {
    const path = join(folder, name);
    const text = host.read(path);
    const source = new Source(path, typeof text === "string" ? text : "");
    const lowering = { namespace: root, aliases: new Map(), book, inBase: true };
    const unit = lowerUnit(source, parseHeader(source), lowering, "report");
    const unreadable = typeof text === "string" ? [] : [{ ...text, path, siblings: [], span: source.span(0, 0) }];
    const problems = unreadable.map((facts) => ({ code: "unreadable-file" as const, ...facts }));
    return {
      unit,
      problems,
      module: baseModule(
        path,
        () => source,
        () => unit.declarations,
      ),
    };
  });

  const checking = new Checking(book, options, "report");
  const checked = files.flatMap(({ module, unit, problems }) => checking.add(module, unit, problems));
  const mentions = new Map(checked.map((item) => [item.declaration, item.mentions]));
  return {
    modules: files.map(({ module }) => module),
    shelf: {
      global: (name) => book.global(name),
      fill: (name) => book.fill(name),
      constructorNamed: (name) => book.constructorNamed(name),
      mentions: (declaration) => mentions.get(declaration),
    },
    reliant: reliantNames(checked, new Set()),
    findings: checking.findings,
    todos: files.flatMap(({ unit }) => unit.todos),
  };
}
