// `fast.merge`: the values found equal so far, as a union-find that stands apart from the values themselves.

import type { Text, Value } from "./values.js";

export class Equalities {
  private readonly parents = new Map<Value, Value>();

  has(a: Value, b: Value): boolean {
    return this.parents.size > 0 && this.representative(a) === this.representative(b);
  }

  add(a: Value, b: Value): void {
    const from = this.representative(a);
    const to = this.representative(b);
    if (from !== to) this.parents.set(from, to);
  }

  private representative(start: Value): Value {
    let value = start;
    for (let parent = this.parents.get(value); parent !== undefined; parent = this.parents.get(value)) {
      const grandparent = this.parents.get(parent);
      if (grandparent === undefined) return parent;
      this.parents.set(value, grandparent);
      value = grandparent;
    }
    return value;
  }
}

/** How many last codes two string literals share. A def that walks both has each pair of their tails compared. */
export class Endings {
  private readonly known = new Map<Text["codes"], Readonly<{ other: Text["codes"]; shared: number }>>();

  sameText(x: Text, y: Text): boolean {
    const length = x.codes.length - x.offset;
    return length === y.codes.length - y.offset && length <= this.shared(x.codes, y.codes);
  }

  private shared(codes: Text["codes"], other: Text["codes"]): number {
    const known = this.known.get(codes);
    if (known?.other === other) return known.shared;
    let shared = 0;
    while (shared < codes.length && codes.at(-1 - shared) === other.at(-1 - shared)) shared++;
    this.known.set(codes, { other, shared });
    return shared;
  }
}
