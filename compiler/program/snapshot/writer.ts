// Checks Base and the shipped packages from source, and encodes what passes.

import { basename, join, relative } from "pathe";
import type { Declaration } from "../../core/declarations.js";
import { type Name, root } from "../../core/names.js";
import { checkBase } from "../base.js";
import { isData, isName, isSpan } from "../compare.js";
import type { Host } from "../host.js";
import { shippedPackages } from "../locator.js";
import { MemoryHost } from "../memory-host.js";
import type { Module, Program } from "../program.js";
import { namesOf } from "../unit.js";
import { Workspace } from "../workspace.js";
import { BASE_INDEX, type BaseIndex, type Contents, type Encoded, LIST, NAME, SPAN, type Table } from "./format.js";

export type WrittenSnapshot = Readonly<{
  /** Texts by their paths in the snapshot's folder. */
  files: ReadonlyMap<string, string>;
  /** The paths in the stdlib of the modules that were left out. They are checked from source on every run. */
  omitted: readonly string[];
}>;

export function writeSnapshot(host: Host): WrittenSnapshot {
  const stdlib = host.realPath(host.stdlib) ?? host.stdlib;
  const files = new Map<string, string>();
  const base = checkBase(host, {});
  if (base.findings.length > 0 || base.todos.length > 0) return { files, omitted: ["base"] };

  for (const module of base.modules) {
    const text = encodeModule(module, stdlib, (declaration) => base.shelf.mentions(declaration) ?? []);
    files.set(`base/${basename(module.path)}.jsonl`, text);
  }
  const index: BaseIndex = {
    files: base.modules.map(({ path, declarations }) => ({
      file: basename(path),
      names: [...new Set(declarations.flatMap(namesOf).map(({ text }) => text))],
    })),
    reliant: [...base.reliant].map(({ text }) => text),
  };
  files.set(BASE_INDEX, JSON.stringify(index));

  const importer = join(stdlib, "importer.bend");
  const overlay = new MemoryHost({}, host);
  const workspace = new Workspace(overlay);
  const omitted: string[] = [];
  for (const path of shippedPackages(host).flatMap((name) => sourcesIn(host, stdlib, name))) {
    overlay.files.set(importer, `import ${path} as Shipped\n`);
    const program = workspace.check(importer);
    const module = program.entry.imports[0]?.module;
    if (module && standsAlone(program, module))
      files.set(`${path}.jsonl`, encodeModule(module, stdlib, program.mentions));
    else omitted.push(path);
  }
  return { files, omitted };
}

/** Whether a module means the same in every program: it follows Base, and neither leaves nor fills another's law. */
function standsAlone(program: Program, module: Module): boolean {
  const ownsAll = module.declarations.every(({ name }) => name.namespace === module.namespace);
  return program.verdict === "ok" && program.modules[0].inBase && ownsAll;
}

function sourcesIn(host: Host, stdlib: string, path: string): string[] {
  if (path.endsWith(".bend")) return [path];
  const names = host.list(join(stdlib, path)).toSorted();
  return names.flatMap((name) => sourcesIn(host, stdlib, `${path}/${name}`));
}

function encodeModule(module: Module, stdlib: string, mentions: (declaration: Declaration) => readonly Name[]): string {
  const namespaces = new Numbering([module.namespace]);
  const shapes = new Numbering<string>([]);
  const encode = (value: unknown): Encoded => {
    if (!isData(value)) return (value ?? null) as Encoded;
    if (Array.isArray(value)) return [LIST, ...value.map(encode)];
    if (isName(value)) return [NAME, namespaces.of(value.namespace), value.text];
    if (isSpan(value)) return [SPAN, value.start, value.end];
    return [shapes.of(Object.keys(value).join()), ...Object.values(value).map(encode)];
  };

  const { declarations } = module;
  const lines = declarations.map((declaration) => encode([declaration, mentions(declaration)]));
  const table = (names: (declaration: Declaration) => readonly Name[]): Table =>
    declarations.flatMap((declaration, index) => names(declaration).map(({ text }) => [text, index] as const));
  const contents: Contents = {
    text: module.source.text,
    namespaces: namespaces.items.map((namespace) => (namespace === root ? "" : relative(stdlib, namespace.path))),
    shapes: shapes.items.map((keys) => keys.split(",")),
    globals: table(({ kind, name }) => (kind === "fill" ? [] : [name])),
    fills: table(({ kind, name }) => (kind === "fill" ? [name] : [])),
    constructors: table((declaration) => namesOf(declaration).slice(1)),
  };
  return [contents, ...lines].map((line) => JSON.stringify(line)).join("\n");
}

/** Gives each of a few items an index. */
class Numbering<Item> {
  constructor(readonly items: Item[]) {}

  of(item: Item): number {
    const index = this.items.indexOf(item);
    return index >= 0 ? index : this.items.push(item) - 1;
  }
}
