// Both ends of every connection are made here, on loopback, at ports that the system picks.

import { expect, test } from "vitest";
import { NONE, some, toArray, toList, UNIT } from "../../../runtime/core/index.js";
import * as io from "../../../runtime/io/index.js";
import { bytes, errno, latin1, play, script, success } from "./support.js";

const LOOPBACK = "127.0.0.1";
const WAIT = { $: "Wait", rest: UNIT };

function* listening() {
  const listener = success(yield io.tcpListen(LOOPBACK, 0));
  return [listener, listener.server.address().port];
}

function* connected() {
  const [listener, port] = yield* listening();
  const client = success(yield io.tcpConnect(LOOPBACK, port));
  const server = success(yield io.tcpAccept(listener));
  yield io.listenerClose(listener);
  return [client, server];
}

function* readAll(socket) {
  let text = "";
  while (true) {
    const piece = success(yield io.tcpRecv(socket, 1 << 20));
    if (piece.$ === "None") return text;
    text += piece.value;
  }
}

function* bound() {
  const socket = success(yield io.udpBind(LOOPBACK, 0));
  return [socket, socket.socket.address().port];
}

test("TCP carries bytes both ways, at most a limit at a time, until the peer closes", () =>
  play(function* () {
    const [client, server] = yield* connected();
    expect((yield io.tcpTryRecv(server, 10, 0)).snd).toEqual(WAIT);
    expect((yield io.tcpTryRecvBytes(server, 10, 5)).snd).toEqual(WAIT);
    success(yield io.tcpSend(client, "héllo"));
    expect(success(yield io.tcpRecv(server, 3))).toEqual(some("hé"));
    expect(latin1(success(yield io.tcpRecvBytes(server, 100)).value)).toBe("llo");
    success(yield io.tcpSendBytes(server, bytes("back")));
    yield io.socketClose(server);
    expect(success((yield io.tcpTryRecv(client, 100, 60_000)).snd.value)).toEqual(some("back"));
    expect([success(yield io.tcpRecv(client, 1)), success(yield io.tcpRecv(client, 1))]).toEqual([NONE, NONE]);
    yield io.socketClose(client);
  }));

test("polling with no time to wait sees what arrives", () =>
  play(function* () {
    const [client, server] = yield* connected();
    yield io.ioSpawn(io.tcpSend(client, "a"));
    while ((yield io.tcpTryRecv(server, 1, 0)).snd.$ === "Wait");
    yield io.socketClose(client);
    expect(yield* readAll(server)).toBe("");
    yield io.socketClose(server);
  }));

test("a send that runs out of time hands back exactly what the peer will not get", () =>
  play(function* () {
    const [client, server] = yield* connected();
    const block = "0123456789".repeat(20_000);
    let sent = "";
    let poll = { $: "Ready" };
    while (poll.$ === "Ready") {
      poll = (yield io.tcpTrySend(client, block, 1)).snd;
      sent += block.slice(0, block.length - (poll.$ === "Wait" ? toArray(poll.rest).length : 0));
    }
    yield io.ioSpawn(io.ioBind(io.tcpSend(client, `${block}end`), () => io.socketClose(client)));
    expect((yield* readAll(server)) === `${sent}${block}end`).toBe(true);
    yield io.socketClose(server);
  }));

test("sending to a peer that has gone fails with the unsent bytes", () =>
  play(function* () {
    const [client, server] = yield* connected();
    yield io.socketClose(server);
    let result = { $: "Done" };
    while (result.$ === "Done") result = (yield io.tcpSend(client, "lost")).snd;
    expect([32, 104]).toContain(errno(result));
    expect(latin1(result.error.snd)).toBe("lost");
    expect(errno(yield io.tcpSend(client, "again"))).toBeGreaterThan(0);
    yield io.socketClose(client);
  }));

test("listening does not give up the turn, and a task that waits for a socket is no deadlock", () =>
  play(function* () {
    let port: number;
    const connect = function* () {
      yield io.ioSleep(5);
      yield io.socketClose(success(yield io.tcpConnect(LOOPBACK, port)));
    };
    yield io.ioSpawn(io.ioBind(io.ioPure(UNIT), () => (port ? script(connect) : io.ioDie(1, "ran before listen"))));
    const [listener, picked] = yield* listening();
    port = picked;
    expect((yield io.tcpTryAccept(listener, 0)).snd).toEqual(WAIT);
    yield io.socketClose(success(yield io.tcpAccept(listener)));
    expect(errno(yield io.tcpListen(LOOPBACK, port))).toBe(98);
    yield io.listenerClose(listener);
    expect(errno(yield io.tcpConnect(LOOPBACK, port))).toBe(111);
  }));

test("an address, a byte and a limit are checked before anything is done", () =>
  play(function* () {
    for (const host of ["localhost", "127.0.0.01", "127.1", "127.0.0.256", "127.0.0.1\n"]) {
      expect([errno(yield io.tcpListen(host, 0)), errno(yield io.udpBind(host, 0))]).toEqual([22, 22]);
    }
    expect(errno(yield io.tcpConnect(LOOPBACK, 65536))).toBe(22);
    const [client, server] = yield* connected();
    const refused = yield io.tcpSendBytes(client, toList([1, 256]));
    expect([errno(refused), toArray(refused.snd.error.snd)]).toEqual([22, [1, 256]]);
    expect(errno(yield io.tcpRecv(server, 0))).toBe(22);
    yield io.socketClose(client);
    expect(yield* readAll(server)).toBe("");
    yield io.socketClose(server);
  }));

test("UDP carries whole datagrams, cut to the limit, and hands back one that it cannot send", () =>
  play(function* () {
    const [[a, portOfA], [b, portOfB]] = [yield* bound(), yield* bound()];
    expect((yield io.udpTryRecvFrom(b, 10, 2)).snd).toEqual(WAIT);
    success(yield io.udpSendTo(a, LOOPBACK, portOfB, "datagram"));
    success((yield io.udpTrySendBytesTo(a, LOOPBACK, portOfB, bytes(""), 0)).snd.value);
    expect(success(yield io.udpRecvFrom(b, 4))).toMatchObject({ fst: LOOPBACK, snd: { fst: portOfA, snd: "data" } });
    expect(latin1(success(yield io.udpRecvBytesFrom(b, 4)).snd.snd)).toBe("");
    const large = yield io.udpSendTo(a, LOOPBACK, portOfB, "x".repeat(70_000));
    expect([errno(large), large.snd.error.snd.length]).toEqual([90, 70_000]);
    expect([errno(yield io.udpRecvFrom(b, 0)), errno(yield io.udpBind(LOOPBACK, portOfB))]).toEqual([22, 98]);
    yield io.socketClose(a);
    yield io.socketClose(b);
  }));
