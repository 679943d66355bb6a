// A first-in, first-out queue. An array's `shift` takes linear time once the array is long.

type Link<A> = { readonly item: A; next: Link<A> | undefined };

export class Queue<A> {
  size = 0;
  private front: Link<A> | undefined;
  private back: Link<A> | undefined;

  get first(): A | undefined {
    return this.front?.item;
  }

  push(item: A): void {
    const link: Link<A> = { item, next: undefined };
    if (this.back) this.back.next = link;
    else this.front = link;
    this.back = link;
    this.size++;
  }

  /** Removes the oldest item, which must exist. */
  shift(): A {
    const { item, next } = this.front as Link<A>;
    this.front = next;
    if (next === undefined) this.back = undefined;
    this.size--;
    return item;
  }
}
