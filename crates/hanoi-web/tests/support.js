// Drives the built page in headless Chromium.

import assert from "node:assert/strict";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after } from "node:test";

import { chromium } from "playwright-core";

export const FILE = new URL("../../../dist/hanoi.html", import.meta.url);
export const onPath = (...names) =>
  process.env.PATH.split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find(existsSync);
const LAUNCH = {
  // The headless shell has the same engine, and takes about half the processor time.
  executablePath: process.env.CHROMIUM ?? onPath("chromium-headless-shell", "chromium", "google-chrome"),
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ],
};
const ROOM = { viewport: { width: 1280, height: 720 } };
let browser;
after(async () => (await browser)?.close());

/** Waits for a text to be on show in a page. */
export const watcher = (page) => (text) => page.getByText(text).locator("visible=true").first().waitFor();

/** Runs `drive` on a new page, and fails on any console error or request that is not `expected`. The script `before` runs ahead of the page's own. */
export async function visit(fragment, drive, { before, expected, ...options } = {}) {
  const context = await newContext(options);
  if (before) await context.addInitScript(before);
  await driveIn(context, fragment, drive, expected);
}

export const newContext = async (options) =>
  (await (browser ??= chromium.launch(LAUNCH))).newContext({ ...ROOM, ...options });

/** Gives a `visit` that starts the browser on one profile each time, and quits it afterwards. */
export function returningUser(test) {
  const profile = mkdtempSync(join(tmpdir(), "hanoi-"));
  test.after(() => rmSync(profile, { recursive: true }));
  return async (fragment, drive) =>
    driveIn(await chromium.launchPersistentContext(profile, { ...LAUNCH, ...ROOM }), fragment, drive);
}

async function driveIn(context, fragment, drive, expected) {
  const page = await context.newPage();
  const faults = [];
  page.setDefaultTimeout(20000);
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => /^(file|data|blob):/.test(request.url()) || faults.push(request.url()));
  try {
    await page.goto(FILE + fragment);
    // The library is compiled after the page has loaded.
    await page.waitForSelector("section:not([hidden])");
    await drive(page, watcher(page));
  } finally {
    await context.close();
    assert.deepEqual(
      faults.filter((fault) => !expected?.test(fault)),
      [],
    );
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

/** Drops files, given as names with their texts, and says whether the browser would leave the page for them. */
export const drop = (page, files) =>
  page.evaluate((files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
    return ["dragover", "drop"].some((type) =>
      document.body.dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true })),
    );
  }, files);

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

/** Types into one of the puzzle's fields, and submits it. */
export async function set(page, name, value) {
  await page.$eval("#puzzle details", (more) => (more.open = true));
  await page.fill(`#puzzle [name=${name}]`, value);
  await page.keyboard.press("Enter");
  await page.$eval(`#puzzle [name=${name}]`, (field) => field.blur());
}

export async function assertInView(page, selector) {
  const [{ y, height }, screen] = [await page.locator(selector).boundingBox(), page.viewportSize()];
  assert.ok(y >= 0 && y + height <= screen.height, `${selector} is at ${y} to ${y + height}`);
}
