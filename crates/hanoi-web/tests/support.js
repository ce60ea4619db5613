// Drives the built page in headless Chromium.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after } from "node:test";

import { chromium } from "playwright-core";

export const FILE = new URL("../../../dist/hanoi.html", import.meta.url);
const onPath = process.env.PATH.split(delimiter).flatMap((folder) => ["chromium", "google-chrome"].map((name) => join(folder, name)));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? onPath.find(existsSync),
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"],
});
after(() => browser.close());

/** Runs `drive` on a new page, and fails on any console error or request. */
export async function visit(fragment, drive, options = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 }, ...options });
  const page = await context.newPage();
  const faults = [];
  page.setDefaultTimeout(20000);
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => /^(file|data|blob):/.test(request.url()) || faults.push(request.url()));
  try {
    await page.goto(FILE + fragment);
    await drive(page, (text) => page.getByText(text).locator("visible=true").first().waitFor());
  } finally {
    await context.close();
    assert.deepEqual(faults, []);
  }
}

export async function drag(page, from, to) {
  const centre = async (peg) => {
    const box = await page.locator(".board button.peg:visible").nth(peg).boundingBox();
    return [box.x + box.width / 2, box.y + box.height * 0.7];
  };
  await page.mouse.move(...(await centre(from)));
  await page.mouse.down();
  await page.mouse.move(...(await centre(to)), { steps: 4 });
  await page.mouse.up();
}

/** Presses the button that has this name and is on show. */
export const press = (page, name, how = "click") => page.getByRole("button", { name, exact: true })[how]();
