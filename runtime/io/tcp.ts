// TCP, over Node's `net`. No socket keeps Node running: the scheduler does, while a task waits for one.

import type * as net from "node:net";
import {
  done,
  fail,
  type Maybe,
  NONE,
  type Pair,
  type Poll,
  pair,
  type Result,
  some,
  type U32,
  UNIT,
  type Unit,
} from "../core/values.js";
import { effect, Held, type IO, WAITING } from "./actions.js";
import { type Bytes, bytesOfList, decode, encode, listOfBytes } from "./bytes.js";
import { type Failure, failure, failureOf, type Try } from "./failures.js";
import { builtin } from "./host.js";
import { Queue } from "./queue.js";
import type { Scheduler } from "./scheduler.js";
import {
  checkAddress,
  Endpoint,
  type Operation,
  opened,
  owned,
  receiving,
  type Socket,
  socketClose,
  waitAtMost,
  waitFor,
} from "./sockets.js";

/** Node cannot take a write back, so a send that runs out of time counts the piece under way as sent. */
const PIECE = 0x4000;

type Sent = Result<Pair<Failure, Bytes>, Unit>;

class Connection extends Endpoint {
  private inbox: Uint8Array = new Uint8Array(0);

  constructor(private readonly stream: net.Socket) {
    super();
    stream.unref().setNoDelay().on("readable", this.changed).on("end", this.changed).on("error", this.changed);
  }

  receive(limit: U32): Try<Maybe<Uint8Array>> | undefined {
    const { stream } = this;
    if (this.inbox.length === 0) this.inbox = stream.read() ?? this.inbox;
    if (this.inbox.length > 0) {
      const bytes = this.inbox.subarray(0, limit);
      this.inbox = this.inbox.subarray(limit);
      return done(some(bytes));
    }
    if (stream.readableEnded) return done(NONE);
    return stream.errored ? fail(failureOf(stream.errored)) : undefined;
  }

  sending(bytes: Uint8Array): Operation<Sent, Bytes> {
    const { stream } = this;
    let taken = 0;
    let offered = 0;
    const attempt = (): Sent | undefined => {
      while (!stream.errored && stream.writableLength === 0) {
        taken = offered;
        if (taken === bytes.length) return done(UNIT);
        offered = Math.min(taken + PIECE, bytes.length);
        stream.write(bytes.subarray(taken, offered), this.changed);
      }
      return stream.errored ? fail(pair(failureOf(stream.errored), listOfBytes(bytes.subarray(taken)))) : undefined;
    };
    return { attempt, rest: () => listOfBytes(bytes.subarray(offered)) };
  }

  close(): void {
    if (this.stream.writableLength > 0) this.stream.destroySoon();
    else this.stream.destroy();
  }
}

export class Listener extends Endpoint {
  private readonly arrivals = new Queue<Try<Connection>>();

  /** @internal Its declaration would make every caller need Node's types. */
  constructor(private readonly server: net.Server) {
    super();
    const arrive = (arrival: Try<Connection>) => {
      this.arrivals.push(arrival);
      this.changed();
    };
    server.unref();
    server.on("connection", (stream) => arrive(done(new Connection(stream))));
    server.on("error", (error) => arrive(fail(failureOf(error))));
  }

  accept(scheduler: Scheduler): Try<Socket> | undefined {
    if (this.arrivals.size === 0) return undefined;
    const arrival = this.arrivals.shift();
    return arrival.$ === "Done" ? done(owned(scheduler, arrival.value)) : arrival;
  }

  close(): void {
    this.server.close();
    while (this.arrivals.size > 0) {
      const arrival = this.arrivals.shift();
      if (arrival.$ === "Done") arrival.value.close();
    }
  }
}

export function tcpListen(host: string, port: U32): IO<Try<Listener>> {
  const listen = () =>
    new Promise<Listener>((resolve, reject) => {
      checkAddress(host, port);
      const server = builtin("net").createServer({ allowHalfOpen: true }).once("error", reject);
      server.listen({ host, port, exclusive: true }, () => resolve(new Listener(server)));
    });
  return effect((scheduler) => new Held(opened(scheduler, listen)));
}

