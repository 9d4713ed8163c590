import { randomBytes } from "node:crypto";
import { encodeLink } from "../../web/state/link.ts";
import { expectPotential } from "./oracle.ts";
import {
  expect,
  expectAccessible,
  getAlloyInput,
  getCurrentLink,
  openView,
  test,
} from "./support.ts";

test("history navigation restores edits and views, and a reload restores the state", async ({
  page,
}) => {
  await page.goto("./");
  await getAlloyInput(page).fill("2205");
  await expect(page).toHaveURL(/#v1\.predict\./);
  await page.getByRole("link", { name: "Batch" }).click();
  await page.getByLabel("Compute").selectOption("featurize");
  await getCurrentLink(page);
  await page.reload();
  await expect(page.getByLabel("Compute")).toHaveValue("featurize");
  await page.goBack();
  await expect(page.getByLabel("Compute")).toHaveValue("predict");
  await page.goBack();
  await expectPotential(page, { alloy: "2205" });
  await page.goBack();
  await expect(getAlloyInput(page)).toHaveValue("316L");
  await page.goForward();
  await expect(getAlloyInput(page)).toHaveValue("2205");
  await expect(page.locator(".notices")).toBeEmpty();
});

test("Share copies the link and shows its QR code", async ({ page, context, site }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await openView(page, "predict");
  await getAlloyInput(page).fill("Alloy 625");
  await page.getByRole("button", { name: "Share" }).click();
  await page.getByRole("button", { name: "Copy link" }).click();
  await expect(page.getByText("Copied.")).toBeVisible();
  await expect(page.getByRole("img", { name: "QR code" })).toBeVisible();
  await expectAccessible(page);
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(link).toBe(await getCurrentLink(page));
  expect(link.length - site.url.length).toBeLessThan(80);
  await page.keyboard.press("Escape");
  await expect(page.getByRole("button", { name: "Share" })).toBeFocused();
});

test("an invalid or outdated link reports its cause", async ({ page }) => {
  const link = (values: Record<string, unknown>, view = "predict") =>
    `${encodeLink({ view, models: "former", values })}`;
  const validFragment = link({ alloy: "2507" });
  const cases = [
    [validFragment, "models have changed"],
    [validFragment.slice(0, -9), "cut short or damaged"],
    [validFragment.replace("#v1", "#v2"), "newer Alloyscope"],
    [link({}, "nowhere"), "names no view"],
    [`${validFragment}${"A".repeat(66_000)}`, "limit of 64 KB"],
    [link({ water: "wet" }), "“water” is not valid"],
    [link({ pitting: "pitting:0123" }), "model file that is not in this browser"],
  ];
  for (const [fragment, message] of cases) {
    await page.goto(`./${fragment}`);
    await expect(page.getByRole("main")).toContainText(message);
  }

  await page.goto("./#predict");
  await getAlloyInput(page).fill(randomBytes(70_000).toString("base64"));
  await expect(page.locator(".notices")).toContainText("too large for a link");
});

test("after an update, the user's own history entry is not attributed to a sender", async ({
  page,
}) => {
  await openView(page, "predict");
  await getAlloyInput(page).fill("2507");
  await getCurrentLink(page);
  const outdated = encodeLink({ view: "predict", models: "former", values: { alloy: "2507" } });
  await page.evaluate((fragment) => history.replaceState(history.state, "", fragment), outdated);
  await page.reload();
  await expect(page.locator(".notices")).toContainText("models have been updated");
  await expect(page.locator(".notices")).not.toContainText("sender");
});
