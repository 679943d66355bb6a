// A worded problem. The terminal, `--json`, the editor and the bundler plugins all show this one form.

import type { Span } from "./source.js";

export type Severity = "error" | "warning" | "note";

export type Label = Readonly<{ span: Span; message: string }>;

/** Replaces the text of `span`. An empty span inserts. */
export type Edit = Readonly<{ span: Span; text: string }>;

export type Diagnostic = Readonly<{
  severity: Severity;
  /** Stable between releases, and explained by `bendts explain`. */
  code: string;
  /** The first line stands by itself. Further lines hold details, such as the two types of a mismatch. */
  message: string;
  span: Span;
  /** A few words to print under `span`. */
  label?: string;
  related?: readonly Label[];
  hint?: string;
  /** The edits that carry out `hint`, where it is mechanical. */
  fix?: readonly Edit[];
}>;
