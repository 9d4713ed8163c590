/** Input latency and main-thread stalls of the page. */
import type { Page } from "@playwright/test";
import { DIST } from "../browser/site.ts";
import { runInChromium } from "./browser.ts";
import { formatCsv, makeRandomHeats } from "./random-tables.ts";
import { printTable } from "./support.ts";

/** From each input event to the new prediction in the document: the median and the worst of 200. */
async function measureKeystrokes(page: Page): Promise<[number, number]> {
  const box = page.getByLabel("Grade, formula or composition");
  await page.locator(".main-results .estimates").first().waitFor();
  const latenciesMs = await box.evaluate(async (input: HTMLInputElement) => {
    const results = document.querySelector(".main-results");
    const samplesMs: number[] = [];
    for (let i = 0; i < 200; i++) {
      await new Promise((resolve) => setTimeout(resolve, 100));
      const [before, start] = [results.textContent, performance.now()];
      input.value = `Fe-${(i % 2 ? 22 : 17) + i / 100}Cr-12Ni-${i % 2 ? 3 : 1}Mo`;
      input.dispatchEvent(new InputEvent("input", { bubbles: true }));
      while (results.textContent === before)
        await new Promise((resolve) =>
          new MutationObserver((_, observer) => resolve(observer.disconnect())).observe(results, {
            subtree: true,
            childList: true,
            characterData: true,
          }),
        );
      samplesMs.push(performance.now() - start);
    }
    return samplesMs.sort((a, b) => a - b);
  });
  return [latenciesMs[100], latenciesMs[199]];
}

/** The duration of `task`, and the longest main-thread stall during it. */
async function measureTimeAndStall(
  page: Page,
  task: () => Promise<unknown>,
): Promise<[number, number]> {
  await page.evaluate(`{
    let last = performance.now();
    window.stall = 0;
    clearInterval(window.stallTimer);
    window.stallTimer = setInterval(() => {
      stall = Math.max(stall, performance.now() - last);
      last = performance.now();
    });
  }`);
  const start = performance.now();
  await task();
  return [performance.now() - start, await page.evaluate("stall")];
}

/** From a change of temperature until the view has drawn its new results: the median of five. */
async function measureRedraw(page: Page, url: string, mode: string): Promise<number[]> {
  const waitUntilIdle = () =>
    page.waitForFunction(
      () => document.querySelector("figure") && !document.querySelector('[aria-busy="true"]'),
    );
  await page.goto(url);
  await page.getByLabel(mode).check();
  await waitUntilIdle();
  const runs: number[][] = [];
  for (const temperature of ["30", "40", "50", "60", "70"])
    runs.push(
      await measureTimeAndStall(page, async () => {
        await page.getByLabel("Temperature", { exact: true }).fill(temperature);
        await waitUntilIdle();
        await page.evaluate(
          "new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 30)))",
        );
      }),
    );
  return runs.sort(([a], [b]) => a - b)[2];
}

export async function benchmarkPage(): Promise<void> {
  const rows = await runInChromium(DIST, async (tab, url) => {
    tab.setDefaultTimeout(60_000);
    await tab.goto(url);
    const [median, worst] = await measureKeystrokes(tab);
    await tab.goto(`${url}#batch`);
    const file = {
      name: "heats.csv",
      mimeType: "text/csv",
      buffer: Buffer.from(formatCsv(makeRandomHeats(10_000))),
    };
    const chooser = tab.getByLabel("Choose a file");
    await chooser.waitFor({ state: "attached" });
    const batch = await measureTimeAndStall(tab, async () => {
      await chooser.setInputFiles(file);
      await tab.getByRole("button", { name: "Export CSV" }).waitFor();
    });
    return [
      ["A keystroke, median", median, ""],
      ["A keystroke, worst of 200", worst, ""],
      ["10,000 rows in Batch", ...batch],
      [
        "Optimising 316L, with its cost front",
        ...(await measureRedraw(tab, `${url}#optimise`, "Within limits")),
      ],
      ["A 100 × 100 map", ...(await measureRedraw(tab, `${url}#maps`, "Heat map"))],
    ];
  });
  printTable(["In the page", "ms", "Longest stall, ms"], rows);
}
