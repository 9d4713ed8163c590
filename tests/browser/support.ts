/** Fixtures and helpers. Every test fails on a page error or a request to another origin. */
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { decodeLink, migrateView } from "../../web/state/link.ts";
import { VIEWS } from "../../web/state/routes.ts";
import { serveSite } from "./site.ts";

export { expect };

export const test = base.extend<object, { site: Awaited<ReturnType<typeof serveSite>> }>({
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from here
    async ({}, use) => {
      const site = await serveSite();
      await use(site);
      site.stop();
    },
    { scope: "worker" },
  ],
  baseURL: ({ site }, use) => use(site.url),
  page: async ({ page }, use) => {
    const violations: string[] = [];
    page.on("pageerror", (error) => violations.push(error.message));
    page.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) violations.push(message.text());
    });
    page.on("request", (request) => {
      if (!/^(http:\/\/127\.0\.0\.1:|blob:|data:|file:)/.test(request.url()))
        violations.push(request.url());
    });
    await use(page);
    expect(violations).toEqual([]);
  },
});

/** Skips a test that needs the measured data when it is absent, but never in CI. */
export function skipWithoutData() {
  const present = existsSync(new URL("../../data/prepared/pitting.csv", import.meta.url));
  test.skip(!present && !process.env.CI, "The measured data is absent: run `npm run data`.");
}

/** Waits until the view has rendered and no task is running. */
export async function waitUntilIdle(page: Page) {
  await expect(page.locator("main .panel").first()).toBeVisible();
  await expect(page.locator('[aria-busy="true"]')).toHaveCount(0);
}

/** A change of fragment alone loads no document, so the previous view may still be there. */
async function waitForView(page: Page, view: string) {
  await expect(page.getByRole("main")).toHaveAttribute("data-view", view);
  await waitUntilIdle(page);
}

export async function openView(page: Page, view: string) {
  await page.goto(`./#${view}`);
  await waitForView(page, migrateView({ view, models: "", values: {} }).view);
}

export async function openLink(page: Page, fragment: string) {
  await page.goto(`./${fragment}`);
  await waitForView(page, decodeLink(fragment).view);
}

/** Opens a view through its tab, and then through the links of that tab. */
export async function clickView(page: Page, label: string) {
  const { tab = label } = Object.values(VIEWS).find((view) => view.label === label) ?? {};
  const clickLink = (name: string, navigation: string) =>
    page
      .getByRole("navigation", { name: navigation, exact: true })
      .getByRole("link", { name, exact: true })
      .click();
  await clickLink(tab, "Views");
  const firstView = Object.values(VIEWS).find((view) => view.tab === tab);
  if (firstView?.label !== label) await clickLink(label, `${tab} views`);
}

export const getAlloyInput = (page: Page) => page.getByLabel("Grade, formula or composition");

export const getPanel = (page: Page, title: string) =>
  page.getByRole("region", { name: title, exact: true });

/** The URL, after flushing pending edits to it. */
export async function getCurrentLink(page: Page) {
  await page.evaluate(() => dispatchEvent(new Event("beforeunload")));
  return page.evaluate(() => location.href);
}

/** Opens the page's link in a new profile, where `selector` must show the same text. */
export async function expectLinkToReproduce(page: Page, selector = ".results") {
  await waitUntilIdle(page);
  const context = await page.context().browser()?.newContext();
  if (!context) throw new Error("The page has no browser.");
  const other = await context.newPage();
  await other.goto(await getCurrentLink(page));
  await waitUntilIdle(other);
  // Both pages are read on each attempt: either may be idle between two dependent tasks.
  await expect(async () => {
    const texts = [other, page].map((each) => each.locator(selector).innerText());
    const [actual, expected] = await Promise.all(texts);
    expect(actual).toBe(expected);
  }).toPass({ timeout: 20_000 });
  await context.close();
}

/** No serious or critical axe finding, in either theme. */
export async function expectAccessible(page: Page) {
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"] });
    if (colorScheme === "dark") axe.withRules("color-contrast");
    const findings = (await axe.analyze()).violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .map(
        ({ id, nodes }) => `${colorScheme} ${id}: ${nodes.map((node) => node.target).join("; ")}`,
      );
    expect(findings).toEqual([]);
  }
}

/** Clicks, and returns the file that this downloads. */
export async function clickAndDownload(button: Locator) {
  const [download] = await Promise.all([button.page().waitForEvent("download"), button.click()]);
  return { name: download.suggestedFilename(), content: await readFile(await download.path()) };
}
