/** What each release stored opens whole: its links, its exports and its browser storage. */
import type { Page } from "@playwright/test";
import { decodeLink, encodeLink } from "../../web/state/link.ts";
import { VIEWS, type ViewId } from "../../web/state/routes.ts";
import { getReleaseFilePath, RELEASES, readReleaseFile, readReleaseJson } from "../releases.ts";
import { clickAndDownload, expect, getPanel, openLink, openView, test } from "./support.ts";

/** Writes the release's storage from a page of the site's origin that runs none of its code. */
async function restoreStorage(page: Page, release: string) {
  const { local_storage, models } = readReleaseJson(release, "storage.json");
  const records = models.map((model) => ({
    model,
    base64: readReleaseFile(release, `${model.kind}.alloymodel`).toString("base64"),
  }));
  await page.goto("./notices.txt");
  await page.evaluate(
    async ([entries, modelRecords]) => {
      Object.assign(localStorage, entries);
      const request = indexedDB.open("alloyscope", 1);
      request.onupgradeneeded = () => {
        const store = request.result.createObjectStore("models");
        request.result.createObjectStore("carried");
        for (const { model, base64 } of modelRecords) {
          const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
          store.put({ model, content: new Blob([bytes]) }, model.name);
        }
      };
      await new Promise((resolve) => request.addEventListener("success", resolve));
      request.result.close();
    },
    [local_storage, records],
  );
  return records;
}

/** Opens a link and returns the page's own encoding of its state, which omits defaults. */
async function readStateAfterOpening(page: Page, fragment: string) {
  await openLink(page, fragment);
  await expect(page.locator(".notices"), fragment).not.toContainText(/valid|damaged/);
  await expect(page.getByRole("alert"), fragment).toHaveCount(0);
  await page.getByRole("button", { name: "Share" }).dispatchEvent("click");
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  await page.keyboard.press("Escape");
  return decodeLink(new URL(link).hash).values;
}

async function exportWork(page: Page) {
  const { content } = await clickAndDownload(page.getByRole("button", { name: "Export all" }));
  return JSON.parse(`${content}`);
}

for (const release of RELEASES) {
  const links = readReleaseJson(release, "links.json");

  test(`links from ${release} restore every key`, async ({ page }) => {
    await restoreStorage(page, release);
    for (const { full_link, defaults } of links) {
      const { view, values } = decodeLink(full_link);
      expect(Object.keys(values).length).toBeGreaterThanOrEqual(Object.keys(defaults).length);
      const shownEntries = Object.entries(values).filter(
        ([key]) => key.includes(".") || VIEWS[view as ViewId].inputKeys.includes(key),
      );
      expect(await readStateAfterOpening(page, full_link), view).toMatchObject(
        Object.fromEntries(shownEntries),
      );
    }
  });

  // The page keeps a key that it does not know, so this also fails for a removed key.
  test(`the defaults that links from ${release} omit are unchanged`, async ({ page }) => {
    for (const { view, empty_link, defaults } of links) {
      const explicitLink = `${encodeLink({ view, models: "", values: defaults })}`;
      expect(await readStateAfterOpening(page, explicitLink), view).toEqual(
        decodeLink(empty_link).values,
      );
    }
  });

  test(`an export from ${release} imports without loss`, async ({ page }) => {
    const expected = readReleaseJson(release, "work.json");
    await openView(page, "saved");
    await page.getByLabel("Import").setInputFiles(getReleaseFilePath(release, "work.json"));
    await expect(page.getByText(/^Imported/)).toBeVisible();
    expect(await exportWork(page)).toEqual(expected);
  });

  test(`browser storage from ${release} opens without loss`, async ({ page }) => {
    const records = await restoreStorage(page, release);
    await openView(page, "saved");
    await expect(page.getByLabel("Theme")).toHaveValue("dark");
    const work = readReleaseJson(release, "work.json");
    expect(await exportWork(page)).toEqual({
      ...work,
      models: records.map(({ model, base64 }) => ({ file: model.file, content: base64 })),
    });
    await page.getByRole("button", { name: "Use pitting.alloymodel" }).click();
    await page.getByRole("link", { name: "My work" }).click();
    await page.getByRole("button", { name: "Calibrate to these" }).click();
    await expect(getPanel(page, "Pitting potential")).toContainText("Mine: pitting.alloymodel");
    await expect(getPanel(page, "Pitting potential")).toContainText("Calibrated to");
  });
}

test("links from 0.1.0 fill the page's fields", async ({ page }) => {
  for (const { fragment, fields, shows } of readReleaseJson("0.1.0", "link-fields.json")) {
    await openLink(page, fragment);
    for (const [label, value] of Object.entries<string>(fields))
      await expect(
        page.getByLabel(label, { exact: true }).and(page.locator("input, select, textarea")),
      ).toHaveValue(value);
    for (const text of shows) await expect(page.getByRole("main")).toContainText(text);
    await expect(page.locator(".notices")).not.toContainText(/valid|damaged/);
    await expect(page.getByRole("alert")).toHaveCount(0);
  }
});
