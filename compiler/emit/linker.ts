// One module in the making: the names in its scope, and the imports and declarations that using them calls for.

import type { Def, Law } from "../core/declarations.js";
import type { Func } from "../ir/expressions.js";
import type { Signature, Union, Variant } from "../ir/types.js";
import { bareOrPublicName } from "./boundary/public-types.js";
import type { Code } from "./code.js";
import { declareUnion } from "./datatypes.js";
import { stringLiteral } from "./literals.js";
import type { Declaration, EmittedModule, Import, Specifier } from "./module.js";
import { constantName, Scope } from "./names.js";
import { specifierOf } from "./paths.js";
import type { Project } from "./project.js";

/** Base's datatypes that the runtime declares, so that its helpers and every build agree on them. */
const RUNTIME_TYPES = new Map<string, readonly [module: string, name: string]>([
  ...["List", "Maybe", "Result", "Unit", "Cmp", "Poll"].map((name) => [name, ["core", name]] as const),
  ["Sigma", ["core", "Pair"]],
  ["IO.OP", ["io", "Op"]],
]);
const RUNTIME_CONSTANTS = new Set(["Unit", "Nil", "None", "LT", "EQ", "GT"]);

export class Linker {
  readonly isTyped: boolean;
  readonly functions: Declaration[] = [];
  private readonly types: Declaration[] = [];
  private readonly constants: Declaration[] = [];
  private readonly scope = new Scope((name) => this.locals?.hasEverHad(name) === true);
  /** The scope of the function being printed, whose names a new import must avoid. */
  private locals: Scope | undefined;
  private readonly functionNames = new Set<string>();
  private readonly names = new Map<object | string, string>();
  private readonly imports = new Map<string, Map<string, Specifier>>();
  /** For each declaration that is exported, the name under which it is. */
  private readonly exports = new Map<string, string>();

  constructor(
    private readonly project: Project,
    readonly path: string,
    readonly header: string[],
  ) {
    this.isTyped = project.isTyped;
  }

  /** Names one of this module's own functions. */
  declareFunction(func: Func, wanted: string, isExported = false): void {
    const name = this.scope.claim(wanted);
    this.names.set(func, name);
    this.functionNames.add(name);
    if (isExported) this.exports.set(name, wanted);
  }

  /** A name for a declaration that is not one of the IR's functions. */
  claim(wanted: string): string {
    return this.scope.claim(wanted);
  }

  /** The scope of a function that calls `callees`. Its variables may hide the module's other functions. */
  openFunction(callees: ReadonlySet<Func>): Scope {
    this.locals = undefined;
    const called = new Set([...callees].map((callee) => this.func(callee)));
    this.locals = new Scope((name) => called.has(name) || (this.scope.has(name) && !this.functionNames.has(name)));
    return this.locals;
  }

  func(func: Func): string {
    const own = this.project.representative(func);
    const home = this.project.homeOf(own);
    const name = home.names.get(own) ?? "";
    return home === this ? name : this.importFrom(home, name, false);
  }

  union(union: Union): string {
    const { name, inBase, span } = union.declaration;
    const inRuntime = inBase ? RUNTIME_TYPES.get(name.text) : undefined;
    if (inRuntime !== undefined) return this.runtimeType(...inRuntime);
    const home = this.project.homeOfSource(span.source);
    const declared = home.ownUnion(union);
    return home === this ? declared : this.importFrom(home, declared, true);
  }

  runtime(module: string, name: string): string {
    return this.import(`bendts/runtime/${module}`, name, false);
  }

  runtimeType(module: string, name: string): string {
    return this.import(`bendts/runtime/${module}`, name, true);
  }

  foreign(declaration: Def | Law, signature: Signature): string {
    const { linker, name } = this.project.foreign.effectOf(declaration, signature);
    return linker === this ? name : this.importFrom(linker, name, false);
  }

  /** The one object that stands for a constructor without fields. */
  constant({ tag, declaration }: Variant): string {
    if (declaration.inBase && RUNTIME_CONSTANTS.has(tag)) return this.runtime("core", tag.toUpperCase());
    const value = `{ $: ${stringLiteral(tag)} }${this.isTyped ? " as const" : ""}`;
    return this.moduleConstant(`constructor ${tag}`, constantName(tag), () => value);
  }

  /** A constant of this module, declared when `key` is first met. */
  moduleConstant(key: object | string, wanted: string, value: () => Code): string {
    let name = this.names.get(key);
    if (name === undefined) {
      name = this.scope.claim(wanted);
      this.names.set(key, name);
      this.addConstant(name, value());
    }
    return name;
  }

  /** The name of a long type, declared when its `text` is first met. */
  alias(text: string, wanted: string, type: Code): string {
    let name = this.names.get(`alias ${text}`);
    if (name === undefined) {
      name = this.scope.claimType(wanted);
      this.names.set(`alias ${text}`, name);
      this.types.push({ kind: "type", name, isExported: false, comment: [], typeParameters: [], type });
    }
    return name;
  }

  addConstant(name: string, value: Code): void {
    this.constants.push({ kind: "constant", name, isExported: false, comment: [], value });
  }

  import(from: string, name: string, isType: boolean): string {
    const specifiers = this.imports.get(from) ?? new Map<string, Specifier>();
    const specifier = specifiers.get(name) ?? { name, local: this.scope.claim(name), isType };
    this.imports.set(from, specifiers.set(name, specifier));
    return specifier.local;
  }

  /** Gives a datatype its name now, ahead of whatever else might want that name. */
  reserveUnion(union: Union): string {
    const wanted = bareOrPublicName(union);
    const key = `type ${union.declaration.span.source.path} ${wanted}`;
    const name = this.names.get(key) ?? this.scope.claimType(wanted);
    this.names.set(key, name);
    this.exports.set(name, wanted);
    return name;
  }

  private ownUnion(union: Union): string {
    const name = this.reserveUnion(union);
    if (!this.names.has(`declared ${name}`)) {
      this.names.set(`declared ${name}`, name);
      this.project.later(() => this.types.push(declareUnion(this, union, name)));
    }
    return name;
  }

  private importFrom(home: Linker, name: string, isType: boolean): string {
    if (!home.exports.has(name)) home.exports.set(name, name);
    return this.import(specifierOf(home.path, this.path), home.exports.get(name) ?? name, isType);
  }

  finish(): EmittedModule {
    const byName = (a: Specifier, b: Specifier): number => (a.name.toLowerCase() < b.name.toLowerCase() ? -1 : 1);
    const rank = ({ from }: Import): string => (from.startsWith(".") ? `~${from}` : from);
    const imports = [...this.imports]
      .map(([from, specifiers]) => ({ from, specifiers: [...specifiers.values()].sort(byName) }))
      .sort((a, b) => (rank(a) < rank(b) ? -1 : 1));
    const all = [...this.types, ...this.constants, ...this.functions];
    const renamedExports = all.flatMap(({ name: local, kind }): Specifier[] => {
      const name = this.exports.get(local) ?? local;
      return name === local ? [] : [{ name, local, isType: kind === "type" }];
    });
    const declarations = all.map((each) => ({ ...each, isExported: this.exports.get(each.name) === each.name }));
    return { path: this.path, header: this.header, imports, declarations, renamedExports };
  }
}
