// Entry files that share an import share its problems, and a reader wants each once.

import type { Diagnostic } from "../source/diagnostic.js";

/** Takes a list for each entry. A problem is known by its code and place, as its wording uses the entry's names. */
export function eachOnce(reports: readonly (readonly Diagnostic[])[]): Diagnostic[] {
  const firstToReport = new Map<string, number>();
  return reports.flatMap((diagnostics, entry) =>
    diagnostics.filter(({ code, span }) => {
      const key = `${code} ${span.start} ${span.end} ${span.source.path}`;
      if (!firstToReport.has(key)) firstToReport.set(key, entry);
      return firstToReport.get(key) === entry;
    }),
  );
}
