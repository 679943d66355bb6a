// The snapshot: Base and the shipped packages as they were checked when bendts was built. Only that build reads it.
//
// It has a file for each module, at the module's path in the stdlib with `.jsonl` added. The first line is a
// `Contents`. Each later line is one declaration and its mentions, so that it can be decoded alone.

export const BASE_INDEX = "base.json";

/** Says which of Base's files to open for a name. */
export type BaseIndex = Readonly<{ files: readonly { file: string; names: readonly string[] }[]; reliant: string[] }>;

/** The index of each declaration, by the text of a name that it declares. */
export type Table = readonly (readonly [text: string, index: number])[];

export type Contents = Readonly<{
  text: string;
  /** The paths in the stdlib of the namespaces that it names, its own first. The root is empty. */
  namespaces: readonly string[];
  /** The field names of each kind of object. */
  shapes: readonly (readonly string[])[];
  globals: Table;
  fills: Table;
  constructors: Table;
}>;

/** `undefined` is null. An object is the index of its shape, then its fields. Other arrays start with a tag. */
export type Encoded = string | number | boolean | null | readonly Encoded[];

/** Then the items. */
export const LIST = -1;
/** Then the start and the end. */
export const SPAN = -2;
/** Then the index of the namespace, and the text. */
export const NAME = -3;
