/** Analyses that continue under a later header, and unknown names among the elements. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { parseCsv, runCli } from "../support.ts";

const featurize = (lines: string[], ...options: string[]) =>
  runCli(["featurize", "-", ...options], { input: `${lines.join("\n")}\n` });
const getAlloys = (stdout: string) => parseCsv(stdout).map((row) => row.reading_wt);

const FIRST = "Fe 69.48, Cr 17, Ni 10, Mo 2, Mn 1, Si 0.5, C 0.02 wt%";
const SECOND = "Fe 70.57, Cr 18, Ni 9, Mn 2, Si 0.4, C 0.03 wt%";

/** Each layout, as lines separated by " / ", and the alloys that it must give. */
const MERGED_LAYOUTS: Record<string, [string, string[]]> = {
  "one unlabelled heat": ["C,Si,Mn / 0.02,0.5,1 / Cr,Ni,Mo / 17,10,2", [FIRST]],
  "a balance in the second part": ["C,Si,Mn / 0.02,0.5,1 / Cr,Ni,Mo,Fe / 17,10,2,bal.", [FIRST]],
  "heats in another order": [
    "Heat,C,Si,Mn / H101,0.02,0.5,1 / H102,0.03,0.4,2 /  / Heat No,Cr,Ni,Mo / H102,18,9, / H101,17,10,2",
    [FIRST, SECOND],
  ],
  "both headers for each heat": [
    "Heat,C,Si,Mn / A,0.02,0.5,1 / ,Cr,Ni,Mo / ,17,10,2 / Heat,C,Si,Mn / B,0.03,0.4,2 / ,Cr,Ni,Mo / ,18,9,0",
    [FIRST, SECOND],
  ],
  "adjacent headers": [
    "Heat,C,Si,Mn / ,Cr,Ni,Mo / A,0.02,0.5,1 / ,17,10,2 / B,0.03,0.4,2 / ,18,9,0",
    [FIRST, SECOND],
  ],
  "three parts with multipliers": [
    "Heat,Cr,Ni / H101,17,10 / Heat,C,Si / ,x1000,x100 / H101,20,50 / Heat,Mn,Mo / H101,1,2",
    [FIRST],
  ],
  "a title between the parts": [
    "Heat,C,Si,Mn / H101,0.02,0.5,1 / Alloying elements / Heat,Cr,Ni,Mo / H101,17,10,2",
    [FIRST],
  ],
};

for (const [name, [layout, expected]] of Object.entries(MERGED_LAYOUTS)) {
  test(`a wrapped analysis is merged: ${name}`, () => {
    const result = featurize(layout.split(" / "), "--balance=Fe");
    assert.equal(result.status, 0, result.stderr);
    assert.deepEqual(getAlloys(result.stdout), expected);
    assert.match(result.stderr, /merged/);
  });
}

test("a wrapped analysis whose rows cannot be paired gives no row", () => {
  for (const layout of [
    "C,Si,Mn / 0.02,0.5,1 / 0.03,0.4,2 / Cr,Ni,Mo / 17,10,2 / 18,9,0",
    "Heat,C,Si,Mn / H101,0.02,0.5,1 / H102,0.03,0.4,2 / Heat,Cr,Ni,Mo / H101,17,10,2",
    "Heat,C,Si,Mn / ,Cr,Ni,Mo / A,0.02,0.5,1 / ,17,10,2 / B,0.03,0.4,2",
    "Heat,Cr,Ni / H101,17,10 / Residuals in ppm / Heat,Sn,Pb / H101,20,5",
  ]) {
    const result = featurize(layout.split(" / "), "--balance=Fe");
    assert.equal(result.status, 1, layout);
    assert.equal(result.stdout, "", layout);
    assert.match(result.stderr, /cannot be paired/);
  }
});

test("tables of different alloys with no common element stay separate", () => {
  for (const layout of [
    "id,Fe,Cr / 1,82,18 / id,Al,Cu / 1,96,4",
    "Cr,Ni / 18,8 / Al,Cu / bal.,4",
  ]) {
    const result = featurize(layout.split(" / "), "--balance=Fe");
    assert.equal(result.status, 0, result.stderr);
    assert.equal(getAlloys(result.stdout)[1], "Al 96, Cu 4 wt%");
  }
});

test("check reads both parts of a wrapped certificate", () => {
  const input =
    "Heat,Grade,C,Si,Mn,P,S\nH101,316L,0.02,0.5,1,0.03,0.002\nHeat,Cr,Ni,Mo,N\nH101,17,10.2,1.8,0.04\n";
  const rows = parseCsv(runCli(["check", "-"], { input }).stdout);
  assert.equal(rows.length, 1);
  assert.match(rows[0].spec_violations, /^Mo /);
});

test("an unknown name among the elements is reported", () => {
  for (const header of ["Cr,Ni,Fe,Mb", "Cr,Ni,Fe,MB (%)", "Cr,Ni,Fe,Xq"]) {
    const result = featurize([header, "17,10,bal.,2"]);
    assert.ok(result.stderr.includes(`column "${header.split(",")[3]}"`), result.stderr);
  }
  assert.match(featurize(["Cr,Mly,Ni,Fe", "17,2,10,bal."]).stderr, /"Mly" is left out/);
  const between = featurize(["Cr,Mb,Ni,Fe", "17,2,10,bal."]);
  assert.equal(between.status, 1);
  assert.match(between.stderr, /"Mb" may give an element/);
  assert.doesNotMatch(featurize(["Cr,Ni,Fe,HV,Rm", "17,10,bal.,95,80"]).stderr, /column/);
});
