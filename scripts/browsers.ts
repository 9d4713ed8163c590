/** The system browsers that the tests drive. Debian and Ubuntu name them differently. */
import { findExecutable } from "./run.ts";

const CHROMIUM_NAMES: string[] = ["chromium", "chromium-browser"];
/** Chromium without its browser UI, which halves the processor time of a test. */
export const HEADLESS_SHELL = "chromium-headless-shell";
const FIREFOX_NAMES: string[] = ["firefox-esr", "firefox"];

export const findChromium = (): string | undefined =>
  process.env.CHROMIUM ?? CHROMIUM_NAMES.map(findExecutable).find(Boolean);

export const findHeadlessChromium = (): string | undefined =>
  process.env.CHROMIUM ?? findExecutable(HEADLESS_SHELL) ?? findChromium();

export const findFirefox = (): string | undefined =>
  process.env.FIREFOX ?? FIREFOX_NAMES.map(findExecutable).find(Boolean);
