import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { done, FatalError, fail, NONE, some, UNIT } from "../../../runtime/core/index.js";
import * as io from "../../../runtime/io/index.js";
import { Timers } from "../../../runtime/io/timers.js";
import { linesOf, play, script } from "./support.js";

const spawn = (body) => io.ioSpawn(script(body));
const sayAfter = (ms, text) => io.ioSpawn(io.ioBind(io.ioSleep(ms), () => io.ioPrint(text)));

describe("actions", () => {
  test("a million binds take no stack, nested either way and with or without effects", async () => {
    const count = (n, step) => (n === 0 ? io.ioPure("end") : io.ioBind(step, () => count(n - 1, step)));
    expect(await io.runIO(count(1e6, io.ioPure(UNIT)))).toBe("end");
    expect(await io.runIO(count(1e5, io.ioThreadCount()))).toBe("end");
    let left = io.ioPure(0);
    for (let index = 0; index < 2e5; index++) left = io.ioBind(left, (n) => io.ioPure(n + 1));
    expect(await io.runIO(left)).toBe(2e5);
  });

  test("an action may be a plain function of its continuation", async () => {
    expect(
      await io.runIO(
        io.ioBind(
          (next) => next(20),
          (n) => (next) => next(n + 1),
        ),
      ),
    ).toBe(21);
  });

  test("exit and die stop every task, and reject with the status", async () => {
    let printed = "";
    const ending = (last) =>
      io.runIO(
        io.ioBind(sayAfter(0, "late"), () => last),
        { stdout: (text) => (printed += text) },
      );
    await expect(ending(io.ioExit(3))).rejects.toMatchObject({ name: "ExitError", status: 3, reason: undefined });
    await expect(ending(io.ioDie(0, "why"))).rejects.toMatchObject({ status: 0, message: "why" });
    expect(printed).toBe("");
  });

  test("runIO refuses what is no action", async () => {
    await expect(io.runIO(5)).rejects.toThrow(TypeError);
  });
});

describe("tasks", () => {
  test("a turn lasts 64 effects", async () => {
    const lines = await linesOf(function* () {
      yield io.ioSpawn(io.ioPrint("other"));
      for (let effect = 2; effect <= 66; effect++) yield io.ioPrint(`${effect}`);
    });
    expect(lines.slice(-4)).toEqual(["64", "other", "65", "66"]);
  });

  test("timers fire by deadline after runnable tasks, and the program outlives main", async () => {
    const lines = await linesOf(function* () {
      yield sayAfter(150, "last");
      yield sayAfter(0, "first");
      yield sayAfter(0, "second");
      yield io.ioSpawn(io.ioPrint("runnable"));
    });
    expect(lines).toEqual(["runnable", "first", "second", "last"]);
  });

  test("a busy task does not starve a timer", async () => {
    let woken = false;
    await play(function* () {
      yield spawn(function* () {
        yield io.ioSleep(1);
        woken = true;
      });
      while (!woken) yield io.ioNow();
    });
    expect(woken).toBe(true);
  });

  test("the heap fires the timers that are left by deadline, then by age", () => {
    const settings = fc.array(fc.record({ deadline: fc.integer({ min: -5, max: 0 }), cancelled: fc.boolean() }), {
      size: "medium",
    });
    const property = fc.property(settings, (all) => {
      const timers = new Timers();
      const fired = [];
      const set = all.map((setting) => timers.at(setting.deadline, () => fired.push(all.indexOf(setting))));
      for (const [index, timer] of set.entries()) if (all[index].cancelled) timers.cancel(timer);
      timers.fireDue();
      const kept = [...all.keys()].filter((index) => !all[index].cancelled);
      expect(fired).toEqual(kept.sort((a, b) => all[a].deadline - all[b].deadline));
    });
    fc.assert(property, { seed: 1 });
  });
});

describe("channels", () => {
  test("a full channel serves its senders in order, and keeps its buffer when closed", () =>
    play(function* () {
      const channel = yield io.chanNew(1);
      const sent = [];
      for (const value of ["a", "b", "c"]) {
        yield spawn(function* () {
          sent.push(yield io.chanSend(channel, value));
        });
      }
      yield io.ioSleep(0);
      expect(yield io.chanRecv(channel)).toEqual(some("a"));
      yield io.chanClose(channel);
      expect([yield io.chanRecv(channel), yield io.chanRecv(channel)]).toEqual([some("b"), NONE]);
      expect(yield io.chanSend(channel, "d")).toEqual(fail("d"));
      yield io.ioSleep(0);
      expect(sent).toEqual([done(UNIT), done(UNIT), fail("c")]);
    }));

  test("a proof, which is null, passes through a channel of no capacity", () =>
    play(function* () {
      const channel = yield io.chanNew(0);
      yield io.ioSpawn(io.chanSend(channel, null));
      expect(yield io.chanRecv(channel)).toEqual(some(null));
    }));

  test("a task that has run out of time is not served", () =>
    play(function* () {
      const channel = yield io.chanNew(0);
      expect(yield io.chanTrySend(channel, 1, 0)).toEqual({ $: "Wait", rest: 1 });
      expect(yield io.chanTrySend(channel, 2, 2)).toEqual({ $: "Wait", rest: 2 });
      expect(yield io.chanTryRecv(channel, 2)).toEqual({ $: "Wait", rest: UNIT });
      expect(yield io.chanTrySend(channel, 3, 0)).toEqual({ $: "Wait", rest: 3 });
    }));

  test("a time limit that was met does not keep the program waiting", () =>
    play(function* () {
      const channel = yield io.chanNew(0);
      yield io.ioSpawn(io.chanSend(channel, 7));
      expect(yield io.chanTryRecv(channel, 4294967295)).toEqual({ $: "Ready", value: some(7) });
    }));

  test("a task left waiting is a deadlock, even after main", async () => {
    const stuck = io.runIO(io.ioBind(io.chanNew(0), (channel) => io.ioSpawn(io.chanRecv(channel))));
    await expect(stuck).rejects.toEqual(new FatalError("bend: deadlock: every computation waits on a channel"));
  });
});
