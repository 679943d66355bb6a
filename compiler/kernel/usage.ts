// Usage of affine variables (`usage.once`). A second use on one path is an error at once, so a use is only a mark.

import type { Span } from "../source/source.js";
import type { Local } from "./values.js";

type Use = Readonly<{ local: Local; span: Span }>;

export class Usage {
  private readonly uses: Use[] = [];

  add(local: Local, span: Span): void {
    local.usedAt = span;
    this.uses.push({ local, span });
  }

  /** Marks the start of a matcher's arm. */
  beginArm(): number {
    return this.uses.length;
  }

  /** Takes back the arm's uses of the `depth` variables outside it, so that the default may use them too. */
  endArm(start: number, depth: number): readonly Use[] {
    const uses = this.uses.splice(start).filter(({ local }) => local.level < depth);
    for (const { local } of uses) local.usedAt = undefined;
    return uses;
  }

  /** `usage.add`: after the default, a variable is used if either branch used it. */
  restore(uses: readonly Use[]): void {
    for (const { local, span } of uses) if (local.usedAt === undefined) this.add(local, span);
  }
}
