import { readFileSync } from "node:fs";
import {
  clickAndDownload,
  expect,
  expectAccessible,
  expectLinkToReproduce,
  getAlloyInput,
  getPanel,
  openView,
  skipWithoutData,
  test,
} from "./support.ts";

const SYNTHETIC_TDB = readFileSync(
  new URL("../fixtures/thermo/synthetic.tdb", import.meta.url),
  "utf8",
);

test("the diagram names the phases of 2205, and its exports credit the database", async ({
  page,
}) => {
  skipWithoutData();
  await openView(page, "equilibrium");
  await getAlloyInput(page).fill("2205");
  const diagram = getPanel(page, "Phases against temperature");
  await expect(diagram).toContainText(/window: 9\d\d to 11\d\d\s°C/);
  const phases = getPanel(page, "Phases at one temperature");
  await expect(phases.getByRole("rowheader")).toHaveText([
    /Ferrite|Austenite/,
    /Ferrite|Austenite/,
  ]);
  await page.getByLabel("Metal temperature", { exact: true }).fill("850");
  await expect(phases).toContainText("Sigma");
  for (const format of ["SVG", "CSV"]) {
    const file = await clickAndDownload(diagram.getByLabel(`Save as ${format}`));
    expect(file.content.toString()).toMatch(/Povoden-Karadeniz/);
  }
  await expectLinkToReproduce(page);
  await expectAccessible(page);
  await getAlloyInput(page).fill("AA6061");
  await expect(diagram).toContainText("No diagram");
});

test("a dropped TDB file is used, and a syntax error names its line", async ({ page }) => {
  await openView(page, "equilibrium");
  await getAlloyInput(page).fill("Fe-40Cr-5Ni");
  const dropFile = (name: string, content: string) =>
    page.evaluate(
      ([fileName, text]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], fileName));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      },
      [name, content],
    );
  await dropFile("broken.tdb", "\nPHAZE A !");
  await expect(getPanel(page, "Database")).toContainText("TDB line 2");
  await dropFile("own.tdb", SYNTHETIC_TDB);
  await expect(getPanel(page, "Phases against temperature")).toContainText("Database: own.tdb");
  await expect(getPanel(page, "Phases at one temperature")).toContainText("BCC_B2");
});

test("the step fields rewrite the heat treatment, and its loss follows", async ({ page }) => {
  await openView(page, "treatment");
  await getAlloyInput(page).fill("2205");
  const text = page.getByLabel("Heat treatment", { exact: true });
  const effect = getPanel(page, "Effect on pitting resistance");
  await text.fill("as-cast, heat 4471");
  await expect(page.getByText("Read as: no heat treatment")).toBeVisible();
  await text.fill("1562 F for 1 h");
  await expect(page.getByLabel("Hold at")).toHaveValue("850");
  await expect(effect).toContainText(/falls by about [2-5]\d °C/);
  await page.getByLabel("Hold at").fill("");
  await page.getByLabel("Hold at").pressSequentially("900");
  await expect(text).toHaveValue("held at 900 °C for 1 h");
  await page.getByRole("button", { name: "Add a step" }).click();
  await expect(effect).toContainText("leaves the pitting resistance");
  await expectLinkToReproduce(page);
  await expectAccessible(page);
});
