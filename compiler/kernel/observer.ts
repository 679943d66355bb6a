// How the back end and the editor learn types. An observer only listens, and a plain check has none.

import type { Term } from "../core/terms.js";
import type { Instance } from "./templates.js";
import type { Context, Value } from "./values.js";

export interface Observer {
  /** The check of `term` starts. There is no `goal` if its type is to be inferred. */
  enter(term: Term, context: Context, live: boolean, goal: Value | undefined): void;
  /** The term last entered has this type of its own. */
  inferred(type: Value): void;
  /** The call last entered names this instance of a template. */
  instantiated(instance: Instance): void;
  /** The term last entered is accepted. */
  leave(): void;
}
