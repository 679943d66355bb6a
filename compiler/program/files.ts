// What a workspace remembers of each file between checks: its text, its namespace and its last unit.

import { Namespace } from "../core/names.js";
import { Source } from "../source/source.js";
import { type Header, parseHeader } from "../syntax/header.js";
import { asSource, type Host, type Unreadable } from "./host.js";
import type { Unit } from "./unit.js";

/** One version of a file. */
export class BendFile {
  readonly header: Header;
  /** A file is lowered into the root as an entry, and into its own namespace as an import. */
  private readonly units = new Map<Namespace, { inputs: readonly unknown[]; unit: Unit }>();

  constructor(readonly source: Source) {
    this.header = parseHeader(source);
  }

  /** The unit last made for `namespace`, if it was made from the very same `inputs`. */
  recall(namespace: Namespace, inputs: readonly unknown[]): Unit | undefined {
    const last = this.units.get(namespace);
    const same = last?.inputs.length === inputs.length && last.inputs.every((input, at) => input === inputs[at]);
    return same ? last.unit : undefined;
  }

  remember(namespace: Namespace, inputs: readonly unknown[], unit: Unit): void {
    this.units.set(namespace, { inputs, unit });
  }
}

function textOrNone(text: string | Unreadable): string | undefined {
  return typeof text === "string" ? text : undefined;
}

export class Files {
  /** The paths asked for, whether or not they could be read. A watcher clears this between its rounds. */
  readonly requested = new Set<string>();
  private readonly known = new Map<string, { text: string; file: BendFile }>();
  private readonly scripts = new Map<string, string | undefined>();
  private readonly namespaces = new Map<string, Namespace>();

  constructor(readonly host: Host) {}

  /** The same object for as long as the text at this real path stays the same. */
  open(path: string): BendFile | Unreadable {
    this.requested.add(path);
    const text = asSource(this.host.read(path));
    if (typeof text !== "string") {
      this.known.delete(path);
      return text;
    }
    const known = this.known.get(path);
    if (known?.text === text) return known.file;
    const file = new BendFile(new Source(path, text));
    this.known.set(path, { text, file });
    return file;
  }

  /** The host for the back end, through which the foreign scripts that it reads count as requested too. */
  get scriptHost(): Host {
    const { host } = this;
    const read = (path: string): string | Unreadable => {
      const text = host.read(path);
      this.requested.add(path);
      this.scripts.set(path, textOrNone(text));
      return text;
    };
    return Object.assign(Object.create(host), { read });
  }

  /** The length of all the texts that are held. */
  get characters(): number {
    return [...this.known.values()].reduce((sum, { text }) => sum + text.length, 0);
  }

  /** Whether any requested file differs from when it was opened. */
  haveChanged(): boolean {
    return [...this.requested].some((path) => {
      const text = this.host.read(path);
      if (this.scripts.has(path)) return textOrNone(text) !== this.scripts.get(path);
      return textOrNone(asSource(text)) !== this.known.get(path)?.text;
    });
  }

  namespace(path: string): Namespace {
    const namespace = this.namespaces.get(path) ?? new Namespace(path);
    this.namespaces.set(path, namespace);
    return namespace;
  }
}
