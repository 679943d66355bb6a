// The types of the `bendts` library. Users' programs are written against them: add, but never change what is there.

import type { JsonDiagnostic } from "../report/json.js";

/** A problem, as `bendts check --json` gives it. */
export type Diagnostic = JsonDiagnostic;

export type Verdict = "ok" | "error" | "incomplete" | "unsafe";

export type CheckOptions = Readonly<{
  /** Texts by their paths. They are found before the files on disk, and in a browser there are no others. */
  sources?: Readonly<Record<string, string>>;
  /** Multiplies the limits on a check's steps and memory. */
  budget?: number;
}>;

export type BuildOptions = CheckOptions &
  Readonly<{
    /** Where you will put the files, so that their source maps can find the sources. It is `out` by default. */
    outDir?: string;
    /** JavaScript and `.d.ts` files, in place of TypeScript. */
    js?: boolean;
    /** With `false`, the tensor library is compiled as it is written, with no fusion or SIMD. */
    kernels?: boolean;
  }>;

export type Reported = Readonly<{
  diagnostics: readonly Diagnostic[];
  /** The diagnostics as the terminal shows them, without colour. */
  report: string;
}>;

export type CheckResult = Reported & Readonly<{ verdict: Verdict }>;

export type BuildResult = Reported &
  Readonly<{
    ok: boolean;
    /** Texts by their paths in `outDir`. There are none unless `ok`. */
    files: Readonly<Record<string, string>>;
  }>;
