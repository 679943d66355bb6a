// A file's text as coloured, numbered lines, in which every name is a link.

import { declarationOf } from "../../analysis/declared.js";
import { type Highlight, highlightsOf } from "../../analysis/highlight.js";
import { firstWhere } from "../../source/lists.js";
import type { Span } from "../../source/source.js";
import type { Catalogue, File } from "../catalogue.js";
import type { Addresses } from "./addresses.js";
import { escaped, Html } from "./html.js";

/** `href` leads to another page, and `binderLine` to a line of the same listing. */
type Piece = Readonly<{ start: number; end: number; style: string; href?: string; binderLine?: number }>;

export class Listing {
  private readonly pieces: readonly Piece[];

  constructor(
    private readonly file: File,
    private readonly catalogue: Catalogue,
    private readonly addresses: Addresses,
  ) {
    const { program, module } = file;
    const pieces = highlightsOf(program, module).map((highlight) => this.pieceOf(highlight));
    const base = catalogue.packages.find(({ kind }) => kind === "base");
    if (base !== undefined && module.baseImport !== undefined) {
      const { end } = module.baseImport;
      pieces.push({ start: end - base.name.length, end, style: "alias", href: addresses.href(base) });
    }
    this.pieces = pieces.sort((a, b) => a.start - b.start);
  }

  /** The anchor of a line is `prefix` and its number. */
  render({ source, start, end }: Span, prefix = "L"): Html {
    let line = source.position(start).line;
    const lineStart = (): string =>
      `<span id="${prefix}${line}"><a class="line" href="#${prefix}${line}" aria-label="${line++}"></a>`;
    let markup = `<pre class="source"><code>${lineStart()}`;
    let done = start;
    const add = (upTo: number, open = "", close = ""): void => {
      if (upTo === done) return;
      let text = escaped(source.text.slice(done, upTo));
      if (text.includes("\n")) text = text.replace(/\r?\n/g, () => `${close}\n</span>${lineStart()}${open}`);
      markup += open + text + close;
      done = upTo;
    };
    const { pieces } = this;
    for (let at = firstWhere(pieces, (piece) => piece.start >= start); pieces[at]?.end <= end; at++) {
      const { start: from, end: to, style, href, binderLine } = pieces[at];
      add(from);
      if (href !== undefined) add(to, `<a class="${style}" href="${href}">`, "</a>");
      else if (binderLine !== undefined) add(to, `<a href="#${prefix}${binderLine}">`, "</a>");
      else add(to, `<span class="${style}">`, "</span>");
    }
    add(end);
    return new Html(`${markup}</span></code></pre>`);
  }

  private pieceOf({ start, end, class: style, occurrence }: Highlight): Piece {
    const { program, module } = this.file;
    const target = occurrence?.target;
    if (target?.kind === "local")
      return { start, end, style, binderLine: module.source.position(target.binder.start).line };
    if (target === undefined || target.kind === "alias") {
      const imported = target
        ? program.moduleOf(target.namespace)
        : module.imports.find(({ pathSpan }) => pathSpan.start === start)?.module;
      const file = imported && this.catalogue.fileOf(imported);
      return { start, end, style, href: file && this.addresses.href(file) };
    }
    const found = declarationOf(program, target);
    const global = found !== undefined && "datatype" in found ? program.book.global(found.datatype) : found;
    const definition = this.catalogue.definitionOf(global);
    return { start, end, style, href: definition && this.addresses.href(definition) };
  }
}
