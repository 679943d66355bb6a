// A persistent map, for what is known on one path through a function. All versions share one table, which is rolled
// to the version in use: cheap, because the simplifier mostly moves between neighbouring paths.

export class Facts<Key, Value> {
  /** How this version differs from the next one on the way to the table's. */
  private change: { key: Key; value: Value | undefined; next: Facts<Key, Value> } | undefined;

  constructor(private readonly table = new Map<Key, Value | undefined>()) {}

  get(key: Key): Value | undefined {
    this.takeTable();
    return this.table.get(key);
  }

  with(key: Key, value: Value): Facts<Key, Value> {
    const next = new Facts(this.table);
    this.change = { key, value: this.get(key), next };
    this.table.set(key, value);
    return next;
  }

  private takeTable(): void {
    if (this.change === undefined) return;
    const way: Facts<Key, Value>[] = [];
    for (let version: Facts<Key, Value> = this; version.change; version = version.change.next) way.push(version);
    for (const version of way.reverse()) {
      const { key, value, next } = version.change as NonNullable<typeof this.change>;
      next.change = { key, value: this.table.get(key), next: version };
      version.change = undefined;
      this.table.set(key, value);
    }
  }
}
