// The language server, on the worker's side of the relay: its start, and what it is told of files.

import type { MessagePort } from "node:worker_threads";
import * as lsp from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import manifest from "../../package.json" with { type: "json" };
import { Publisher } from "./diagnostics.js";
import { Inbox } from "./inbox.js";
import { answerRequests, capabilitiesFor } from "./requests.js";
import { Session } from "./session.js";

/** Serves until the client says `exit`, which ends the thread. */
export function serve(port: MessagePort, budget: number | undefined): void {
  const inbox = new Inbox(port);
  const connection = lsp.createConnection(inbox, new lsp.PortMessageWriter(port), { messageStrategy: inbox.strategy });
  const session = new Session(inbox, budget);
  const publisher = new Publisher(session, connection);
  const { documents } = session;
  const filesChanged = (): void => {
    session.forgetFiles();
    session.project.forgetPrograms();
    publisher.refresh();
  };

  connection.onInitialize(({ capabilities, workspaceFolders, rootUri }) => {
    session.capabilities = capabilities;
    const uris = workspaceFolders?.map(({ uri }) => uri) ?? (rootUri ? [rootUri] : []);
    for (const uri of uris) documents.folders.add(documents.pathOf(uri));
    return { capabilities: capabilitiesFor(capabilities), serverInfo: { name: "bendts", version: manifest.version } };
  });
  connection.onInitialized(() => {
    connection.onNotification(lsp.DidChangeWorkspaceFoldersNotification.type, ({ event }) => {
      for (const { uri } of event.removed) documents.folders.delete(documents.pathOf(uri));
      for (const { uri } of event.added) documents.folders.add(documents.pathOf(uri));
      filesChanged();
    });
    if (!session.capabilities.workspace?.didChangeWatchedFiles?.dynamicRegistration) return;
    // Without the watcher, a change on disk is still seen at the next edit.
    const watchers = [{ globPattern: "**/*.bend" }];
    connection.client.register(lsp.DidChangeWatchedFilesNotification.type, { watchers }).catch(() => {});
  });
  connection.onDidChangeWatchedFiles(filesChanged);

  const buffers = new lsp.TextDocuments(TextDocument);
  buffers.onDidOpen(filesChanged);
  buffers.onDidSave(filesChanged);
  buffers.onDidChangeContent(({ document }) => publisher.refresh(documents.update(document)));
  buffers.onDidClose(({ document }) => {
    documents.close(document.uri);
    filesChanged();
  });
  buffers.listen(connection);

  answerRequests(connection, session);
  connection.listen();
}
