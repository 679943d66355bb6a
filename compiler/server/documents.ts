// Between the client's terms and the compiler's: URIs and real paths, positions and offsets.

import { basename, dirname, join, normalize } from "pathe";
import type { Location, Position, Range, TextEdit, WorkspaceEdit } from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import { URI } from "vscode-uri";
import { editsByFile } from "../analysis/edits.js";
import type { MemoryHost } from "../program/memory-host.js";
import type { Edit } from "../source/diagnostic.js";
import type { Source, Span } from "../source/source.js";

export class Documents {
  /** The open buffers, by their real paths. The host has their texts. */
  readonly open = new Map<string, TextDocument>();
  /** The real paths of the workspace's folders. */
  readonly folders = new Set<string>();
  private readonly openPaths = new Map<string, string>();
  private readonly lineTables = new WeakMap<Source, TextDocument>();

  constructor(private readonly host: MemoryHost) {}

  /** A buffer that is no file, such as an untitled one, seems to lie in the first folder. */
  pathOf(uri: string): string {
    const known = this.openPaths.get(uri);
    if (known !== undefined) return known;
    const { scheme, fsPath } = URI.parse(uri);
    if (scheme !== "file") return join([...this.folders][0] ?? process.cwd(), `${encodeURIComponent(uri)}.bend`);
    const path = normalize(fsPath);
    return this.host.realPath(path) ?? join(this.host.realPath(dirname(path)) ?? dirname(path), basename(path));
  }

  /** An open file keeps the URI that the client gave it, letter for letter. */
  uriOf(path: string): string {
    return this.open.get(path)?.uri ?? URI.file(path).toString();
  }

  /** Takes in an opened or changed buffer, and gives its path. */
  update(document: TextDocument): string {
    const path = this.pathOf(document.uri);
    this.openPaths.set(document.uri, path);
    this.open.set(path, document);
    this.host.files.set(path, document.getText());
    return path;
  }

  close(uri: string): void {
    const path = this.pathOf(uri);
    this.openPaths.delete(uri);
    this.open.delete(path);
    this.host.files.delete(path);
  }

  offset(source: Source, { line, character }: Position): number {
    const mark = line === 0 ? this.markWidth(source) : 0;
    return this.lineTable(source).offsetAt({ line, character: Math.max(character - mark, 0) });
  }

  position(source: Source, offset: number): Position {
    const { line, character } = this.lineTable(source).positionAt(offset);
    return { line, character: character + (line === 0 ? this.markWidth(source) : 0) };
  }

  range({ source, start, end }: Span): Range {
    return { start: this.position(source, start), end: this.position(source, end) };
  }

  location(span: Span): Location {
    return { uri: this.uriOf(span.source.path), range: this.range(span) };
  }

  textEdit({ span, text }: Edit): TextEdit {
    return { range: this.range(span), newText: text };
  }

  workspaceEdit(edits: readonly Edit[]): WorkspaceEdit {
    const files = [...editsByFile(edits)].map(([path, own]) => [
      this.uriOf(path),
      own.map((edit) => this.textEdit(edit)),
    ]);
    return { changes: Object.fromEntries(files) };
  }

  /** The protocol also ends a line at a lone CR, which Bend does not. */
  private lineTable(source: Source): TextDocument {
    const table = this.lineTables.get(source) ?? TextDocument.create("", "bend", 0, source.text);
    this.lineTables.set(source, table);
    return table;
  }

  /** Most editors hide a byte-order mark. One that sends it also counts it. */
  private markWidth({ path }: Source): number {
    return Number(this.host.files.get(path)?.startsWith("\uFEFF") ?? false);
  }
}
