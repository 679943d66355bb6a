// Keeps the client's diagnostics current. Each open file is checked as an entry, the one last edited first, and one
// in each turn of the event loop so that requests are answered in between.

import * as lsp from "vscode-languageserver";
import { Cancelled } from "../program/mishaps.js";
import type { Program } from "../program/program.js";
import type { Diagnostic, Severity } from "../source/diagnostic.js";
import type { Documents } from "./documents.js";
import { disturbs, type Letter } from "./inbox.js";
import type { Session } from "./session.js";

const SEVERITIES: Readonly<Record<Severity, lsp.DiagnosticSeverity>> = {
  error: lsp.DiagnosticSeverity.Error,
  warning: lsp.DiagnosticSeverity.Warning,
  note: lsp.DiagnosticSeverity.Information,
};

export class Publisher {
  private queue: string[] = [];
  private isScheduled = false;
  /** What this round's checks have found, by the path of the entry. */
  private readonly found = new Map<string, readonly Diagnostic[]>();
  /** What the client was last sent, by URI. */
  private readonly sent = new Map<string, string>();
  /** The programs whose entries the client has heard of. */
  private readonly reported = new WeakSet<Program>();

  constructor(
    private readonly session: Session,
    private readonly connection: lsp.Connection,
  ) {}

  /** Starts a new round. */
  refresh(edited?: string): void {
    this.queue = [...new Set([edited ?? [], ...this.session.documents.open.keys()].flat())];
    this.found.clear();
    this.schedule();
  }

  private schedule(): void {
    if (this.isScheduled) return;
    this.isScheduled = true;
    setImmediate(() => {
      this.isScheduled = false;
      if (this.queue.length > 0) this.checkNext();
      if (this.queue.length > 0) this.schedule();
      else this.finishRound();
    });
  }

  private checkNext(): void {
    const { session } = this;
    const [path] = this.queue;
    const uri = session.documents.uriOf(path);
    // A request about this file would only start the same check again.
    const cannotWait = ({ id, method, params }: Letter): boolean =>
      id !== undefined && (params?.textDocument?.uri !== uri || method === "textDocument/formatting");
    const givesWayTo = (letter: Letter): boolean => disturbs(letter) || cannotWait(letter);
    if (session.inbox.waiting().some(givesWayTo)) return;
    try {
      session.unless(givesWayTo, () => this.check(path));
    } catch (error) {
      if (error instanceof Cancelled) return;
      this.connection.console.error(`the check of ${path} failed: ${error instanceof Error ? error.stack : error}`);
    }
    this.queue.shift();
  }

  private check(path: string): void {
    const { project } = this.session;
    const file = project.file(path);
    this.found.set(path, file === undefined || file.module.inBase ? [] : project.diagnostics(file.program));
    this.publish(path, file !== undefined && !this.reported.has(file.program));
    if (file !== undefined) this.reported.add(file.program);
  }

  /** Files that are not open show what their importers found in them. */
  private finishRound(): void {
    const { documents } = this.session;
    const troubled = [...this.found.values()].flat().map(({ span }) => span.source.path);
    const paths = new Set([...this.found.keys(), ...troubled]);
    for (const path of paths) this.publish(path, false);
    const uris = new Set([...paths].map((path) => documents.uriOf(path)));
    for (const uri of [...this.sent.keys()].filter((uri) => !uris.has(uri))) {
      this.sent.delete(uri);
      void this.connection.sendDiagnostics({ uri, diagnostics: [] });
    }
  }

  private publish(path: string, evenIfSame: boolean): void {
    const { documents } = this.session;
    const diagnostics = this.diagnosticsOf(path).map((diagnostic) => toDiagnostic(documents, diagnostic));
    const parameters = { uri: documents.uriOf(path), version: documents.open.get(path)?.version, diagnostics };
    const digest = JSON.stringify(parameters);
    if (!evenIfSame && this.sent.get(parameters.uri) === digest) return;
    this.sent.set(parameters.uri, digest);
    void this.connection.sendDiagnostics(parameters);
  }

  /** A file's own check has the last word, but for the few errors that a file has only when it is imported. */
  private diagnosticsOf(path: string): Diagnostic[] {
    const inFile = (all: readonly Diagnostic[]): Diagnostic[] => all.filter(({ span }) => span.source.path === path);
    const isError = ({ severity }: Diagnostic): boolean => severity === "error";
    const own = this.found.get(path);
    const views = [...this.found.values()].map(inFile);
    const fromImporter = views.find((view) => view.some(isError)) ?? views.find((view) => view.length > 0) ?? [];
    if (own === undefined) return fromImporter;
    return own.some(isError) ? inFile(own) : [...inFile(own), ...fromImporter.filter(isError)];
  }
}

export function toDiagnostic(documents: Documents, diagnostic: Diagnostic): lsp.Diagnostic {
  const { severity, code, message, hint, span, related } = diagnostic;
  return {
    range: documents.range(span),
    severity: SEVERITIES[severity],
    code,
    source: "bendts",
    message: hint === undefined ? message : `${message}\nhint: ${hint}`,
    relatedInformation: related?.map((label) => ({ location: documents.location(label.span), message: label.message })),
  };
}
