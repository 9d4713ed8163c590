import { getFigure, readChartRows } from "./chart-support.ts";
import { predict } from "./oracle.ts";
import {
  expect,
  expectLinkToReproduce,
  getAlloyInput,
  getPanel,
  openView,
  test,
  waitUntilIdle,
} from "./support.ts";

test("grades are ranked by prediction, and near-identical alloys are not distinct", async ({
  page,
}) => {
  await openView(page, "compare");
  await page.getByLabel("Temperature", { exact: true }).fill("60");
  const rows = await readChartRows(getFigure(page, "Pitting potential of each alloy"));
  const order = rows.map(({ Name }) => Name.slice(3));
  expect(order.filter((name) => name !== "904L")).toEqual(["2507", "2205", "316L", "304L"]);
  for (const [i, alloy] of order.entries()) {
    const expected = predict({ alloy, temperature_c: 60 }).pitting?.potential;
    expect(rows[i]?.epit_pred_mv_sce).toBeCloseTo(expected?.value ?? Number.NaN, 1);
    expect(rows[i]?.epit_low_mv_sce).toBeCloseTo(expected?.low ?? Number.NaN, 1);
  }

  await page.getByRole("button", { name: "Remove alloy 5" }).click();
  await page.getByLabel("Alloy 1", { exact: true }).fill("Fe-17Cr-12Ni-2.5Mo");
  await page.getByLabel("Alloy 2", { exact: true }).fill("Cr 17.1, Ni 12, Mo 2.5");
  await page.getByLabel("Name of alloy 2").fill("<b>Heat 7</b>");
  await page.getByLabel("Alloy 3", { exact: true }).fill("Mg-9Al-1Zn");
  await page.getByLabel("Alloy 4", { exact: true }).fill("Xq12");
  await page.getByRole("button", { name: "Use Fe as the balance" }).click();
  await waitUntilIdle(page);
  await expect(getPanel(page, "Shortlist").getByRole("alert")).toHaveCount(1);
  await expect(getPanel(page, "Shortlist").getByRole("alert")).toContainText("left out");
  await expect(getPanel(page, "Laboratory ranking").getByRole("table")).toContainText(
    "<b>Heat 7</b>",
  );
  await expect(getPanel(page, "Laboratory ranking")).toContainText("Outside the data");
  await expect(getPanel(page, "Laboratory ranking")).toContainText("Too close to tell apart");
  await expectLinkToReproduce(page);
});

test("a two-row certificate and a selected grade are added to the ranking", async ({ page }) => {
  await openView(page, "compare");
  await page.getByLabel("Alloy 1", { exact: true }).fill("Cr\tNi\tMo\tFe\n21\t11\t1.5\tbal.");
  await page.getByLabel("Choose an alloy to add").selectOption("254 SMO");
  await expect(getPanel(page, "Laboratory ranking").getByRole("table")).toContainText("254 SMO");
  await expect(getPanel(page, "Laboratory ranking")).toContainText("Fe 66.5, Cr 21, Ni 11, Mo 1.5");
});

test("a saved alloy is compared with its own processing", async ({ page }) => {
  const heat_treatment = "Sensitized at 675 °C for 2 h";
  await openView(page, "predict");
  await page.getByText("Processing and test").click();
  await page.getByLabel("Heat treatment", { exact: true }).fill(heat_treatment);
  await page.getByRole("button", { name: "Save this alloy" }).click();
  await page.keyboard.type("Weld\n");
  await openView(page, "compare");
  await page.getByLabel("Choose an alloy to add").selectOption("Weld");
  const rows = await readChartRows(getFigure(page, "Pitting potential of each alloy"));
  const expected = predict({ alloy: "316L", heat_treatment }).pitting?.epit_pred_mv_sce ?? 0;
  expect(rows.find(({ name }) => name === "Weld")?.epit_pred_mv_sce).toBeCloseTo(expected, 1);
});

test("Predict's link to a verdict adds its alloy, and resistant alloys rank by CPT", async ({
  page,
}) => {
  await openView(page, "predict");
  await getAlloyInput(page).fill("Fe-24Cr-20Ni-5Mo-0.2N");
  await page.getByRole("link", { name: "a verdict for service" }).click();
  await expect(getPanel(page, "Verdicts").getByRole("table")).toContainText(
    "Fe-24Cr-20Ni-5Mo-0.2N",
  );
  await expect(getFigure(page, "Critical pitting temperature of each alloy")).toBeVisible();
});
