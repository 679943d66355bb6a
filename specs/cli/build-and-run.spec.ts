import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "pathe";
import { expect, onTestFinished, test, vi } from "vitest";
import { BIN, bendts } from "../support/command.js";
import { folderWith } from "../support/folder.js";

const answer = (value: string) => `import Base\n\ndef main() -> U32:\n  ${value}\n`;

test("run prints the value, and writes no file", () => {
  const folder = folderWith({ "main.bend": answer("(6 * 7 : U32)") });
  expect(bendts(folder, "run", "main.bend")).toEqual({ status: 0, stdout: "42\n", stderr: "" });
  expect(readdirSync(folder)).toEqual(["main.bend"]);
});

test("run ends with SIGPIPE when the reader of a value leaves", async () => {
  const cwd = folderWith({ "main.bend": 'import Base\ndef main() -> String: String.repeat("x", 1000000n)' });
  const child = spawn(process.execPath, [BIN, "run", "main.bend"], { cwd });
  child.stdout.destroy();
  expect(await once(child, "exit")).toEqual([null, "SIGPIPE"]);
});

test("run passes on its arguments and runs foreign scripts, and says nothing of what is taken on trust", () => {
  const folder = folderWith({
    "shout.js": "io_eff(CID(shout), (text) => text.toUpperCase());",
    "main.bend": `import Base
def shout(text: String) -> IO(String):
  import "./shout.js"
def main() -> IO(Unit):
  do IO<Unit>:
    args : List<String> <- IO.args
    text : String <- shout(List.foldr(~&1, ~String, ~String, ~String.append, args, ""))
    IO.print(text)
    IO.exit(3)`,
  });
  expect(bendts(folder, "run", "main.bend", "--", "-a", "b")).toEqual({
    status: 3,
    stdout: "MAIN.BEND-AB\n",
    stderr: "",
  });
  expect(bendts(folder, "build", "main.bend", "-o", "out")).toMatchObject({
    status: 0,
    stdout: "main.bend: unsafe, built as out/main.ts\n",
    stderr: expect.stringContaining("`shout` is foreign, so it is taken on trust"),
  });
});

test("a fatal error in run shows where in the source it arose", () => {
  const folder = folderWith({
    "main.bend": `import Base
def power(n: Nat) -> Nat:
  match n:
    case 0n: 1n
    case 1n+p: Nat.mul(1000000n, power(p))
def main() -> Nat: power(3n)`,
  });
  const { status, stderr } = bendts(folder, "run", "main.bend");
  expect(status).toBe(1);
  expect(stderr).toMatch(/^bend: a Nat past the largest immediate 2\^48-1\n {4}at power\S* \(main\.bend:5:16\)\n/);
});

test("an error, or a gap in a proof, stops both commands and leaves the output as it was", () => {
  const folder = folderWith({ "main.bend": answer("1") });
  expect(bendts(folder, "build", "main.bend", "-o", "out").status).toBe(0);
  const before = readFileSync(join(folder, "out/main.ts"), "utf8");
  writeFileSync(join(folder, "main.bend"), answer("1n"));
  expect(bendts(folder, "build", "main.bend", "-o", "out")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("main.bend:4:3"),
  });
  expect(readFileSync(join(folder, "out/main.ts"), "utf8")).toBe(before);
  writeFileSync(join(folder, "main.bend"), answer("?TODO"));
  expect(bendts(folder, "run", "main.bend")).toMatchObject({ status: 1, stdout: "" });
});

test("two entry files with one stem, a missing file and a missing -o are wrong calls", () => {
  const folder = folderWith({ "a/main.bend": answer("1"), "b/Main.bend": answer("2") });
  expect(bendts(folder, "build", "a/main.bend", "b/Main.bend", "-o", "out")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("would both be written as"),
  });
  expect(bendts(folder, "run", "none.bend").status).toBe(2);
  expect(bendts(folder, "build", "a/main.bend").status).toBe(2);
  expect(existsSync(join(folder, "out"))).toBe(false);
});

test("build --watch builds again when an import changes", async () => {
  const folder = folderWith({
    "lib.bend": answer("1111"),
    "main.bend": `import ./lib.bend as L\n${answer("L.main()")}`,
  });
  const child = spawn(process.execPath, [BIN, "build", "main.bend", "-o", "out", "--js", "--watch"], { cwd: folder });
  onTestFinished(() => void child.kill());
  const output = () =>
    readdirSync(join(folder, "out"))
      .map((name) => name.endsWith(".js") && readFileSync(join(folder, "out", name), "utf8"))
      .join();
  await vi.waitFor(() => expect(output()).toContain("1111"), 60_000);
  writeFileSync(join(folder, "lib.bend"), answer("2222"));
  await vi.waitFor(() => expect(output()).toContain("2222"), 60_000);
});
