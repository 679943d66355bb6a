// The main thread of the language server. It only carries messages between the standard streams and a worker, which
// has a large stack, and whose long checks therefore never keep a message from arriving.

import { finished } from "node:stream";
import type { Worker } from "node:worker_threads";
import { type Message, StreamMessageReader, StreamMessageWriter } from "vscode-languageserver/node";

/** Gives the status of the process, once the worker has ended. */
export function relay(worker: Worker): Promise<number> {
  const writer = new StreamMessageWriter(process.stdout);
  let written: Promise<unknown> = Promise.resolve();
  // A client that no longer reads has gone, and its end of standard input closes too.
  worker.on("message", (message: Message) => (written = writer.write(message).catch(() => {})));

  const reader = new StreamMessageReader(process.stdin);
  reader.listen((message) => worker.postMessage(message));
  reader.onError((error) => console.error(`bendts: cannot read a message: ${error.message}`));
  // The reader still has the last messages to hand on.
  finished(process.stdin, () => setTimeout(() => worker.postMessage({ jsonrpc: "2.0", method: "exit" }), 50));

  return new Promise<number>((resolve, reject) => worker.on("exit", resolve).on("error", reject)).finally(() => {
    process.stdin.destroy();
    return written;
  });
}
