// The language server on a long file that imports the tensor laws: the time from a keystroke to its diagnostics, and
// the memory that is kept.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { createMessageConnection } from "vscode-languageserver/node";
import { beside, bestTimes, checking } from "./measure.mjs";

const PACKAGE = "bendts-tensor@1.0.0.0";
const LINES = 5000;
const EDITS = 2000;

/** A layer, a recursive def and its proof, which leans on the laws. */
const section = (at) => `
# Layer ${at}.
def layer${at}(+n: Nat, x: T.Tensor<[n, ${at + 2}n]>, w: T.Tensor<[${at + 2}n, 4n]>) -> T.Tensor<[n, 4n]>:
  product = T.matmul(n, ${at + 2}n, 4n, x, w)
  T.map(~(v => F32.max(v, 0.0)), [n, 4n], product)

def count${at}(n: Nat) -> Nat:
  match n:
    case 0n: 0n
    case 1n+p: 1n+count${at}(p)

law count${at}_same:
  for n: Nat
  {n == count${at}(n) : Nat}

def count${at}_same(n):
  match n:
    case 0n: {==}
    case 1n+p:
      %count${at}_same(p) : {1n+p == 1n+_ : Nat}
      {==}

def swap${at}(+n: Nat) -> {Nat.add(count${at}(n), n) == Nat.add(n, count${at}(n)) : Nat}:
  Laws_arith.add_comm(n, count${at}(n))
`;

function longFile() {
  const laws = readdirSync(beside(`../../../stdlib/${PACKAGE}/laws`));
  const imports = laws.map((name) => `import ${PACKAGE}/laws/${name} as Laws_${name.replace(".bend", "")}\n`);
  let text = `import Base\nimport ${PACKAGE}/tensor.bend as T\n${imports.join("")}`;
  for (let at = 0; text.split("\n").length < LINES; at++) text += section(at);
  return text;
}

async function startServer() {
  const args = [
    "--expose-gc",
    "--require",
    beside("report-heap.cjs"),
    beside("../../../bin/bendts.js"),
    "lsp",
    "--stdio",
  ];
  const server = spawn(process.execPath, args);
  const connection = createMessageConnection(server.stdout, server.stdin);
  connection.listen();
  await connection.sendRequest("initialize", { processId: process.pid, rootUri: null, capabilities: {} });
  return {
    /** Sends a notification, and gives the diagnostics that follow. */
    diagnose: (method, parameters) =>
      new Promise((resolve) => {
        connection.onNotification("textDocument/publishDiagnostics", ({ diagnostics }) => resolve(diagnostics));
        connection.sendNotification(method, parameters);
      }),
    heapMegabytes: async () => {
      server.kill("SIGUSR2");
      return Number((await once(server.stderr, "data"))[0]) / 2 ** 20;
    },
    stop: () => server.kill(),
  };
}

const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

/** Milliseconds and megabytes. Edits visit every layer in turn: one breaks it, and the next mends it differently. */
export async function measureEditor(folder, rounds) {
  const [path, text] = [join(folder, "edited.bend"), longFile()];
  writeFileSync(path, text);
  const uri = pathToFileURL(path).href;
  const places = text.split("\n").flatMap((row, line) => (row.includes("0.0)") ? [[line, row.indexOf("0.0)")]] : []));
  const server = await startServer();
  const [times, colds, heaps] = [[], [], []];
  try {
    await server.diagnose("textDocument/didOpen", { textDocument: { uri, languageId: "bend", version: 0, text } });
    for (let edit = 1; edit <= EDITS; edit++) {
      const [line, character] = places[((edit - 1) >> 1) % places.length];
      const breaks = edit % 2 === 1;
      const range = { start: { line, character }, end: { line, character: character + 100 } };
      const contentChanges = [{ range, text: `${breaks ? `unknown${edit}` : `${edit}.0`})), [n, 4n], product)` }];
      const start = performance.now();
      const found = await server.diagnose("textDocument/didChange", {
        textDocument: { uri, version: edit },
        contentChanges,
      });
      times.push(performance.now() - start);
      if (found.length !== Number(breaks)) throw new Error(`edit ${edit} gave ${JSON.stringify(found)}`);
      // Cold checks take turns with the edits, so that noise falls on both alike.
      if (edit % Math.ceil(EDITS / rounds) === 0 || edit === EDITS) colds.push(...bestTimes([checking(path)], 1));
      if (edit === EDITS / 10 || edit === EDITS) heaps.push(await server.heapMegabytes());
    }
  } finally {
    server.stop();
  }
  return { cold: median(colds), edit: median(times), firstEdits: median(times.slice(0, 10)), heaps };
}
