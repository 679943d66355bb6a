// Prettier's document algebra, which decides where lines break.

import prettier from "prettier/doc";

export type Doc = prettier.builders.Doc;

export const { builders } = prettier;
export const { willBreak } = prettier.utils;

export function render(doc: Doc): string {
  return prettier.printer.printDocToString(doc, { printWidth: 120, tabWidth: 2, useTabs: false }).formatted;
}
