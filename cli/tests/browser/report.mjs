// Opens a report in headless Chromium, and uses it as a designer does.
//
// Usage: node report.mjs CHROMIUM PAGE WHY_JSON SCREENSHOT. The page's second capture is the dojo's,
// and the name of its third has markup in it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";

// Unlike `import`, `require` looks in NODE_PATH.
const { chromium } = createRequire(import.meta.url)("playwright-core");
const [executablePath, file, whyFile, screenshot] = process.argv.slice(2);
const why = JSON.parse(readFileSync(whyFile, "utf8"));
const url = pathToFileURL(file).href;

const browser = await chromium.launch({
  executablePath,
  args: ["--disable-gpu", "--disable-quic"],
});
try {
  const page = await browser.newPage({ viewport: { width: 1200, height: 900 }, offline: true });
  const faults = [];
  page.on("console", (message) => faults.push(`console: ${message.text()}`));
  page.on("pageerror", (error) => faults.push(`error: ${error}`));
  page.on("dialog", (dialog) => faults.push(`dialog: ${dialog.message()}`));
  page.on(
    "request",
    (request) => request.url() === url || faults.push(`request: ${request.url()}`),
  );
  await page.goto(url);

  const firstLoss = page.locator(".press.lost").first();
  const width = async () => (await firstLoss.boundingBox()).width;
  const sentence = () => page.locator("#sentence").textContent();
  const [first, second] = why.files[0].losses;

  await firstLoss.click();
  assert.equal(await sentence(), first.sentence);
  assert.match(await page.locator("#heading").textContent(), new RegExp(`tick ${first.time},`));

  const narrow = await width();
  for (let clicks = 0; clicks < 5; clicks++) {
    await page.click("#zoom-in");
  }
  const zoomed = await width();
  assert.ok(zoomed > 3 * narrow, `zooming in took ${narrow} to ${zoomed}`);

  await firstLoss.hover();
  const { x, y } = await firstLoss.boundingBox();
  await page.mouse.down();
  await page.mouse.move(x - 100, y + 5, { steps: 4 });
  await page.mouse.up();
  assert.ok((await firstLoss.boundingBox()).x < x - 50, "dragging moves the timeline");
  await firstLoss.hover();
  await page.mouse.wheel(0, -100);
  await page.waitForFunction(
    (before) => document.querySelector(".press.lost").getBBox().width > before,
    zoomed,
  );

  await page.click("#next");
  assert.equal(await sentence(), second.sentence);
  await page.locator(".press.used").first().click();
  assert.match(await sentence(), /^The press was used/);

  await page.selectOption("#file", { index: 2 });
  await firstLoss.click();
  assert.match(await sentence(), /<img src=x/);
  assert.equal(await page.locator("img").count(), 0);

  await page.selectOption("#file", { index: 1 });
  await page.locator(".press.missed").last().click();
  assert.ok(
    why.files[1].losses.some((loss) => loss.pattern) && (await sentence()).includes("Step"),
  );
  assert.equal(await page.locator("#causes tr").count(), 1 + why.totals.length);
  assert.ok((await page.locator("figure circle.suggested").count()) >= 2);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= window.innerWidth));
  await page.screenshot({ path: screenshot, fullPage: true });
  assert.deepEqual(faults, []);
} finally {
  await browser.close();
}
