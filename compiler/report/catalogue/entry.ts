// The form of what `bendts explain` shows for a code.

export type Entry = Readonly<{
  /** One line, in lower case and without a full stop. */
  summary: string;
  /** Paragraphs, with a blank line between them. They are filled again when shown. */
  explanation: string;
  /** A `main.bend` that gives this code. Only a code that no short program can give goes without. */
  wrong?: string;
  /** The nearest program that checks. */
  repaired?: string;
  /** Other files that both programs see, by their paths from the folder of `main.bend`. */
  files?: Readonly<Record<string, string>>;
  /** The name of the programs' file, where that matters. */
  entry?: string;
}>;

export type Catalogue = Readonly<Record<string, Entry>>;

/** A wrong program that imports Base, and the one in which `mistake` has become `repair`. */
export function mended(body: string, mistake: string, repair: string): Pick<Entry, "wrong" | "repaired"> {
  const wrong = `import Base\n${body}\n`;
  return { wrong, repaired: wrong.replace(mistake, () => repair) };
}
