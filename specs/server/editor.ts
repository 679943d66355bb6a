// An editor for specs: it drives the real server over standard input and output.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "pathe";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { createMessageConnection } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { URI } from "vscode-uri";
import { BIN } from "../support/command.js";
import { folderWith } from "../support/folder.js";

/** Marks the cursor in a text that is opened or typed. */
const CURSOR = "‸";

const CAPABILITIES = {
  textDocument: {
    hover: { contentFormat: ["markdown"] },
    rename: { prepareSupport: true },
    documentSymbol: { hierarchicalDocumentSymbolSupport: true },
    signatureHelp: { signatureInformation: { parameterInformation: { labelOffsetSupport: true } } },
  },
  workspace: { workspaceFolders: true, didChangeWatchedFiles: { dynamicRegistration: true } },
};

export class Server {
  readonly process = spawn(process.execPath, [BIN, "lsp", "--stdio"], { stdio: ["pipe", "pipe", "inherit"] });
  readonly connection = createMessageConnection(this.process.stdout, this.process.stdin);
  readonly published = new Map();
  readonly registrations = [];
  readonly logged = [];
  capabilities;

  async start(capabilities: object = CAPABILITIES) {
    const { connection } = this;
    connection.onNotification("textDocument/publishDiagnostics", (sent) => this.published.set(sent.uri, sent));
    connection.onNotification("window/logMessage", ({ message }) => this.logged.push(message));
    connection.onRequest("client/registerCapability", (asked) => void this.registrations.push(...asked.registrations));
    connection.listen();
    const answer = await connection.sendRequest("initialize", { processId: process.pid, rootUri: null, capabilities });
    this.capabilities = answer.capabilities;
    await connection.sendNotification("initialized", {});
    return this;
  }

  /** Gives the status of the process. */
  async stop() {
    const exited = once(this.process, "exit");
    await this.connection.sendRequest("shutdown");
    await this.connection.sendNotification("exit");
    return (await exited)[0];
  }

  /** A workspace folder with these files in it, which lasts for one test. */
  folder(files: Record<string, string> = {}) {
    const editor = new Editor(this, folderWith(files));
    const folders = [{ uri: editor.uri(""), name: "project" }];
    const change = (event) => this.connection.sendNotification("workspace/didChangeWorkspaceFolders", { event });
    change({ added: folders, removed: [] });
    onTestFinished(async () => {
      for (const name of [...editor.buffers.keys()]) editor.close(name);
      await change({ added: [], removed: folders });
      expect(this.logged).toEqual([]);
    });
    return editor;
  }
}

/** One server for all the tests of a file. */
export function sharedServer() {
  let server: Server;
  beforeAll(async () => {
    server = await new Server().start();
  });
  afterAll(() => server.stop());
  /** Opens `main.bend` with this text, among `files`. */
  const edit = (text: string, files: Record<string, string> = {}) => server.folder(files).open("main.bend", text);
  return { edit, server: () => server };
}

export class Editor {
  readonly buffers = new Map<string, TextDocument>();
  /** The file last opened or typed in, and the cursor in it. */
  name = "main.bend";
  position = { line: 0, character: 0 };
  private version = 0;

  constructor(
    readonly server: Server,
    readonly root: string,
  ) {}

  uri(name: string) {
    return name.includes(":") ? name : URI.file(join(this.root, name)).toString();
  }

  nameOf(uri: string) {
    return URI.parse(uri).path.replace(`${this.root}/`, "");
  }

  text(name = this.name) {
    return (
      this.buffers.get(name)?.getText() ?? readFileSync(name.startsWith("/") ? name : join(this.root, name), "utf8")
    );
  }

  open(name: string, marked = this.text(name)) {
    const document = this.place(name, marked);
    const textDocument = { uri: document.uri, languageId: "bend", version: this.version, text: document.getText() };
    this.notify("textDocument/didOpen", { textDocument });
    return this;
  }

  /** Sends the change as one range, as editors do. */
  type(marked: string, name = this.name) {
    const before = this.buffers.get(name);
    const [old, text] = [before.getText(), this.place(name, marked).getText()];
    let line = 0;
    const [oldLines, lines] = [old.split("\n"), text.split("\n")];
    while (line < Math.min(oldLines.length, lines.length) - 1 && oldLines[line] === lines[line]) line++;
    const range = { start: { line, character: 0 }, end: before.positionAt(old.length) };
    const contentChanges = [{ range, text: lines.slice(line).join("\n") }];
    this.notify("textDocument/didChange", { textDocument: { uri: before.uri, version: this.version }, contentChanges });
    return this;
  }

  close(name: string) {
    this.buffers.delete(name);
    this.notify("textDocument/didClose", { textDocument: { uri: this.uri(name) } });
  }

  /** Moves the cursor to where `marked`, a piece of the text with the cursor in it, first occurs. */
  at(marked: string, name = this.name) {
    const start = this.text(name).indexOf(marked.replace(CURSOR, ""));
    expect(start, marked).toBeGreaterThanOrEqual(0);
    this.name = name;
    this.position = this.document(name).positionAt(start + Math.max(marked.indexOf(CURSOR), 0));
    return this;
  }

  notify(method: string, parameters: object) {
    void this.server.connection.sendNotification(method, parameters);
  }

  /** A request about the current file and cursor. */
  ask(method: string, more: object = {}) {
    const parameters = { textDocument: { uri: this.uri(this.name) }, position: this.position, ...more };
    return this.server.connection.sendRequest(method.includes("/") ? method : `textDocument/${method}`, parameters);
  }

  async hover() {
    return (await this.ask("hover"))?.contents.value;
  }

  /** The last diagnostics sent for a file, once they are those of its current version. */
  async diagnostics(name = this.name) {
    const sent = () => this.server.published.get(this.uri(name));
    await eventually(() => sent() !== undefined && sent().version === this.buffers.get(name)?.version).toBe(true);
    return sent().diagnostics;
  }

  async codes(name = this.name) {
    return (await this.diagnostics(name)).map(({ code }) => code);
  }

  actions(more: object = {}) {
    const range = { start: this.position, end: this.position };
    return this.ask("codeAction", { range, context: { diagnostics: [], ...more } });
  }

  apply({ changes }) {
    for (const [uri, edits] of Object.entries(changes)) {
      const name = this.nameOf(uri);
      if (!this.buffers.has(name)) this.open(name);
      this.type(TextDocument.applyEdits(this.document(name), edits), name);
    }
    return this;
  }

  /** A location as `file:line:text`. */
  show({ uri, range }) {
    const name = this.nameOf(uri);
    return `${name}:${range.start.line + 1}:${this.document(name).getText(range)}`;
  }

  document(name = this.name) {
    return TextDocument.create(this.uri(name), "bend", 0, this.text(name));
  }

  private place(name: string, marked: string) {
    const document = TextDocument.create(this.uri(name), "bend", ++this.version, marked.replace(CURSOR, ""));
    this.buffers.set(name, document);
    this.name = name;
    this.position = document.positionAt(Math.max(marked.indexOf(CURSOR), 0));
    return document;
  }
}

export function eventually(read: () => unknown) {
  return expect.poll(read, { interval: 2, timeout: 60_000 });
}

export const crlf = (text: string) => text.replaceAll("\n", "\r\n");
