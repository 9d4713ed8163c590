import type { Page } from "@playwright/test";
import { core, expectPotential, resolveRepositoryPath } from "./oracle.ts";
import {
  clickAndDownload,
  expect,
  getAlloyInput,
  getCurrentLink,
  getPanel,
  openView,
  test,
  waitUntilIdle,
} from "./support.ts";

const SAMPLE = resolveRepositoryPath("tests/fixtures/releases/0.1.0/work.json");

async function saveItem(page: Page, itemType: string, name: string) {
  await page.getByRole("button", { name: `Save this ${itemType}` }).click();
  await page.keyboard.type(`${name}\n`);
}

const createFilePayload = (name: string, content: string | Uint8Array) => ({
  name,
  mimeType: "",
  buffer: Buffer.from(content),
});

test("saved work persists, syncs across tabs and survives export and import", async ({
  page,
  context,
}) => {
  const tab = await context.newPage();
  await openView(tab, "saved");
  await openView(page, "predict");
  await getAlloyInput(page).fill("Fe-21Cr-9Ni");
  await page.getByLabel("Choose a water").selectOption("Tap water");
  await saveItem(page, "alloy", "Heat 7");
  await saveItem(page, "water", "Plant");
  await expect(tab.locator(".entries li")).toHaveCount(2);
  await tab.close();

  await page.goto("./");
  await page.getByLabel("Choose an alloy").selectOption("Heat 7");
  await page.getByLabel("Choose a water").selectOption("Plant");
  await expectPotential(page, {
    alloy: "Fe-21Cr-9Ni",
    chloride: { value: 100, unit: "mg/L" },
    temperature_c: 20,
    ph: 7.5,
  });

  await openView(page, "saved");
  const { content } = await clickAndDownload(page.getByRole("button", { name: "Export all" }));
  await page.getByRole("button", { name: "Remove Plant" }).click();
  await page.getByRole("button", { name: "Undo" }).click();
  await page.getByRole("button", { name: "Remove Heat 7" }).click();
  await expect(page.locator(".entries li")).toHaveText([/Plant/]);
  await page
    .getByLabel("Import")
    .setInputFiles(createFilePayload("cut.json", content.subarray(0, 99)));
  await expect(page.getByRole("alert")).toContainText("cut short");
  await page.getByLabel("Import").setInputFiles(createFilePayload("work.json", content));
  await expect(page.locator(".entries li")).toHaveText([/Heat 7/, /Plant/]);
});

test("saved measurements export as CSV in the core's units", async ({ page }) => {
  await openView(page, "saved");
  await page.getByLabel("Import").setInputFiles(SAMPLE);
  await expect(page.locator(".entries li")).toHaveCount(5);
  const table = await clickAndDownload(page.getByRole("button", { name: "Export CSV" }));
  expect(`${table.content}`).toMatch(/\n2205,0\.5,60,7,made up,>1056,/);
});

test("a user model is used and persisted, and a corrupt file is rejected", async ({ page }) => {
  const syntheticRows = Array.from({ length: 20 }, (_, row) => [
    `Fe-${10 + row}Cr-12Ni-2.5Mo`,
    `${40 * row}`,
  ]);
  core.call("load_measurements", {
    name: "mine",
    rows: [["alloy", "epit_mv_sce"], ...syntheticRows],
  });
  core.call("train", { kind: "simple", measurements: "mine", epochs: 20, name: "mine" });
  const { bytes } = core.call("save_model", { name: "mine" });

  await openView(page, "saved");
  await page
    .getByLabel("Load a model file")
    .setInputFiles(createFilePayload("cut.alloymodel", bytes.subarray(0, -7)));
  await expect(page.getByRole("alert")).toContainText(
    /cut\.alloymodel was not loaded.*(damaged|cut)/,
  );
  await page
    .getByLabel("Load a model file")
    .setInputFiles(createFilePayload("mine.alloymodel", bytes));
  await page.getByRole("button", { name: "Use mine.alloymodel" }).click();
  await getAlloyInput(page).fill("Fe-17Cr-12Ni-2.5Mo");
  await getCurrentLink(page);
  await page.reload();
  await expectPotential(page, { alloy: "Fe-17Cr-12Ni-2.5Mo", pitting_model: "mine" });
  await expect(getPanel(page, "Pitting potential")).toContainText("Mine: mine.alloymodel");

  await page.goto("about:blank");
  await page.goto("./");
  await expect(getPanel(page, "Pitting potential")).toContainText("Mine: mine.alloymodel");
  await openView(page, "saved");
  const { content } = await clickAndDownload(page.getByRole("button", { name: "Export all" }));
  await page.getByRole("button", { name: "Remove mine.alloymodel" }).click();
  await page.getByLabel("Import").setInputFiles(createFilePayload("work.json", content));
  await page.getByRole("button", { name: "Use mine.alloymodel" }).click();
  await expectPotential(page, { alloy: "316L", pitting_model: "mine" });
});

test("full storage offers an export, and unreadable saved work is not overwritten", async ({
  page,
}) => {
  await openView(page, "predict");
  await page.evaluate(() => {
    for (let size = 2 ** 23, key = 0; size >= 1; key++)
      try {
        localStorage.setItem(`${key}`, "x".repeat(size));
      } catch {
        size /= 2;
      }
  });
  await saveItem(page, "alloy", "No room");
  await expect(page.locator(".notices")).toContainText("storage is full");
  const { content } = await clickAndDownload(page.getByRole("button", { name: "Export it" }));
  expect(JSON.parse(`${content}`).alloys).toEqual([{ name: "No room", alloy: "316L", texts: {} }]);

  const newer = '{"format": "alloyscope-work", "version": 2}';
  await page.evaluate((text) => {
    localStorage.clear();
    localStorage.setItem("alloyscope.work", text);
  }, newer);
  await page.reload();
  await waitUntilIdle(page);
  await expect(page.locator(".notices")).toContainText("newer Alloyscope");
  await saveItem(page, "alloy", "Later");
  await expect(page.getByRole("button", { name: "Export it" })).toBeVisible();
  expect(await page.evaluate(() => localStorage.getItem("alloyscope.work"))).toBe(newer);
});
