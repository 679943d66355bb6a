// Global names. A name is interned in its namespace, so two names are the same exactly when they are one object.
// A name says nothing of what it stands for: that is up to each program's book.

/** `id` numbers the names of this process in the order met, for `NameTable`. It has no other meaning. */
export type Name = Readonly<{ namespace: Namespace; text: string; id: number }>;

let nameCount = 0;

export class Namespace {
  private readonly names = new Map<string, Name>();

  /** `path` is the real path of the imported file, and empty for the root. */
  constructor(readonly path: string) {}

  name(text: string): Name {
    let name = this.names.get(text);
    if (name === undefined) {
      name = { namespace: this, text, id: nameCount++ };
      this.names.set(text, name);
    }
    return name;
  }

  /** The name, if anything has mentioned it. Unlike `name`, this does not grow the namespace. */
  find(text: string): Name | undefined {
    return this.names.get(text);
  }
}

/** A map from names. A check spends a tenth of its time in look-ups if they hash, so this one indexes. */
export class NameTable<Item> {
  private readonly items: (Item | undefined)[] = [];

  get({ id }: Name): Item | undefined {
    return id < this.items.length ? this.items[id] : undefined;
  }

  set({ id }: Name, item: Item): void {
    // A gap would make the engine hash after all.
    while (this.items.length < id) this.items.push(undefined);
    this.items[id] = item;
  }
}

/** The namespace that Base shares with an entry file. */
export const root: Namespace = new Namespace("");

/** The constructors that literals stand for (`lit.meaning`), whoever declares them. */
export const literalNames = {
  Zero: root.name("Zero"),
  Succ: root.name("Succ"),
  SNil: root.name("SNil"),
  SCon: root.name("SCon"),
  Chr: root.name("Chr"),
  U32: root.name("U32"),
  F32: root.name("F32"),
  WNil: root.name("WNil"),
  WCon: root.name("WCon"),
  True: root.name("True"),
  False: root.name("False"),
} as const;
