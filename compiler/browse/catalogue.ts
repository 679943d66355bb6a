// Every definition of some checked programs, once each, by package and file, with its uses, users and standing.

import { basename, relative } from "pathe";
import { usesIn } from "../analysis/uses.js";
import type { Declaration, Global } from "../core/declarations.js";
import type { Name } from "../core/names.js";
import { PACKAGE_NAME } from "../program/locator.js";
import type { Module, Program } from "../program/program.js";
import { STATUSES, type Standing, standingsOf } from "./standing.js";

export type Package = Readonly<{ kind: "project" | "package" | "base"; name: string; files: File[] }>;

export type File = Readonly<{
  package: Package;
  /** From the folder of its package. */
  path: string;
  /** The first program that loaded it. */
  program: Program;
  module: Module;
  definitions: Map<string, Definition>;
  /** What its importers call it. */
  aliases: Set<string>;
}>;

/** A declaration in its file. */
export type Passage = Readonly<{ file: File; declaration: Declaration }>;

export type Definition = {
  readonly name: string;
  readonly file: File;
  readonly declaration: Global;
  /** A law has one at most in each program. */
  readonly fills: Passage[];
  /** What its text names, and that of its fills. */
  readonly uses: Definition[];
  readonly usedBy: Definition[];
  /** The best that any program gives it: a law is proved if some entry file proves it. */
  standing: Standing<Definition>;
};

/** `isStub` marks an entry file that was made up to import something, and is not listed. */
export type Entry = Readonly<{ program: Program; isStub: boolean }>;

const UNJUDGED: Standing<Definition> = { status: "failing", causes: [] };
const PACKAGE_ORDER = ["project", "package", "base"];

export class Catalogue {
  /** The project first, and Base last. */
  readonly packages: Package[] = [];
  readonly files: readonly File[];
  readonly definitions: readonly Definition[];
  private readonly baseFiles = new Map<string, File>();
  private readonly otherFiles = new Map<string, File>();
  /** A downloaded package is known by its hash, but readers know the name that it is imported by. */
  private readonly packageNames = new Map<string, string>();

  /** The files that belong to no package are the project's, and their paths start from `folder`. */
  constructor(
    readonly entries: readonly Entry[],
    private readonly folder: string,
  ) {
    const imports = entries.flatMap(({ program }) => program.modules.flatMap((module) => module.imports));
    for (const { path, module } of imports) {
      const [name] = path.split("/");
      if (module?.package !== undefined && PACKAGE_NAME.test(name)) this.packageNames.set(module.package, name);
    }
    for (const { program, isStub } of entries) {
      for (const module of program.modules) if (!(isStub && module === program.entry)) this.add(program, module);
      this.judge(program);
    }
    for (const { module: importer } of this.otherFiles.values()) {
      for (const { alias, module } of importer.imports) if (module) this.fileOf(module)?.aliases.add(alias);
    }

    this.packages.sort((a, b) => PACKAGE_ORDER.indexOf(a.kind) - PACKAGE_ORDER.indexOf(b.kind));
    this.files = this.packages.flatMap(({ files }) => files.sort((a, b) => (a.path < b.path ? -1 : 1)));
    this.definitions = this.files.flatMap(({ definitions }) => [...definitions.values()]);
    for (const definition of this.definitions) this.link(definition);
  }

  /** The name of the project, or else of the package that was asked for. */
  get title(): string {
    const [{ program, isStub }] = this.entries;
    const subject = isStub ? program.entry.imports[0]?.module : program.entry;
    return (subject && this.fileOf(subject)?.package.name) || "Bend";
  }

  fileOf({ path, inBase }: Pick<Module, "path" | "inBase">): File | undefined {
    return (inBase ? this.baseFiles : this.otherFiles).get(path);
  }

  /** Programs may each have their own copy of a declaration, so it is known by its file and its name. */
  definitionOf(global: Global | undefined): Definition | undefined {
    const file = global && this.fileOf({ path: global.span.source.path, inBase: global.inBase });
    return file?.definitions.get(global?.name.text ?? "");
  }

  /** What the start of a passage names, up to `end`. */
  usesIn({ file, declaration: { span } }: Passage, end: number = span.end): Definition[] {
    const used = usesIn(file.program, file.module, { ...span, end });
    return used.flatMap((global) => this.definitionOf(global) ?? []);
  }

  private add(program: Program, module: Module): void {
    if (this.fileOf(module) !== undefined) return;
    const { home, path } = this.placeOf(module);
    const file: File = { package: home, path, program, module, definitions: new Map(), aliases: new Set() };
    home.files.push(file);
    (module.inBase ? this.baseFiles : this.otherFiles).set(module.path, file);
    for (const declaration of module.declarations) {
      const name = declaration.name.text;
      if (declaration.kind === "fill") {
        this.definitionOf(program.book.global(declaration.name))?.fills.push({ file, declaration });
      } else {
        file.definitions.set(name, { name, file, declaration, fills: [], uses: [], usedBy: [], standing: UNJUDGED });
      }
    }
  }

  private placeOf({ path, inBase, label, package: id }: Module): { home: Package; path: string } {
    if (inBase) return { home: this.packageCalled("base", "Base"), path: basename(path) };
    if (id === undefined) {
      return { home: this.packageCalled("project", basename(this.folder)), path: relative(this.folder, path) };
    }
    const home = this.packageCalled("package", this.packageNames.get(id) ?? id);
    return { home, path: `${label.slice(id.length + 1)}.bend` };
  }

  private packageCalled(kind: Package["kind"], name: string): Package {
    const known = this.packages.find((other) => other.kind === kind && other.name === name);
    return known ?? this.packages[this.packages.push({ kind, name, files: [] }) - 1];
  }

  private judge(program: Program): void {
    const named = (name: Name): Definition | undefined => this.definitionOf(program.book.global(name));
    const improvable = program.modules.flatMap((module) => {
      const definitions = this.fileOf(module)?.definitions;
      return module.declarations.filter(({ name }) => definitions?.get(name.text)?.standing.status !== "proved");
    });
    const names = improvable.map(({ name }) => name);
    for (const [name, { status, causes }] of standingsOf(program, names)) {
      const definition = named(name);
      if (definition === undefined) continue;
      const { standing } = definition;
      if (standing === UNJUDGED || STATUSES.indexOf(status) < STATUSES.indexOf(standing.status)) {
        definition.standing = { status, causes: causes.flatMap((cause) => named(cause) ?? []) };
      }
    }
  }

  private link(definition: Definition): void {
    for (const used of new Set([definition, ...definition.fills].flatMap((passage) => this.usesIn(passage)))) {
      if (used === definition) continue;
      definition.uses.push(used);
      used.usedBy.push(definition);
    }
  }
}
