// All that the compiler asks of a file system. Paths are absolute, and are written with `/` on every platform.

export interface Host {
  /** The folder that holds `base/` and the packages that ship with bendts. */
  readonly stdlib: string;
  /** `$BEND_LIB`, where downloaded packages live. */
  readonly bendLib: string;
  /** The text of a file, or why there is none. */
  read(path: string): string | Unreadable;
  /** The path of a file or folder with its symbolic links resolved, if it exists. */
  realPath(path: string): string | undefined;
  /** The names in a folder, in any order. None if there is no such folder. */
  list(folder: string): readonly string[];
}

export type Unreadable = Readonly<{
  reason: "missing" | "not-a-file" | "denied" | "not-text" | "cr-line-ends" | "too-large";
}>;

export const MAX_FILE_BYTES = 32 * 2 ** 20;

/** Only LF ends a line of Bend. With CR alone, all that follows the first comment would be taken for that comment. */
export function asSource(text: string | Unreadable): string | Unreadable {
  const hasCrLineEnds = typeof text === "string" && !text.includes("\n") && text.trim().includes("\r");
  return hasCrLineEnds ? { reason: "cr-line-ends" } : text;
}
