// Checks entry files over one host, sharing the work between entries and between edits.

import type { Declaration } from "../core/declarations.js";
import type { Name, Namespace } from "../core/names.js";
import type { Kernel } from "../kernel/kernel.js";
import { type Base, checkBase } from "./base.js";
import { type Checked, Checking, type CheckingOptions, isError, type Recall } from "./checking.js";
import { Files } from "./files.js";
import type { Host } from "./host.js";
import { type Loaded, Loader } from "./loader.js";
import type { Overflow } from "./mishaps.js";
import type { Finding, Program, Verdict } from "./program.js";
import { reliantNames, routesToPromises } from "./promises.js";
import { type Precedent, recallFrom } from "./reuse.js";
import { Snapshot } from "./snapshot/reader.js";

export type WorkspaceOptions = CheckingOptions &
  Readonly<{
    /** The folder of a snapshot. Without one, Base and the shipped packages are checked from source. */
    snapshot?: string;
    /** By default a stack overflow is reported, as a limit. */
    overflow?: Overflow;
  }>;

const NO_NAMES: ReadonlySet<Name> = new Set();

export class Workspace {
  readonly files: Files;
  private readonly snapshot: Snapshot | undefined;
  private readonly overflow: Overflow;
  private base: Base | undefined;
  /** For each import by its namespace, and each entry by its path, the last program that held it. */
  private readonly precedents = new Map<Namespace | string, Precedent>();

  constructor(
    readonly host: Host,
    private readonly options: WorkspaceOptions = {},
  ) {
    this.files = new Files(host);
    this.snapshot = options.snapshot === undefined ? undefined : new Snapshot(this.files, options.snapshot);
    this.overflow = options.overflow ?? "report";
  }

  /** Reads every file afresh, so nothing has to announce an edit. A file that cannot be read is a finding. */
  check(entryPath: string): Program {
    const { files, snapshot, overflow } = this;
    const loader = new Loader(
      { files, snapshot, overflow, poll: this.options.poll, base: () => this.loadBase() },
      entryPath,
    );
    const checking = new Checking(loader.book, this.options, overflow);
    const checked = this.checkUnits(loader, checking);
    return conclude(loader, checking.kernel, checked, [...(loader.base?.findings ?? []), ...checking.findings]);
  }

  private loadBase(): Base {
    this.base ??= this.snapshot?.base() ?? checkBase(this.host, this.options);
    return this.base;
  }

  private checkUnits(loader: Loader, checking: Checking): Checked[] {
    const loaded = [...loader.loaded.values()];
    const units = new Map(loaded.map(({ module, unit }) => [module.namespace, unit]));
    const keyOf = ({ module }: Loaded): Namespace | string =>
      module === loader.entry ? module.path : module.namespace;
    // Literals and the kernel's own rules name Base's declarations without a reference to them, so only programs
    // that start with Base are compared.
    const base = loader.modules[0].inBase ? loader.base : undefined;

    const recalls = new Map<Precedent, Recall>();
    const checked = new Map<Namespace, Checked[]>();
    for (const file of loaded) {
      const { module, unit, problems } = file;
      if (unit.kind === "shelved") continue;
      const precedent = base && this.precedents.get(keyOf(file));
      if (precedent && !recalls.has(precedent)) recalls.set(precedent, recallFrom(precedent, units));
      checked.set(module.namespace, checking.add(module, unit, problems, precedent && recalls.get(precedent)));
    }
    const precedent = { units, checked };
    if (base) for (const file of loaded) this.precedents.set(keyOf(file), precedent);
    return [...checked.values()].flat();
  }
}

function conclude(loader: Loader, kernel: Kernel, checked: readonly Checked[], findings: readonly Finding[]): Program {
  const { entry, modules, book, base } = loader;
  const units = [...loader.loaded.values()].map(({ unit }) => unit);
  const lowered = units.filter((unit) => unit.kind === "lowered");
  const broken = new Set(lowered.flatMap((unit) => unit.broken));
  const openLaws = lowered.flatMap((unit) => unit.unfilled).filter(({ name }) => !book.fill(name) && !broken.has(name));
  const todos = [...(base?.todos ?? []), ...lowered.flatMap((unit) => unit.todos)];

  const shelves = [base?.shelf, ...units.map((unit) => (unit.kind === "shelved" ? unit.shelf : undefined))];
  let mentioned: Map<Declaration, readonly Name[]> | undefined;
  const mentions = (declaration: Declaration): readonly Name[] => {
    mentioned ??= new Map(checked.map((item) => [item.declaration, item.mentions]));
    return mentioned.get(declaration) ?? shelves.map((shelf) => shelf?.mentions(declaration)).find(Boolean) ?? [];
  };

  const reliantInBase = base?.reliant ?? NO_NAMES;
  const reliant = reliantNames(checked, reliantInBase);
  const starts = reliant.size === 0 ? [] : [entry.declarations.map(({ name }) => name), [...reliant]];
  const promises = routesToPromises(starts, (name) => reliant.has(name) || reliantInBase.has(name), book, mentions);

  const rejected = new Set(checked.filter(({ passed }) => !passed).map(({ declaration }) => declaration));
  let verdict: Verdict = "ok";
  if (findings.some(isError) || rejected.size > 0) verdict = "error";
  else if (openLaws.length > 0 || todos.length > 0) verdict = "incomplete";
  else if (reliant.size > 0) verdict = "unsafe";

  const moduleOf = (namespace: Namespace) => loader.loaded.get(namespace.path)?.module;
  return {
    entry,
    modules,
    book,
    kernel,
    verdict,
    findings,
    openLaws,
    todos,
    promises,
    reliant: [...reliant],
    rejected,
    mentions,
    moduleOf,
  };
}
