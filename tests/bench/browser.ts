import { join } from "node:path";
import { chromium, type Page } from "@playwright/test";
import { build } from "vite";
import config from "../../playwright.config.ts";
import { serveSite } from "../browser/site.ts";
import { TEMP_DIRECTORY } from "./support.ts";

/** Builds tests/bench/NAME/index.html, and returns the output directory. */
export async function buildPage(name: string): Promise<string> {
  const outDir = join(TEMP_DIRECTORY, name);
  await build({
    root: join(import.meta.dirname, name),
    base: "./",
    logLevel: "error",
    build: { outDir, emptyOutDir: true, assetsInlineLimit: 0 },
  });
  return outDir;
}

/** Serves a directory and runs `task` in a new page; an error in the page fails it. */
export async function runInChromium<Result>(
  directory: string,
  task: (page: Page, url: string) => Promise<Result>,
): Promise<Result> {
  const site = await serveSite(directory);
  const browser = await chromium.launch(config.use?.launchOptions);
  try {
    const page = await browser.newPage({ serviceWorkers: "block" });
    page.setDefaultTimeout(300_000);
    const failure = new Promise<never>((_, reject) => page.on("pageerror", reject));
    return await Promise.race([task(page, site.url), failure]);
  } finally {
    await browser.close();
    site.stop();
  }
}
