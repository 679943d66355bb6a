// Loads an entry file and its imports into one book, depth first and each file once (`import.order`).

import { basename, dirname, join } from "pathe";
import { Namespace, root } from "../core/names.js";
import { Source } from "../source/source.js";
import type { Base } from "./base.js";
import { BendFile, type Files } from "./files.js";
import { Locator, type Place } from "./locator.js";
import type { Overflow } from "./mishaps.js";
import { PollingBook } from "./polling-book.js";
import type { LoadFault, LoadProblem } from "./problems.js";
import type { Module, ModuleImport } from "./program.js";
import type { Snapshot } from "./snapshot/reader.js";
import { lowerUnit, type Unit } from "./unit.js";

export type Loaded = Readonly<{ module: Module; unit: Unit; problems: readonly LoadProblem[] }>;

export type LoaderSetting = Readonly<{
  files: Files;
  snapshot: Snapshot | undefined;
  overflow: Overflow;
  poll: (() => void) | undefined;
  base(): Base;
}>;

export class Loader {
  readonly book: PollingBook;
  /** In load order, Base's included. */
  readonly modules: Module[] = [];
  /** The files outside Base by their real paths, in load order. */
  readonly loaded = new Map<string, Loaded>();
  readonly entry: Module;
  base: Base | undefined;
  private readonly entryFolder: string;
  private knownLocator: Locator | undefined;
  /** The files whose imports are being loaded, outermost first. */
  private readonly importing = new Set<string>();

  constructor(
    private readonly setting: LoaderSetting,
    entryPath: string,
  ) {
    const { files } = setting;
    this.book = new PollingBook(setting.poll);
    const path = files.host.realPath(entryPath) ?? entryPath;
    this.entryFolder = dirname(path);
    const opened = files.open(path);
    const file = opened instanceof BendFile ? opened : new BendFile(new Source(path, ""));
    const problems: LoadProblem[] = [];
    this.entry = this.load(file, { path, label: "", package: undefined }, root, problems).module;

    const span = file.source.span(0, 0);
    if (!(opened instanceof BendFile)) {
      problems.push({ code: "unreadable-file", path, ...opened, siblings: files.host.list(dirname(path)), span });
    } else if (this.ignoresItsLaws(entryPath)) {
      problems.push({ code: "laws-not-imported", span });
    }
  }

  private get locator(): Locator {
    this.knownLocator ??= new Locator(this.setting.files.host, this.entryFolder);
    return this.knownLocator;
  }

  private load(file: BendFile, place: Place, namespace: Namespace, problems: LoadProblem[]): Loaded {
    const imports: ModuleImport[] = [];
    this.importing.add(place.path);
    for (const line of file.header.imports) {
      if (line.kind === "base") {
        this.loadBase();
        continue;
      }
      const target = this.follow(line.path, place);
      if ("code" in target) problems.push({ ...target, span: line.pathSpan });
      imports.push({ ...line, module: "code" in target ? undefined : target.module });
    }
    this.importing.delete(place.path);

    const unit = this.unitOf(file, namespace, imports);
    const module: Module = {
      ...place,
      source: file.source,
      namespace,
      inBase: false,
      imports,
      baseImport: file.header.imports.find((line) => line.kind === "base")?.span,
      aliases: unit.aliases,
      get declarations() {
        return unit.kind === "lowered" ? unit.declarations : unit.shelf.declarations();
      },
    };
    const loaded = { module, unit, problems };
    this.modules.push(module);
    this.loaded.set(place.path, loaded);
    return loaded;
  }

  private loadBase(): void {
    if (this.base !== undefined) return;
    this.base = this.setting.base();
    this.book.addShelf(root, this.base.shelf);
    this.modules.push(...this.base.modules);
  }

  private follow(written: string, importer: Place): Loaded | LoadFault {
    const place = this.locator.locate(written, importer);
    if ("code" in place) {
      // So that a watcher forgets the file's last text, and looks out for its return.
      if (place.code === "unreadable-file") this.setting.files.open(place.path);
      return place;
    }
    const { path } = place;
    if (this.importing.has(path)) {
      const open = [...this.importing];
      return { code: "import-cycle", paths: [...open.slice(open.indexOf(path)), path] };
    }
    const loaded = this.loaded.get(path);
    if (loaded !== undefined) return loaded;
    const file = this.setting.files.open(path);
    if (!(file instanceof BendFile)) return { code: "unreadable-file", path, ...file, siblings: [] };
    return this.load(file, place, this.setting.files.namespace(path), []);
  }

  /**
   * Puts a file's declarations in the book. Besides its text, they depend on whether Base is loaded, on the units that
   * its aliases stand for, and on which of their laws some other file has filled by now.
   */
  private unitOf(file: BendFile, namespace: Namespace, imports: readonly ModuleImport[]): Unit {
    const { book } = this;
    const units = imports.map(({ module }) => module && this.loaded.get(module.path)?.unit);
    const laws = units.flatMap((unit) => (unit?.kind === "lowered" ? unit.unfilled : []));
    const inputs = [this.base, ...units, ...laws.map((law) => book.fill(law.name) !== undefined)];
    const aliases = new Map(
      imports.map(({ alias, path, module }) => [alias, module?.namespace ?? new Namespace(path)]),
    );

    let unit = file.recall(namespace, inputs);
    if (unit === undefined && namespace !== root && units.every((imported) => imported?.kind === "shelved")) {
      const shipped = this.base && this.locator.shippedPath(file.source.path);
      const shelf = shipped === undefined ? undefined : this.setting.snapshot?.shelf(shipped, file.source);
      unit = shelf && { kind: "shelved", aliases, shelf };
    }
    if (unit === undefined) {
      unit = lowerUnit(file.source, file.header, { namespace, aliases, book, inBase: false }, this.setting.overflow);
    } else if (unit.kind === "shelved") {
      book.addShelf(namespace, unit.shelf);
    } else {
      for (const declaration of unit.declarations) book.addAgain(declaration);
    }
    if (unit.kind === "shelved" || unit.mishap === undefined) file.remember(namespace, inputs, unit);
    return unit;
  }

  /** `verdict.proof-file` */
  private ignoresItsLaws(entryPath: string): boolean {
    if (basename(entryPath) !== "PROOF.bend") return false;
    const laws = this.setting.files.host.realPath(join(dirname(entryPath), "LAWS.bend"));
    return laws !== undefined && !this.loaded.has(laws);
  }
}
