import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { charFromU32, fail, NIL, pair, toArray, toList } from "../../../runtime/core/index.js";
import * as io from "../../../runtime/io/index.js";
import { folderWith } from "../../support/folder.js";
import { bytes, errno, latin1, linesOf, play, success } from "./support.js";

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
  vi.unstubAllGlobals();
});

const fileWith = (name: string, content: string) => join(folderWith({ [name]: content }), name);

describe("files", () => {
  test("each mode opens as it should", () =>
    play(function* () {
      const path = join(folderWith(), "modes");
      expect(yield io.fileOpen(path, "r")).toEqual(fail(pair(2, "No such file or directory")));
      for (const [mode, text, expected] of [
        ["x", "abc", "abc"],
        ["a", "d", "abcd"],
        ["r+", "X", "Xbcd"],
        ["w", "é", "é"],
      ]) {
        const file = success(yield io.fileOpen(path, mode));
        success(yield io.fileWrite(file, text));
        yield io.fileClose(file);
        expect(readFileSync(path, "utf8")).toBe(expected);
      }
      expect(statSync(path).mode & 0o133).toBe(0);
      expect(errno(yield io.fileOpen(path, "x"))).toBe(17);
      expect(errno(yield io.fileOpen(path, "constructor"))).toBe(22);
      expect(errno(yield io.fileOpen(`${path}\0`, "r"))).toBe(84);
      expect(errno(yield io.fileOpenBytes(toList([256]), "r"))).toBe(22);
    }));

  test.each(["r", "r+"])("lines and bytes share one position in mode %s", (mode) =>
    play(function* () {
      const long = "x".repeat(70_000);
      const file = success(yield io.fileOpen(fileWith("lines", `\ufeffone\r\ntwo three\n${long}\nlast`), mode));
      expect(success(yield io.fileReadLine(file, 100))).toBe("\ufeffone\r\n");
      expect(latin1(success(yield io.fileReadAt(file, 3, 3)))).toBe("one");
      expect(latin1(success(yield io.fileReadBytes(file, 4)))).toBe("two ");
      expect(success(yield io.fileReadLine(file, 2))).toBe("th");
      expect(success(yield io.fileReadLine(file, 100))).toBe("ree\n");
      expect(success(yield io.fileReadLine(file, 4294967295))).toBe(`${long}\n`);
      expect(success(yield io.fileRead(file, 4294967295))).toBe("last");
      expect(success(yield io.fileReadLine(file, 100))).toBe("");
      yield io.fileClose(file);
    }),
  );

  test("a write follows the line that was read, and write_at leaves the position", () =>
    play(function* () {
      const path = fileWith("edit", "one\ntwo\n");
      const file = success(yield io.fileOpen(path, "r+"));
      yield io.fileReadLine(file, 100);
      success(yield io.fileWriteAt(file, 8, bytes("!")));
      success(yield io.fileWriteBytes(file, bytes("T")));
      expect(errno(yield io.fileWriteBytes(file, toList([65, 256])))).toBe(22);
      expect(success(yield io.fileSize(file))).toBe(9);
      yield io.fileClose(file);
      expect(readFileSync(path, "utf8")).toBe("one\nTwo\n!");
    }));

  test("a handle refuses what its mode does not allow", () =>
    play(function* () {
      const file = success(yield io.fileOpen(fileWith("log", ""), "a"));
      expect(errno(yield io.fileWriteAt(file, 0, bytes("a")))).toBe(22);
      expect(errno(yield io.fileRead(file, 1))).toBe(9);
      yield io.fileClose(file);
    }));

  test("each read decodes by itself", () =>
    play(function* () {
      const file = success(yield io.fileOpen(fileWith("split", "é"), "r"));
      expect([success(yield io.fileRead(file, 1)), success(yield io.fileRead(file, 1))]).toEqual(["\ufffd", "\ufffd"]);
      yield io.fileClose(file);
    }));

  test("a program that fails leaves no file open", async () => {
    let file: number;
    const failing = play(function* () {
      file = success(yield io.fileOpen(fileWith("left", "a"), "r"));
      yield io.ioExit(1);
    });
    await expect(failing).rejects.toThrow(io.ExitError);
    expect(errno(await io.runIO(io.fileSize(file)))).toBe(9);
  });
});

