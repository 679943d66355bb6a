// `fast.merge`: the values found equal so far, as a union-find that stands apart from the values themselves.

import type { Value } from "./values.js";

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
