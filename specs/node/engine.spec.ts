import { afterEach, expect, test, vi } from "vitest";

afterEach(() => vi.restoreAllMocks());

async function freshEngine() {
  vi.resetModules();
  vi.spyOn(process, "versions", "get").mockReturnValue({ ...process.versions, v8: "11.3" });
  const setFlags = vi.spyOn(process.getBuiltinModule("node:v8"), "setFlagsFromString").mockImplementation(() => {});
  return { setFlags, ...(await import("../../compiler/node/engine.js")) };
}

test("a short check sets no flag, and a longer one takes each stage once", async () => {
  const { setFlags, tuneForChecking } = await freshEngine();
  tuneForChecking(1_000);
  expect(setFlags).not.toHaveBeenCalled();
  tuneForChecking(6_000);
  tuneForChecking(7_000);
  expect(setFlags).toHaveBeenCalledOnce();
});

test("a run that will save the code cache sets none, so that later runs accept the cache", async () => {
  const { setFlags, tuneForChecking, keepDefaultFlags } = await freshEngine();
  keepDefaultFlags();
  tuneForChecking(200_000);
  expect(setFlags).not.toHaveBeenCalled();
});
