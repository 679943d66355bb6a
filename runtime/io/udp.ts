// UDP, over Node's `dgram`.

import type * as dgram from "node:dgram";
import { done, fail, type Pair, type Poll, pair, type Result, type U32, UNIT, type Unit } from "../core/values.js";
import { effect, Held, type IO, ioBind, ioPure } from "./actions.js";
import { type Bytes, bytesOfList, decode, encode, listOfBytes } from "./bytes.js";
import { type Failure, failure, failureOf, refuse, type Try } from "./failures.js";
import { builtin } from "./host.js";
import { Queue } from "./queue.js";
import {
  checkAddress,
  Endpoint,
  type Operation,
  opened,
  receiving,
  type Socket,
  waitAtMost,
  waitFor,
} from "./sockets.js";

/** Node reads every datagram as it arrives. Past this many unread ones, more are dropped, as a kernel would. */
const MOST_UNREAD = 1024;

/** A host, a port and data. */
type Datagram<Data> = Pair<string, Pair<U32, Data>>;
type Sent<Data> = Result<Pair<Failure, Data>, Unit>;
type Arrival = Readonly<{ bytes: Uint8Array; from: dgram.RemoteInfo } | { error: Error }>;

class Port extends Endpoint {
  readonly inbox = new Queue<Arrival>();

  constructor(readonly socket: dgram.Socket) {
    super();
    const arrive = (arrival: Arrival) => {
      if (this.inbox.size < MOST_UNREAD) this.inbox.push(arrival);
      this.changed();
    };
    socket.unref();
    socket.on("message", (bytes, from) => arrive({ bytes, from }));
    socket.on("error", (error) => arrive({ error }));
  }

  close(): void {
    this.socket.close();
  }
}

export function udpBind(host: string, port: U32): IO<Try<Socket>> {
  const bind = () =>
    new Promise<Socket>((resolve, reject) => {
      checkAddress(host, port);
      const socket = builtin("dgram").createSocket("udp4");
      const abandon = (error: Error) => socket.close(() => reject(error));
      socket.once("error", abandon);
      socket.bind({ address: host, port, exclusive: true }, () => resolve(new Port(socket.off("error", abandon))));
    });
  return effect((scheduler) => new Held(opened(scheduler, bind)));
}

function send<Data extends string | Bytes>(
  socket: Socket,
  host: string,
  port: U32,
  data: Data,
): IO<Pair<Socket, Sent<Data>>> {
  const transmit = () =>
    new Promise<Sent<Data>>((resolve, reject) => {
      const bytes = typeof data === "string" ? encode(data) : bytesOfList(data);
      checkAddress(host, port);
      if (bytes === null || port === 0) refuse("EINVAL");
      if (!(socket instanceof Port)) refuse("ENOTSUP");
      socket.socket.send(bytes, port, host, (error) => (error ? reject(error) : resolve(done(UNIT))));
    });
  const handBack = (error: unknown): Sent<Data> => fail(pair(failureOf(error), data));
  return effect(
    () =>
      new Held(
        transmit()
          .catch(handBack)
          .then((sent) => pair(socket, sent)),
      ),
  );
}

/** Node takes a datagram at once, so a send never runs out of time. */
function ready<Data>(sending: IO<Pair<Socket, Sent<Data>>>): IO<Pair<Socket, Poll<Sent<Data>, Data>>> {
  return ioBind(sending, ({ fst, snd }) =>
    ioPure(pair<Socket, Poll<Sent<Data>, Data>>(fst, { $: "Ready", value: snd })),
  );
}

function reading<Data>(
  socket: Socket,
  limit: U32,
  convert: (bytes: Uint8Array) => Data,
): () => Operation<Try<Datagram<Data>>, Unit> {
  return receiving<Try<Datagram<Data>>>(() => {
    if (limit === 0) return fail(failure("EINVAL"));
    if (!(socket instanceof Port)) return fail(failure("ENOTSUP"));
    if (socket.inbox.size === 0) return undefined;
    const arrival = socket.inbox.shift();
    if ("error" in arrival) return fail(failureOf(arrival.error));
    return done(pair(arrival.from.address, pair(arrival.from.port, convert(arrival.bytes.subarray(0, limit)))));
  });
}

export function udpSendTo(socket: Socket, host: string, port: U32, text: string): IO<Pair<Socket, Sent<string>>> {
  return send(socket, host, port, text);
}

export function udpSendBytesTo(socket: Socket, host: string, port: U32, bytes: Bytes): IO<Pair<Socket, Sent<Bytes>>> {
  return send(socket, host, port, bytes);
}

export function udpTrySendTo(
  socket: Socket,
  host: string,
  port: U32,
  text: string,
  _ms: U32,
): IO<Pair<Socket, Poll<Sent<string>, string>>> {
  return ready(send(socket, host, port, text));
}

export function udpTrySendBytesTo(
  socket: Socket,
  host: string,
  port: U32,
  bytes: Bytes,
  _ms: U32,
): IO<Pair<Socket, Poll<Sent<Bytes>, Bytes>>> {
  return ready(send(socket, host, port, bytes));
}

export function udpRecvFrom(socket: Socket, limit: U32): IO<Pair<Socket, Try<Datagram<string>>>> {
  return waitFor(socket, reading(socket, limit, decode));
}

export function udpRecvBytesFrom(socket: Socket, limit: U32): IO<Pair<Socket, Try<Datagram<Bytes>>>> {
  return waitFor(socket, reading(socket, limit, listOfBytes));
}

export function udpTryRecvFrom(
  socket: Socket,
  limit: U32,
  ms: U32,
): IO<Pair<Socket, Poll<Try<Datagram<string>>, Unit>>> {
  return waitAtMost(ms, socket, reading(socket, limit, decode));
}

export function udpTryRecvBytesFrom(
  socket: Socket,
  limit: U32,
  ms: U32,
): IO<Pair<Socket, Poll<Try<Datagram<Bytes>>, Unit>>> {
  return waitAtMost(ms, socket, reading(socket, limit, listOfBytes));
}
