// Starts the language server, and connects the goal view to it.

import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { commands, type ExtensionContext, window, workspace } from "vscode";
import { type Executable, LanguageClient } from "vscode-languageclient/node";
import { GoalView } from "./goal-view.js";

let client: LanguageClient | undefined;

export async function activate({ subscriptions }: ExtensionContext): Promise<void> {
  const goals = new GoalView(() => client);
  subscriptions.push(
    ...goals.register(),
    commands.registerCommand("bendts.restart", start),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("bendts.path") && start()),
  );
  await commands.executeCommand("setContext", "bendts.active", true);
  await start();
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) await client.stop();
}

async function start(): Promise<void> {
  await deactivate();
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "bend" }));
  client = new LanguageClient("bendts", "Bend", server(), { documentSelector });
  try {
    await client.start();
  } catch {
    void window.showErrorMessage("bendts did not start. Install it in this project, or set `bendts.path`.");
  }
}

function server(): Executable {
  const args = ["lsp", "--stdio"];
  const folders = (workspace.workspaceFolders ?? []).map(({ uri }) => uri.fsPath);
  const chosen = workspace.getConfiguration("bendts").get<string>("path");
  const installed = folders.map((folder) => join(folder, "node_modules/bendts/bin/bendts.js")).find(existsSync);
  const script = chosen ? resolve(folders[0] ?? "", chosen) : installed;
  if (script !== undefined) return { command: "node", args: [script, ...args] };
  // On Windows, npm installs a command as a batch file.
  return { command: "bendts", args, options: { shell: process.platform === "win32" } };
}
