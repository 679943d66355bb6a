// Records only as much of a check as erasure reads. Dead terms and rebuilt variables can be most of a derivation.

import type { Term } from "../../core/terms.js";
import { Recorder } from "../../kernel/derivation.js";
import type { Instance } from "../../kernel/templates.js";
import type { Context, Value } from "../../kernel/values.js";
import { mustBeFresh } from "./rebuilt.js";

const standsForVariable = (term: Term): boolean =>
  term.kind === "constructor" && term.rebuilds !== undefined && !mustBeFresh(term);

export class LiveRecorder extends Recorder {
  /** How many terms are open, counting from the one whose parts are left out. */
  private closed = 0;

  override enter(term: Term, context: Context, live: boolean, goal: Value | undefined): void {
    if (this.closed === 0) super.enter(term, context, live, goal);
    if (this.closed > 0 || !live || standsForVariable(term)) this.closed++;
  }

  override inferred(type: Value): void {
    if (this.closed <= 1) super.inferred(type);
  }

  override instantiated(instance: Instance): void {
    if (this.closed <= 1) super.instantiated(instance);
  }

  override leave(): void {
    if (this.closed <= 1) super.leave();
    if (this.closed > 0) this.closed--;
  }
}
