// A view that shows the goal at the cursor, and follows it.

import { commands, type Disposable, type WebviewView, type WebviewViewProvider, window, workspace } from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { goalPage } from "./goal-page.js";

const SETTLE_MS = 80;

export class GoalView implements WebviewViewProvider {
  private view: WebviewView | undefined;
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly client: () => LanguageClient | undefined) {}

  register(): Disposable[] {
    const update = (): void => this.updateSoon();
    return [
      window.registerWebviewViewProvider("bendts.goal", this),
      commands.registerCommand("bendts.showGoal", () => commands.executeCommand("bendts.goal.focus")),
      window.onDidChangeTextEditorSelection(update),
      window.onDidChangeActiveTextEditor(update),
      workspace.onDidChangeTextDocument(update),
    ];
  }

  resolveWebviewView(view: WebviewView): void {
    this.view = view;
    view.webview.html = goalPage([]);
    view.onDidChangeVisibility(() => this.updateSoon());
    view.onDidDispose(() => {
      this.view = undefined;
    });
    this.updateSoon();
  }

  private updateSoon(): void {
    clearTimeout(this.timer);
    // A request fails when an edit has outdated it, and that edit asks again.
    this.timer = setTimeout(() => this.update().catch(() => {}), SETTLE_MS);
  }

  private async update(): Promise<void> {
    const [client, editor] = [this.client(), window.activeTextEditor];
    if (!this.view?.visible || !client?.isRunning() || editor?.document.languageId !== "bend") return;
    const place = client.code2ProtocolConverter.asTextDocumentPositionParams(editor.document, editor.selection.active);
    const answer = await client.sendRequest<{ goals: string[] } | null>("bendts/goal", place);
    if (this.view !== undefined) this.view.webview.html = goalPage(answer?.goals ?? []);
  }
}