export function tcpConnect(host: string, port: U32): IO<Try<Socket>> {
  const connect = () =>
    new Promise<Socket>((resolve, reject) => {
      checkAddress(host, port);
      const stream = builtin("net").connect({ host, port, allowHalfOpen: true }).once("error", reject);
      stream.once("connect", () => resolve(new Connection(stream)));
    });
  return effect<Try<Socket>>((scheduler, next) => {
    scheduler.socketWaits++;
    void opened(scheduler, connect).then((answer) => {
      scheduler.socketWaits--;
      scheduler.resume(next, answer);
    });
    return WAITING;
  });
}

function accepting(listener: Listener): () => Operation<Try<Socket>, Unit> {
  return receiving((scheduler) => listener.accept(scheduler));
}

function sending(socket: Socket, data: string | Bytes): () => Operation<Sent, Bytes> {
  return () => {
    const bytes = typeof data === "string" ? encode(data) : bytesOfList(data);
    if (bytes !== null && socket instanceof Connection) return socket.sending(bytes);
    const unsent = bytes === null ? (data as Bytes) : listOfBytes(bytes);
    return { attempt: () => fail(pair(failure(bytes === null ? "EINVAL" : "ENOTSUP"), unsent)), rest: () => unsent };
  };
}

function reading<A>(
  socket: Socket,
  limit: U32,
  convert: (bytes: Uint8Array) => A,
): () => Operation<Try<Maybe<A>>, Unit> {
  return receiving<Try<Maybe<A>>>(() => {
    if (limit === 0) return fail(failure("EINVAL"));
    const result = socket instanceof Connection ? socket.receive(limit) : fail(failure("ENOTSUP"));
    if (result?.$ !== "Done") return result;
    return done(result.value.$ === "Some" ? some(convert(result.value.value)) : NONE);
  });
}

export function listenerClose(listener: Listener): IO<Unit> {
  return socketClose(listener);
}

export function tcpAccept(listener: Listener): IO<Pair<Listener, Try<Socket>>> {
  return waitFor(listener, accepting(listener));
}

export function tcpTryAccept(listener: Listener, ms: U32): IO<Pair<Listener, Poll<Try<Socket>, Unit>>> {
  return waitAtMost(ms, listener, accepting(listener));
}

export function tcpSend(socket: Socket, text: string): IO<Pair<Socket, Sent>> {
  return waitFor(socket, sending(socket, text));
}

export function tcpSendBytes(socket: Socket, bytes: Bytes): IO<Pair<Socket, Sent>> {
  return waitFor(socket, sending(socket, bytes));
}

export function tcpTrySend(socket: Socket, text: string, ms: U32): IO<Pair<Socket, Poll<Sent, Bytes>>> {
  return waitAtMost(ms, socket, sending(socket, text));
}

export function tcpTrySendBytes(socket: Socket, bytes: Bytes, ms: U32): IO<Pair<Socket, Poll<Sent, Bytes>>> {
  return waitAtMost(ms, socket, sending(socket, bytes));
}

export function tcpRecv(socket: Socket, limit: U32): IO<Pair<Socket, Try<Maybe<string>>>> {
  return waitFor(socket, reading(socket, limit, decode));
}

export function tcpRecvBytes(socket: Socket, limit: U32): IO<Pair<Socket, Try<Maybe<Bytes>>>> {
  return waitFor(socket, reading(socket, limit, listOfBytes));
}

export function tcpTryRecv(socket: Socket, limit: U32, ms: U32): IO<Pair<Socket, Poll<Try<Maybe<string>>, Unit>>> {
  return waitAtMost(ms, socket, reading(socket, limit, decode));
}

export function tcpTryRecvBytes(socket: Socket, limit: U32, ms: U32): IO<Pair<Socket, Poll<Try<Maybe<Bytes>>, Unit>>> {
  return waitAtMost(ms, socket, reading(socket, limit, listOfBytes));
}
