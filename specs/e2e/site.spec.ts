import { pathToFileURL } from "node:url";
import { join } from "pathe";
import { expect, test } from "vitest";
import { HOSTILE, SAMPLE } from "../browse/catalogues.js";
import { openPage } from "../support/browser.js";
import { bendts } from "../support/command.js";
import { folderWith } from "../support/folder.js";

/** The site lies two folders below what is served. */
async function openSite() {
  const folder = folderWith({ ...SAMPLE, "index.html": "" });
  expect(bendts(folder, "doc", "-o", "some/base").status).toBe(0);
  const page = await openPage(folder);
  const served = new URL("some/base/index.html", page.url()).href;
  return { page, homes: { served, file: pathToFileURL(join(folder, "some/base/index.html")).href } };
}

test.for(["file", "served"] as const)("a reader searches, follows a use and comes back (%s)", async (way) => {
  const { page, homes } = await openSite();
  await page.goto(homes[way]);
  const troubles: string[] = [];
  page.on("pageerror", ({ message }) => troubles.push(message));
  // Leaving a page aborts what it was loading.
  page.on("requestfailed", (request) => /ABORTED/.test(request.failure().errorText) || troubles.push(request.url()));
  page.on("response", (response) => response.status() >= 400 && troubles.push(response.url()));
  const heading = () => page.locator("h1").innerText();

  await page.getByRole("searchbox").fill("sqare room");
  await page.locator(".results a").first().click();
  await expect.poll(heading).toBe("def floor");
  await page.locator("#uses").getByRole("link", { name: "area", exact: true }).click();
  await expect.poll(heading).toBe("def area");
  expect(await page.locator("main").innerText()).toContain(HOSTILE);
  expect(await page.locator("img").count()).toBe(0);
  await page.locator("#used-by").getByRole("link", { name: "floor" }).click();
  await expect.poll(heading).toBe("def floor");

  await page.getByRole("searchbox").fill("shape covers");
  await page.keyboard.press("Enter");
  await page.waitForURL(/search\.html/);
  expect(await page.locator(".results li").first().innerText()).toContain(HOSTILE);
  expect(await page.locator("img").count()).toBe(0);
  expect(troubles).toEqual([]);
});

test("on a phone, in the dark and without scripts, pages fit and lead to one another", async () => {
  const { page: first, homes } = await openSite();
  const setting = { javaScriptEnabled: false, colorScheme: "dark", viewport: { width: 360, height: 640 } } as const;
  const page = await first.context().browser().newPage(setting);
  await page.goto(homes.file);
  const follow = async (selector: string, text: string) => {
    await page.locator(selector, { hasText: text }).first().click();
    await page.waitForLoadState();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  };
  await follow("main a", "all names");
  await follow("main a", "dot_is_empty");
  await follow("svg a", "area");
  await follow(".source a", "Nat.mul");
  await follow("h2 a", "nat.bend");
  expect(await page.locator(":target").innerText()).toContain("def Nat.mul(");
  expect(await page.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe("rgb(21, 23, 27)");
});
