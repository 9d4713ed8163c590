import { expectPotential, getPotentialReadout } from "./oracle.ts";
import { clickView, expect, getPanel, openView, test } from "./support.ts";

test("an invalid field blocks the result, report, link and Add in every view", async ({ page }) => {
  await openView(page, "predict");
  const chloride = page.getByLabel("Chloride", { exact: true });
  await page.getByText("Calibrate to my lab").click();
  await page.getByLabel("Measured for").fill("400");
  await page.getByLabel("Chloride unit").selectOption("ppm");
  await chloride.selectText();
  await chloride.pressSequentially("19,000");
  await expect(page.getByText("There is no result until “Chloride”")).toBeVisible();
  await expect(getPotentialReadout(page)).toHaveCount(0);
  await expect(page.getByRole("button", { name: "Report to print" })).toHaveCount(0);
  for (const name of ["Add", "Save this water"])
    await expect(page.getByRole("button", { name, exact: true })).toBeDisabled();
  await page.getByRole("button", { name: "Share" }).click();
  await expect(page.getByRole("button", { name: "Copy link" })).toHaveCount(0);
  await page.keyboard.press("Escape");

  await clickView(page, "Maps");
  await expect(chloride).toHaveValue("19,000");
  await expect(page.getByRole("figure")).toHaveCount(0);
  await chloride.fill("19000");
  await clickView(page, "Predict");
  await expectPotential(page, { alloy: "316L", chloride: { value: 19000, unit: "ppm" } });
});

test("an ambiguous potential cannot be added, and one in volts is queried", async ({ page }) => {
  await openView(page, "predict");
  await page.getByText("Calibrate to my lab").click();
  const potential = page.getByLabel("Measured for");
  await potential.pressSequentially("1,050\n");
  await expect(page.getByRole("button", { name: "Add", exact: true })).toBeDisabled();
  await expectPotential(page, { alloy: "316L" });
  await potential.fill("0.45");
  await potential.press("Enter");
  await expect(page.locator(".entries li")).toHaveCount(0);
  await page.getByRole("button", { name: "It is 0.45 V" }).click();
  await expect(page.locator(".entries li")).toHaveText([/450 mV vs SCE for 316L/]);
});

test("changing a unit always converts the number, the optimiser's target included", async ({
  page,
}) => {
  await openView(page, "optimise");
  const temperature = page.getByLabel("Temperature", { exact: true });
  await temperature.fill("60");
  await page.getByLabel("Temperature unit").selectOption("F");
  await expect(temperature).toHaveValue("140");
  await expect(getPanel(page, "Water")).toContainText("Converted from 60 °C");
  await page.getByRole("button", { name: "I meant 60 °F" }).click();
  await expect(temperature).toHaveValue("60");

  await page.getByLabel("Find", { exact: true }).selectOption("cheapest");
  await page.getByText("Models and scale").click();
  await page.getByLabel("Potentials in").selectOption("SHE");
  // SCE is 241 mV above SHE.
  await expect(page.getByLabel("Target", { exact: true })).toHaveValue(/^841/);
});

test("a table that overflows a phone says that it scrolls", async ({ page }) => {
  await openView(page, "models");
  const hint = getPanel(page, "Accuracy on rows left out of training").getByText("Scroll sideways");
  await expect(hint).toBeHidden();
  await page.setViewportSize({ width: 360, height: 740 });
  await expect(hint).toBeVisible();
});

test("a mass concentration of sulfate is converted with sulfate's molar mass", async ({ page }) => {
  await openView(page, "predict");
  await page.getByText("More conditions").click();
  const sulfate = page.getByLabel("Sulfate", { exact: true });
  await sulfate.fill("0.5");
  await page.getByLabel("Sulfate unit").selectOption("g/L");
  await expect(sulfate).toHaveValue("48.03");
  await expectPotential(page, { alloy: "316L", sulfate_m: 0.5 });
});
