/** The regime, the critical temperatures and their chart in Predict. */
import type { Page } from "@playwright/test";
import { getFigure, readChartRows } from "./chart-support.ts";
import { getPotentialReadout, predict } from "./oracle.ts";
import {
  expect,
  expectLinkToReproduce,
  getAlloyInput,
  getPanel,
  openView,
  skipWithoutData,
  test,
} from "./support.ts";

const getRegime = (page: Page) => getPanel(page, "Localized corrosion").locator(".regime b");
const getEstimate = (page: Page, output: string) =>
  page.locator(`[data-output="${output}"] dd > b`);
const formatWhole = (value?: number | null) =>
  `${Math.round(value ?? Number.NaN) + 0}`.replace("-", "−");

test.beforeEach(({ page }) => openView(page, "predict"));

test("the regime and the critical temperatures lead the results", async ({ page }) => {
  await expect(page.locator(".results h2").first()).toHaveText("Localized corrosion");
  await getAlloyInput(page).fill("2205");
  await expect(getRegime(page)).toHaveText("Does not pit");
  await expect(getPanel(page, "Pitting potential")).toContainText("Does not pit up to");
  const { outputs = {} } = predict({ alloy: "2205" }).pitting ?? {};
  for (const name of ["cpt", "cpt_g48", "cct_g48"])
    await expect(getEstimate(page, name)).toHaveText(formatWhole(outputs[name]?.value));

  await page.getByLabel("Temperature", { exact: true }).fill("90");
  await expect(getRegime(page)).toHaveText("Can pit");
  await getAlloyInput(page).fill("Fe");
  await expect(getRegime(page)).toHaveText("Not passive");
  await expect(getPotentialReadout(page)).toHaveCount(0);
  await expect(page.getByRole("figure")).toHaveCount(0);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("the chart of potential against temperature has both curves and measurements", async ({
  page,
}) => {
  skipWithoutData();
  const rows = await readChartRows(getFigure(page, "Potential against temperature"));
  const { outputs = {} } = predict({ alloy: "316L", temperature_c: 60 }).pitting ?? {};
  const getPotential = (series: string) =>
    rows.find((row) => row.Series === series && row.temperature_c === 60)?.[
      "Potential (mV vs SCE)"
    ];
  expect(getPotential("Pitting potential")).toBeCloseTo(outputs.potential?.value ?? 0, 0);
  expect(getPotential("Repassivation potential")).toBeCloseTo(outputs.erp?.value ?? 0, 0);
  const measured = rows.filter(({ Series }) => Series.startsWith("Measured"));
  expect(new Set(measured.map((row) => row.temperature_c)).size).toBeGreaterThan(2);

  expect(measured.filter(({ chloride_m }) => chloride_m < 0.2 || chloride_m > 1.6)).toEqual([]);

  await page.getByLabel("Measurements of").selectOption("cct_g48");
  await expect(
    getPanel(page, "Nearest measurements").getByRole("columnheader", { name: "°C" }),
  ).toBeVisible();

  await getAlloyInput(page).fill("Fe-21Cr-40Ni-1Mo-4Cu");
  await expect(getPanel(page, "Localized corrosion")).toContainText("the chart has no points");
});

test("a measured critical temperature calibrates the other outputs, and is in the link", async ({
  page,
}) => {
  await getAlloyInput(page).fill("2205");
  await page.getByText("Calibrate to my lab").click();
  await page.getByLabel("What you measured").selectOption("cpt");
  await page.getByLabel("Measured for").fill("75");
  await page.keyboard.press("Enter");
  await expect(page.locator(".entries li")).toHaveText([/75 °C for 2205/]);
  const [plain, calibrated] = [undefined, [{ alloy: "2205", cpt_c: 75 }]].map(
    (lab) => predict({ alloy: "2205", lab }).pitting?.outputs.cct_g48?.value ?? Number.NaN,
  );
  expect(calibrated).toBeGreaterThan(plain + 1);
  await expect(getEstimate(page, "cct_g48")).toHaveText(formatWhole(calibrated));
  await expectLinkToReproduce(page);
});
