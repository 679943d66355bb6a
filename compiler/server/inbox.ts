// The messages that have reached the worker but are not handled yet. A check looks here now and then, to see whether
// it should give way to one of them.

import { type MessagePort, receiveMessageOnPort } from "node:worker_threads";
import {
  AbstractMessageReader,
  type DataCallback,
  Disposable,
  type Message,
  type MessageStrategy,
} from "vscode-languageserver/node";

/** What is read of a request, a notification or a response. */
export type Letter = Message &
  Readonly<{
    id?: number | string | null;
    method?: string;
    params?: { id?: number | string; textDocument?: { uri: string } } | null;
    /** By `performance.now`. */
    arrival: number;
  }>;

export class Inbox extends AbstractMessageReader {
  /** The message being handled. */
  current: Letter | undefined;
  private readonly unhandled: Letter[] = [];
  private deliver: DataCallback | undefined;

  /** Tells the inbox of each message that the connection takes up. It drops some, such as cancellations. */
  readonly strategy: MessageStrategy = {
    handleMessage: (message, handle) => {
      this.current = message as Letter;
      this.unhandled.splice(0, this.unhandled.indexOf(this.current) + 1);
      return handle(message);
    },
  };

  constructor(private readonly port: MessagePort) {
    super();
  }

  override listen(deliver: DataCallback): Disposable {
    this.deliver = deliver;
    this.port.on("message", (message) => this.receive(message));
    return Disposable.create(() => this.port.close());
  }

  /** Oldest first, with those that arrived while this thread was busy. */
  waiting(): readonly Letter[] {
    for (let next = receiveMessageOnPort(this.port); next !== undefined; next = receiveMessageOnPort(this.port)) {
      this.receive(next.message);
    }
    return this.unhandled;
  }

  private receive(message: Message): void {
    const letter: Letter = { ...message, arrival: performance.now() };
    if (typeof letter.method === "string") this.unhandled.push(letter);
    this.deliver?.(letter);
  }
}

const DISTURBANCES = new Set([
  "textDocument/didChange",
  "textDocument/didOpen",
  "textDocument/didClose",
  "workspace/didChangeWatchedFiles",
  "shutdown",
  "exit",
]);

/** Whether the work under way may be of no use once `letter` is handled. */
export function disturbs({ method }: Letter): boolean {
  return method !== undefined && DISTURBANCES.has(method);
}
