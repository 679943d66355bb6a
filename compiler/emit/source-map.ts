// Source maps, which take a debugger and a stack trace from emitted code back to the `.bend` files.

import { GenMapping, maybeAddMapping, setSourceContent, toEncodedMap } from "@jridgewell/gen-mapping";
import { basename } from "pathe";
import type { Program } from "../program/program.js";
import type { Source } from "../source/source.js";
import type { Mapping } from "./code.js";

/** The map as JSON. `urlOf` names a source as seen from the map. */
export function sourceMap(file: string, mappings: readonly Mapping[], urlOf: (source: Source) => string): string {
  const map = new GenMapping({ file });
  const urls = new Map<Source, string>();
  for (const { line, column, span } of mappings) {
    let source = urls.get(span.source);
    if (source === undefined) {
      source = urlOf(span.source);
      urls.set(span.source, source);
      setSourceContent(map, source, span.source.text.replaceAll("\r\n", "\n"));
    }
    const position = span.source.position(span.start);
    const original = { line: position.line, column: position.column - 1 };
    maybeAddMapping(map, { generated: { line: line + 1, column }, source, original });
  }
  return JSON.stringify(toEncodedMap(map));
}

/** Spelled in two parts, or a tool that reads this file would look for its map. */
export function sourceMapComment(url: string): string {
  return `//# source${"MappingURL"}=${url}\n`;
}

/** Where Base and packages are installed differs between machines, so they go by name. Their text is in the map. */
export function sourceUrl({ path }: Source, programs: readonly Program[], locate: (path: string) => string): string {
  const module = programs.flatMap(({ modules }) => modules).find((each) => each.path === path);
  if (module?.inBase) return `bend:///Base/${basename(path)}`;
  if (module?.package !== undefined && module.label !== "") return `bend:///${module.label}.bend`;
  return locate(path).replace(/[%#?]/g, encodeURIComponent);
}

export function inlineSourceMap(file: string, mappings: readonly Mapping[], urlOf: (source: Source) => string): string {
  const bytes = new TextEncoder().encode(sourceMap(file, mappings, urlOf));
  return sourceMapComment(
    `data:application/json;base64,${btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""))}`,
  );
}