describe("the process", () => {
  const node = (code, stdin = "", limit = 1000, ms = 60_000) =>
    io.runIO(io.processRun(process.execPath, toList(["-e", code]), stdin, limit, ms));

  test("Process.run feeds the input, and answers the status and both outputs", async () => {
    const echo = 'console.error(fs.readFileSync(0, "utf8")); console.log("out"); process.exit(3)';
    expect(success(await node(echo, "é"))).toEqual(pair(3, pair("out\n", "é\n")));
    expect(success(await node('process.kill(process.pid, "SIGKILL")', "x".repeat(1e6))).fst).toBe(137);
  });

  test.runIf(process.platform === "linux")("Process.run answers a status for a signal that has no name", async () => {
    expect(success(await node("process.kill(process.pid, 34)")).fst).toBe(162);
  });

  test("Process.run fails past its limits", async () => {
    expect(errno(await node('console.log("12345"); console.error("12345")', "", 11))).toBe(27);
    expect(errno(await node("for (;;);", "", 10, 20))).toBe(110);
    expect([errno(await node("", "", 0)), errno(await node("", "", 1, 0)), errno(await node("\0"))]).toEqual([
      22, 22, 22,
    ]);
    for (const program of ["", join(folderWith(), "absent")]) {
      expect(errno(await io.runIO(io.processRun(program, NIL, "", 1, 1000)))).toBe(2);
    }
  });

  test("the environment has only its own variables", async () => {
    vi.stubEnv("BENDTS_SPEC", "");
    expect(success(await io.runIO(io.ioGetEnv("BENDTS_SPEC")))).toBe("");
    for (const name of ["", "constructor", "BENDTS_SPEC\0", "BENDTS_SPEC="]) {
      expect(errno(await io.runIO(io.ioGetEnv(name)))).toBe(2);
    }
  });

  test("arguments come as text or bytes", async () => {
    const args = ["tool", "é"];
    expect(toArray(await io.runIO(io.ioArgs(), { args }))).toEqual(args);
    expect(toArray(await io.runIO(io.ioArgsBytes(), { args })).map(latin1)).toEqual(["tool", "\xc3\xa9"]);
  });

  test("a code that is no scalar value leaves as U+FFFD", async () => {
    const lines = await linesOf(function* () {
      yield io.ioPrint([0xd83d, 0xde00, 0x1f600, 0xffffffff].map(charFromU32).join(""));
    });
    expect(lines).toEqual(["\ufffd\ufffd😀\ufffd"]);
  });

  test("no window opens, and sound is silent", async () => {
    const windows = [io.windowOpen("a\0", 0, 0), io.windowOpen("a", 1, 16385), io.windowOpen("a", 1, 16384)];
    expect((await Promise.all(windows.map((action) => io.runIO(action)))).map(errno)).toEqual([84, 22, 95]);
    expect(errno(await io.runIO(io.audioOpen(7999)))).toBe(22);
    expect(await io.runIO(io.audioWrite(success(await io.runIO(io.audioOpen(8000))), NIL))).toMatchObject({ snd: 0 });
  });
});

test("without Node, output goes to the console and the effects that need a system fail with 95", async () => {
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  vi.stubGlobal("process", Object.create(process, { getBuiltinModule: { value: undefined } }));
  const codes = await play(function* () {
    yield io.ioWrite("one ");
    yield io.ioSleep(1);
    yield io.ioWrite("line\nrest");
    const actions = [io.fileOpen("a", "r"), io.processRun("a", NIL, "", 1, 1), io.tcpListen("127.0.0.1", 0)];
    const found = [];
    for (const action of [...actions, io.udpBind("127.0.0.1", 0), io.ioGetEnv("PATH")]) found.push(errno(yield action));
    return found;
  });
  expect(codes).toEqual([95, 95, 95, 95, 2]);
  expect(log.mock.calls).toEqual([["one line"], ["rest"]]);
});
