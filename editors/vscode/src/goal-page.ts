// The HTML of the goal view. It runs no script, and a goal is only ever text in it.

export function goalPage(goals: readonly string[]): string {
  const blocks = goals.map((goal) => `<pre>${goal.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</pre>`);
  return `<!doctype html>
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>pre { font-family: var(--vscode-editor-font-family); white-space: pre-wrap }</style>
${blocks.join("<hr>") || "<p>Put the cursor in the body of a def to see its goal.</p>"}`;
}
