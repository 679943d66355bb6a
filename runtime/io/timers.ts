// Timers, in a binary heap: by deadline, and equal deadlines in the order in which they were set.

export type Timer = { readonly deadline: number; readonly order: number; readonly fire: () => void; place: number };

function isEarlier(a: Timer, b: Timer): boolean {
  return a.deadline < b.deadline || (a.deadline === b.deadline && a.order < b.order);
}

export class Timers {
  private readonly heap: Timer[] = [];
  private made = 0;

  /** The first deadline, on the clock of `performance.now()`. Infinite when no timer is set. */
  get earliest(): number {
    return this.heap[0]?.deadline ?? Infinity;
  }

  at(deadline: number, fire: () => void): Timer {
    const timer: Timer = { deadline, order: this.made++, fire, place: this.heap.length };
    this.heap.push(timer);
    this.settle(timer);
    return timer;
  }

  after(ms: number, fire: () => void): Timer {
    return this.at(performance.now() + ms, fire);
  }

  /** Removes a timer that has not fired. */
  cancel(timer: Timer): void {
    const last = this.heap[this.heap.length - 1];
    this.swap(timer, last);
    this.heap.pop();
    if (last !== timer) this.settle(last);
  }

  fireDue(): void {
    if (this.heap.length === 0) return;
    for (const now = performance.now(); this.earliest <= now; ) {
      const [timer] = this.heap;
      this.cancel(timer);
      timer.fire();
    }
  }

  private settle(timer: Timer): void {
    const { heap } = this;
    while (timer.place > 0 && isEarlier(timer, heap[(timer.place - 1) >> 1])) {
      this.swap(timer, heap[(timer.place - 1) >> 1]);
    }
    for (let left = 2 * timer.place + 1; left < heap.length; left = 2 * timer.place + 1) {
      const child = left + 1 < heap.length && isEarlier(heap[left + 1], heap[left]) ? heap[left + 1] : heap[left];
      if (isEarlier(timer, child)) return;
      this.swap(timer, child);
    }
  }

  private swap(a: Timer, b: Timer): void {
    [a.place, b.place] = [b.place, a.place];
    this.heap[a.place] = a;
    this.heap[b.place] = b;
  }
}
