// Opens a report in headless Chromium, and uses it as a designer does.
//
// Usage: node report.mjs CHROMIUM PAGE WHY_JSON FOLDER. The page's second capture is that of
// long_run.cpp, the JSON has its losses from 41:00 to 42:00, and screenshots go into the folder.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";

// Unlike `import`, `require` looks in NODE_PATH.
const { chromium } = createRequire(import.meta.url)("playwright-core");
const [executablePath, file, whyFile, folder] = process.argv.slice(2);
const losses = JSON.parse(readFileSync(whyFile, "utf8")).files.flatMap((it) => it.losses);
const url = pathToFileURL(file).href;
const faults = [];

async function open(browser, options) {
  const page = await browser.newPage({ ...options, offline: true });
  page.on("console", (message) => faults.push(`console: ${message.text()}`));
  page.on("pageerror", (error) => faults.push(`error: ${error}`));
  page.on("dialog", (dialog) => faults.push(`dialog: ${dialog.message()}`));
  page.on("request", (it) => it.url() === url || faults.push(`request: ${it.url()}`));
  await page.addInitScript(() => {
    const fill = CanvasRenderingContext2D.prototype.fillRect;
    window.fills = 0;
    CanvasRenderingContext2D.prototype.fillRect = function (...sides) {
      window.fills++;
      fill.apply(this, sides);
    };
  });
  await page.goto(url);
  return page;
}

const drawn = (page) => page.evaluate(() => new Promise(requestAnimationFrame));
const text = (page, id) => page.locator(`#${id}`).textContent();
const view = async (page) =>
  (await page.locator("#lanes").getAttribute("data-view")).split(" ").map(Number);
const lane = (page, name) => page.locator(".lane", { hasText: name }).locator("canvas").first();

/** The loss of `why` that the page shows. */
async function shown(page) {
  const [heading, sentence] = [await text(page, "heading"), await text(page, "sentence")];
  const isIt = (it) => heading.includes(`tick ${it.time},`) && it.sentence === sentence;
  return losses.find(isIt) ?? assert.fail(`${heading}: ${sentence}`);
}

async function showsTheCauseAndFits(page, name) {
  await page.locator("canvas").last().scrollIntoViewIfNeeded();
  const { y, height } = await page.locator("#details").boundingBox();
  assert.ok(y >= 0 && y + height < page.viewportSize().height / 2, "the cause stays in view");
  await page.evaluate(() => scrollTo(0, 0));
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.ok(width <= page.viewportSize().width, `the page is ${width} wide`);
  await page.screenshot({ path: `${folder}/report-${name}.png` });
}

async function byKeys(page) {
  const type = async (...keys) => {
    for (const key of keys) {
      await page.keyboard.press(key);
    }
  };
  await type("Tab", "Tab", "Tab", "ArrowDown", "Tab", ..."41:30", "Enter");
  const first = await shown(page);
  const distance = (loss) => Math.abs(loss.elapsed - (41 * 60 + 30) * 60);
  assert.ok(distance(first) < Math.min(...losses.map(distance)) + 15, "it is the nearest loss");
  await type(...Array(8).fill("Tab"), "n");
  assert.ok((await shown(page)).elapsed > first.elapsed);
  await type("p");
  assert.equal(await shown(page), first);
  await showsTheCauseAndFits(page, "desktop-light");
  const [start, length] = await view(page);
  await type("-", ...Array(10).fill("ArrowRight"));
  const [later, wider] = await view(page);
  assert.ok(wider === 2 * length && later > start + length);
  await type("n");
  assert.ok((await shown(page)).elapsed >= later * 60, "the next loss follows the view");
  await type("Home");
  assert.ok((await view(page))[1] > 3599);
}

async function withBoundedWork(page) {
  const client = await page.context().newCDPSession(page);
  await client.send("Performance.enable");
  const layouts = async () =>
    (await client.send("Performance.getMetrics")).metrics.find((it) => it.name === "LayoutCount");
  await lane(page, "all presses").hover();
  await drawn(page);
  const [before, [, whole]] = [await layouts(), await view(page)];
  await page.evaluate(() => Object.assign(window, { fills: 0 }));
  await page.keyboard.down("Control");
  for (let turn = 0; turn < 10; turn++) {
    await page.mouse.wheel(0, -4);
    await drawn(page);
  }
  await page.keyboard.up("Control");
  const share = (await view(page))[1] / whole;
  assert.ok(share > 0.6 && share < 0.8, `a trackpad's small steps zoomed to ${share}`);
  const { value } = await layouts();
  assert.ok(value - before.value <= 10, `${value - before.value} layouts`);
  const [fills, elements, lanes] = await page.evaluate(() => [
    window.fills,
    ...["*", "canvas"].map((it) => document.querySelectorAll(it).length),
  ]);
  assert.ok(fills / 10 < lanes * 750 && elements < 6000, `${fills} fills, ${elements} elements`);
  await page.screenshot({ path: `${folder}/report-hour.png` });
  const unmoved = await view(page);
  await page.mouse.wheel(0, 200);
  await page.waitForFunction(() => scrollY > 100);
  assert.deepEqual(await view(page), unmoved, "a plain wheel scrolls the page");
}

async function byMouse(page) {
  await page.fill("#time", "50 s");
  await page.keyboard.press("Enter");
  await page.click("#note");
  assert.match(await text(page, "sentence"), /^<\/script><img src=x/);
  assert.equal(await page.locator("img").count(), 0);
  await page.click("#whole");
  await lane(page, "Melee.Heavy").click();
  assert.match(await text(page, "heading"), /^30:.*Melee\.Heavy$|^29:.*Melee\.Heavy$/);
  const [start] = await view(page);
  const { x, y } = await lane(page, "Melee.Heavy").boundingBox();
  await page.mouse.down();
  await page.mouse.move(x + 10, y + 5, { steps: 4 });
  await page.mouse.up();
  assert.ok((await view(page))[0] > start + 1, "dragging moves the timeline");
  await page.fill("#time", "soon");
  await page.keyboard.press("Enter");
  assert.match(await text(page, "heading"), /^Type a time/);

  await page.goto("about:blank");
  await page.goBack();
  await page.click("#next");
  const isSecond = (await page.locator("#file").inputValue()).startsWith("hour");
  assert.equal((await lane(page, "all presses").count()) > 0, isSecond, "the picker is right");
}

async function byTouch(page) {
  await page.selectOption("#file", { index: 1 });
  await page.fill("#time", "41:30");
  await page.getByText("Go", { exact: true }).tap();
  await shown(page);
  await showsTheCauseAndFits(page, "phone-dark");
  const { x, y } = await lane(page, "ground").boundingBox();
  const client = await page.context().newCDPSession(page);
  const touch = (type, ...places) => {
    const touchPoints = places.map((place, id) => ({ x: x + place, y: y + 9, id }));
    return client.send("Input.dispatchTouchEvent", { type, touchPoints });
  };
  await touch("touchStart", 90, 130);
  await touch("touchMove", 50, 170);
  await touch("touchEnd");
  assert.ok((await view(page))[1] < 2, "a pinch zooms");
}

const args = ["--disable-gpu", "--disable-quic"];
const browser = await chromium.launch({ executablePath, args });
try {
  const desktop = await open(browser, { viewport: { width: 1200, height: 900 } });
  await byKeys(desktop);
  await withBoundedWork(desktop);
  await byMouse(desktop);
  const phone = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };
  await byTouch(await open(browser, { ...phone, deviceScaleFactor: 2, colorScheme: "dark" }));
  assert.deepEqual(faults, []);
} finally {
  await browser.close();
}
