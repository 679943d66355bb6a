// Lowering adds to the book after each declaration, so that is where a long file can be stopped.

import { Book } from "../core/book.js";
import type { Declaration } from "../core/declarations.js";

const CHARACTERS_BETWEEN_POLLS = 1 << 21;

export class PollingBook extends Book {
  private sincePoll = 0;

  constructor(private readonly poll: (() => void) | undefined) {
    super();
  }

  override add(declaration: Declaration): void {
    super.add(declaration);
    this.sincePoll += declaration.span.end - declaration.span.start;
    if (this.sincePoll < CHARACTERS_BETWEEN_POLLS) return;
    this.sincePoll = 0;
    this.poll?.();
  }

  /** Adds a declaration that was lowered for an earlier program, and so took no work. */
  addAgain(declaration: Declaration): void {
    super.add(declaration);
  }
}
