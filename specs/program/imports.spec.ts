import { describe, expect, test } from "vitest";
import { check, errorCodes, expectAccepted, expectRejected, report } from "../support/check.js";

const two = "import Base\n\ndef two() -> Nat:\n  2n\n";
const using = (...lines) => `import Base\n${lines.join("\n")}\n\ndef main() -> Nat:\n  N.two()\n`;
const outsideBase = (program) => program.modules.filter(({ inBase }) => !inBase);

describe("load order", () => {
  test("is depth first, with each file once and labelled by its path from the entry", () => {
    const program = expectAccepted(
      {
        "app/main.bend": using("import ./left.bend as L", "import ../lib/n.bend as N"),
        "app/left.bend": "import ../lib/n.bend as N\nimport deep/right.bend as R\n",
        "app/deep/right.bend": "import /project/lib/n.bend as N\n",
        "lib/n.bend": two,
      },
      "app/main.bend",
    );
    expect(outsideBase(program).map(({ label }) => label)).toEqual(["../lib/n", "deep/right", "left", ""]);
  });

  test("a folder above every file may be called anything", () => {
    expectAccepted(
      { "mes données/main.bend": using("import ./n.bend as N"), "mes données/n.bend": two },
      "mes données/main.bend",
    );
  });
});

describe("a faulty import is the only error, however much uses it", () => {
  const uses = "\ndef first(b: N.Box) -> Nat:\n  match b:\n    case N.Box{n}:\n      n\n\ndef N.claim(n):\n  {==}\n";
  test.each([
    ["./missing.bend as N", "unreadable-file"],
    ["./folder.bend as N", "unreadable-file"],
    ["./main.bend as N", "import-cycle"],
    ["./n as N", "import-path"],
    ['"./n.bend" as N', "import-path"],
    [".\\n.bend as N", "import-path"],
    ["./a/../n.bend as N", "import-path"],
    ["././n.bend as N", "import-path"],
    [".//n.bend as N", "import-path"],
    ["../...bend as N", "import-path"],
    ["./2d.bend as N", "import-path"],
    ["lists@1.0/n.bend as N", "import-path"],
    ["lists@1.0.0.01/n.bend as N", "import-path"],
    ["0xAB/n.bend as N", "import-path"],
    ["lists@1.0.0.0/n.bend as N", "missing-package"],
    ["0xab/n.bend as N", "missing-package"],
    ["./n.bend", "bad-import"],
  ])("import %s", (line, code) => {
    expectRejected({ "main.bend": using(`import ${line}`) + uses, "n.bend": two, "folder.bend/x": "" }, code);
  });

  test("but an independent error is still reported", () => {
    const main = `${using("import ./missing.bend as N")}\ndef other() -> Nat:\n  True{}\n\ndef third() -> Nat:\n  nothing\n`;
    expect(errorCodes(check(main))).toHaveLength(3);
  });
});

test("a cycle is one line that names its files, at the import that closes it", () => {
  const program = check({
    "main.bend": "import ./a.bend as A\n",
    "a.bend": "import ./b.bend as B\n",
    "b.bend": "import ./a.bend as A\n",
  });
  expect(errorCodes(program)).toEqual(["import-cycle"]);
  expect(report(program)).toContain("`a.bend` → `b.bend` → `a.bend`");
  expect(report(program)).toContain("--> b.bend:1:8");
});

test("a misspelt file or shipped package gets the right one as its hint", () => {
  expect(report(check({ "main.bend": using("import ./lib/numbrs.bend as N"), "lib/numbers.bend": two }))).toContain(
    "write `./lib/numbers.bend`",
  );
  expect(report(check("import bendts-tensor@2.0.0.0/buffer.bend as B\n"))).toContain(
    "bendts-tensor@1.0.0.0/buffer.bend",
  );
});

test("a declaration that does not parse in one file causes no errors in its importer", () => {
  const broken = "import Base\n\ntype Box is Data:\n  Box{n: }\n\ndef two( -> Nat:\n  2n\n";
  const main = `${using("import ./n.bend as N")}\ndef open(b: N.Box) -> Nat:\n  match b:\n    case N.Box{n}:\n      n\n`;
  const { findings, verdict } = check({ "main.bend": main, "n.bend": broken });
  expect(verdict).toBe("error");
  expect(findings.map(({ module }) => module.label)).toEqual(["n", "n"]);
});

describe("a file as people save it", () => {
  const saved = (change) => ({
    "main.bend": change(`# Two.\n${using("import ./n.bend as N")}`),
    "n.bend": change(two),
  });
  test.each([
    ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
    ["a byte-order mark", (text) => `\uFEFF${text}`],
    ["no last newline", (text) => text.trimEnd()],
  ])("with %s checks", (_, change) => void expectAccepted(saved(change)));

  test("with CR alone is refused, not taken for one long comment", () => {
    expect(
      report(
        expectRejected(
          saved((text) => text.replaceAll("\n", "\r")),
          "unreadable-file",
        ),
      ),
    ).toContain("CR alone");
  });
});
