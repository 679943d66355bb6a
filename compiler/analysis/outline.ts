// The declarations of a file, from its syntax alone: nothing is loaded or checked, and broken ones count too.

import type { Source, Span } from "../source/source.js";
import { parseHeader } from "../syntax/header.js";
import { parseDeclarations } from "../syntax/parse.js";
import type * as Surface from "../syntax/tree.js";
import type { DeclaredKind } from "./declared.js";

export type OutlineItem = Readonly<{
  /** As written, so the fill of an imported law has its alias. */
  name: string;
  kind: DeclaredKind;
  span: Span;
  nameSpan: Span;
  members: readonly OutlineItem[];
}>;

const outlines = new WeakMap<Source, readonly OutlineItem[]>();

export function outlineOf(source: Source): readonly OutlineItem[] {
  const outline = outlines.get(source) ?? read(source);
  outlines.set(source, outline);
  return outline;
}

/** The declarations and their constructors, in one list. */
export function flatOutlineOf(source: Source): OutlineItem[] {
  return outlineOf(source).flatMap((item) => [item, ...item.members]);
}

function read(source: Source): OutlineItem[] {
  const item = (node: Surface.Range, name: Surface.Name, kind: DeclaredKind, members: OutlineItem[]): OutlineItem => {
    const [span, nameSpan] = [source.span(node.start, Math.max(node.end, name.end)), source.span(name.start, name.end)];
    return { name: name.text, kind, span, nameSpan, members };
  };
  const items: OutlineItem[] = [];
  for (const node of parseDeclarations(source, parseHeader(source).end, () => {})) {
    const variants = node.kind === "datatype" ? node.variants : [];
    const members = variants.map((variant) => item(variant, variant.name, "constructor", []));
    if (node.name !== undefined) items.push(item(node, node.name, kindOfNode(source, node), members));
  }
  return items;
}

function kindOfNode({ text }: Source, node: Surface.Declaration): DeclaredKind {
  if (node.kind === "def") return node.result === undefined ? "fill" : "def";
  if (node.kind !== "unreadable") return node.kind;
  if (text.startsWith("type", node.start)) return "datatype";
  return text.startsWith("law", node.start) ? "law" : "def";
}
