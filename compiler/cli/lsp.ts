// `bendts lsp`. The command runs twice: on the main thread it relays messages, and in the worker it serves them.

import { type MessagePort, parentPort } from "node:worker_threads";
import { onLargeStack, workerOnLargeStack } from "./large-stack.js";
import type { BudgetOption } from "./programs.js";
import { SUCCESS } from "./terminal.js";

export async function lsp({ budget }: BudgetOption): Promise<number> {
  if (!onLargeStack()) return (await import("../server/relay.js")).relay(workerOnLargeStack());
  (await import("../server/server.js")).serve(parentPort as MessagePort, budget);
  return SUCCESS;
}
