// Reads the snapshot, decoding a declaration only when something mentions it.

import { join } from "pathe";
import type { Constructor, Datatype, Declaration, Fill, Global } from "../../core/declarations.js";
import { type Name, type Namespace, root } from "../../core/names.js";
import { addTo } from "../../source/lists.js";
import { Source } from "../../source/source.js";
import { type Base, baseFolder, baseModule } from "../base.js";
import type { Files } from "../files.js";
import type { CheckedShelf } from "../unit.js";
import { BASE_INDEX, type BaseIndex, type Contents, type Encoded, LIST, NAME, SPAN } from "./format.js";

type Stored = Readonly<{ contents: Contents; lines: readonly string[] }>;

export class Snapshot {
  constructor(
    private readonly files: Files,
    private readonly folder: string,
  ) {}

  /** Absent if Base did not check when bendts was built. */
  base(): Base | undefined {
    const text = this.files.host.read(`${this.folder}/${BASE_INDEX}`);
    if (typeof text !== "string") return undefined;
    const index: BaseIndex = JSON.parse(text);
    const folder = baseFolder(this.files.host);
    const homes = new Map<string, (() => StoredShelf)[]>();
    const modules = index.files.map(({ file, names }) => {
      const path = `${folder}/${file}`;
      let shelf: StoredShelf | undefined;
      const open = (): StoredShelf => (shelf ??= this.openBaseFile(file, path));
      for (const name of names) addTo(homes, name, open);
      return baseModule(
        path,
        () => open().source,
        () => open().declarations(),
      );
    });

    const find = <Found>(name: Name, ask: (shelf: StoredShelf) => Found | undefined): Found | undefined => {
      const candidates = name.namespace === root ? homes.get(name.text) : undefined;
      return candidates?.reduce<Found | undefined>((found, open) => found ?? ask(open()), undefined);
    };
    const shelf: Base["shelf"] = {
      global: (name) => find(name, (home) => home.global(name)),
      fill: (name) => find(name, (home) => home.fill(name)),
      constructorNamed: (name) => find(name, (home) => home.constructorNamed(name)),
      mentions: (declaration) => find(declaration.name, (home) => home.mentions(declaration)),
    };
    return { modules, shelf, reliant: new Set(index.reliant.map((name) => root.name(name))), findings: [], todos: [] };
  }

  /** The shelf of a shipped module, by its path in the stdlib, unless its text has changed since the build. */
  shelf(shippedPath: string, source: Source): CheckedShelf | undefined {
    const stored = this.read(shippedPath);
    if (stored?.contents.text !== source.text) return undefined;
    const stdlib = source.path.slice(0, -shippedPath.length);
    const namespaces = stored.contents.namespaces.map((path) =>
      path ? this.files.namespace(join(stdlib, path)) : root,
    );
    return new StoredShelf(stored, source, namespaces);
  }

  private openBaseFile(file: string, path: string): StoredShelf {
    const stored = this.read(`base/${file}`);
    if (stored === undefined) throw new Error(`the snapshot in ${this.folder} lacks ${file}`);
    return new StoredShelf(stored, new Source(path, stored.contents.text), [root]);
  }

  private read(path: string): Stored | undefined {
    const text = this.files.host.read(`${this.folder}/${path}.jsonl`);
    if (typeof text !== "string") return undefined;
    const lines = text.split("\n");
    return { contents: JSON.parse(lines[0]), lines: lines.slice(1) };
  }
}

class StoredShelf implements CheckedShelf {
  private readonly globals: ReadonlyMap<string, number>;
  private readonly fills: ReadonlyMap<string, number>;
  private readonly constructors: ReadonlyMap<string, number>;
  private readonly decoded: ([Declaration, Name[]] | undefined)[] = [];
  private readonly blanks: string[] = [];
  private all: readonly Declaration[] | undefined;

  constructor(
    private readonly stored: Stored,
    readonly source: Source,
    private readonly namespaces: readonly Namespace[],
  ) {
    this.globals = new Map(stored.contents.globals);
    this.fills = new Map(stored.contents.fills);
    this.constructors = new Map(stored.contents.constructors);
  }

  global(name: Name): Global | undefined {
    return this.lookUp(this.globals, name)?.[0] as Global | undefined;
  }

  fill(name: Name): Fill | undefined {
    return this.lookUp(this.fills, name)?.[0] as Fill | undefined;
  }

  constructorNamed(name: Name): Constructor | undefined {
    const datatype = this.lookUp(this.constructors, name)?.[0] as Datatype | undefined;
    return datatype?.constructors.find((member) => member.name === name);
  }

  declarations(): readonly Declaration[] {
    this.all ??= this.stored.lines.map((_, index) => this.entry(index)[0]);
    return this.all;
  }

  mentions(declaration: Declaration): readonly Name[] | undefined {
    const entry = this.lookUp(declaration.kind === "fill" ? this.fills : this.globals, declaration.name);
    return entry?.[1];
  }

  private lookUp(table: ReadonlyMap<string, number>, name: Name): [Declaration, Name[]] | undefined {
    const index = name.namespace === this.namespaces[0] ? table.get(name.text) : undefined;
    return index === undefined ? undefined : this.entry(index);
  }

  private entry(index: number): [Declaration, Name[]] {
    this.decoded[index] ??= this.decode(JSON.parse(this.stored.lines[index])) as [Declaration, Name[]];
    return this.decoded[index];
  }

  private decode(encoded: Encoded): unknown {
    if (typeof encoded !== "object") return encoded;
    if (encoded === null) return undefined;
    const tag = encoded[0] as number;
    if (tag === SPAN) return this.source.span(encoded[1] as number, encoded[2] as number);
    if (tag === NAME) return this.namespaces[encoded[1] as number].name(encoded[2] as string);
    if (tag === LIST) return encoded.slice(1).map((item) => this.decode(item));
    const keys = this.stored.contents.shapes[tag];
    // Parsed, an object has the shape of a literal with its keys. Grown key by key, it would slow the kernel down.
    this.blanks[tag] ??= `{${keys.map((key) => `"${key}":null`)}}`;
    const object: Record<string, unknown> = JSON.parse(this.blanks[tag]);
    for (let at = 0; at < keys.length; at++) object[keys[at]] = this.decode(encoded[at + 1]);
    return object;
  }
}
