import { defineConfig } from "@playwright/test";
import { findChromium, findHeadlessChromium } from "./scripts/browsers.ts";

/** Only the full browser checks whether a site can be installed. */
const NEEDS_BROWSER_UI = /installable/;

/** The tests serve dist/ themselves, so build it first. */
export default defineConfig({
  testDir: "tests/browser",
  fullyParallel: true,
  workers: process.env.CI ? 2 : 1,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  timeout: 90_000,
  expect: { timeout: 20_000 },
  use: {
    launchOptions: { executablePath: findHeadlessChromium() },
    viewport: { width: 1280, height: 900 },
    serviceWorkers: "block",
  },
  projects: [
    { name: "headless", grepInvert: NEEDS_BROWSER_UI },
    {
      name: "full",
      grep: NEEDS_BROWSER_UI,
      use: { launchOptions: { executablePath: findChromium() } },
    },
  ],
});
