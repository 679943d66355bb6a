// What can go wrong in finding and reading a program's files, as facts. The wording is the report's.

import type { Span } from "../source/source.js";
import type { Unreadable } from "./host.js";

export type LoadFault =
  /** At an import, or at the start of an entry file, which then has no text. */
  | { code: "unreadable-file"; path: string; reason: Unreadable["reason"]; siblings: readonly string[] }
  /** The path as written breaks `import.path`. `part` is the piece at fault. */
  | { code: "import-path"; flaw: "extension" | "word" | "package"; part: string }
  /** The file's real path, which makes its namespace, has a `part` that is no word. */
  | { code: "import-namespace"; path: string; part: string }
  /** `paths` starts and ends with the same file. */
  | { code: "import-cycle"; paths: readonly string[] }
  /** `name` is `name@version` or `0x…`. `shipped` lists the packages that come with bendts. */
  | { code: "missing-package"; name: string; shipped: readonly string[] }
  /** `path`, a file in `$BEND_LIB/names`, holds no hash. */
  | { code: "damaged-package"; name: string; path: string }
  /** `import.real-path`: `path` leaves `$BEND_LIB` from inside it, or lies in it but in no package. */
  | { code: "package-boundary"; flaw: "leaves" | "stray"; path: string }
  /** `verdict.proof-file` */
  | { code: "laws-not-imported" }
  | { code: "limit"; limit: "depth" | "memory" }
  | { code: "internal"; error: unknown };

export type LoadProblem = Readonly<LoadFault & { span: Span }>;
