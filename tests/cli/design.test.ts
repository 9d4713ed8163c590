import assert from "node:assert/strict";
import { test } from "node:test";
import { PCA } from "ml-pca";
import {
  assertCliFails,
  assertNear,
  createTempDirectory,
  makeSyntheticPhases,
  makeSyntheticSteels,
  parseCsv,
  runCli,
  runCliForRows,
} from "../support.ts";

const writeFile = createTempDirectory();
const splitWords = (line: string) => line.split(" ");
const runForRows = (line: string, ...more: string[]) =>
  runCliForRows([...splitWords(line), ...more]);
const runForJson = (line: string, ...more: string[]) =>
  JSON.parse(runCli([...splitWords(line), ...more, "--json"]).stdout);
const predictPotential = (alloy: string, ...options: string[]) =>
  +runCliForRows(["predict", alloy, ...options])[0].epit_pred_mv_sce;
const getColumn = (table: Record<string, string>[], name: string) => table.map((row) => +row[name]);
const isAscending = (values: number[]) =>
  values.every((value, i) => i === 0 || value >= values[i - 1]);

test("candidates satisfy their constraints, are sorted, and read back into predict", () => {
  const limits = "--bound Mo=0:4 --bound N=:0.2 --lock Ni --exclude Mn --max-cost 5";
  const { stdout } = runCli([
    ...splitWords(`optimize 316L ${limits} --temperature-c 60 --heat-treatment annealed`),
  ]);
  const candidates = parseCsv(stdout);
  const reread = runCliForRows(["predict", "-"], { input: stdout });
  assert.equal(candidates.length, 5);
  assert.ok(isAscending(getColumn(candidates, "epit_pred_mv_sce").reverse()));
  assert.ok(
    +candidates[0].epit_pred_mv_sce > predictPotential("316L", "--temperature-c", "60") + 100,
  );
  for (const [index, row] of candidates.entries()) {
    const total = splitWords("Fe Cr Ni Mo Mn Si N C").reduce(
      (sum, symbol) => sum + +row[symbol],
      0,
    );
    assertNear(total, 100, 1e-4);
    assert.ok(+row.Mo <= 4 && +row.N <= 0.2 && +row.cost_usd_kg <= 5);
    assert.deepEqual([row.Ni, row.Mn, row.pitting_coverage], ["12", "0", "inside"]);
    assertNear(reread[index].epit_pred_mv_sce, row.epit_pred_mv_sce, 0.01);
  }
});

test("manufacturing constraints apply unless the search is unrestricted", () => {
  for (const row of runForRows("optimize 316L --temperature-c 60"))
    assert.ok(+row.Mo <= 7.5 && +row.Cr <= 30 && +row.N <= 0.5 && +row.C <= 0.03);
  const [unrestricted] = runForRows("optimize 316L --temperature-c 60 --unrestricted");
  assert.ok(+unrestricted.Mo > 7.5 || +unrestricted.Cr > 30 || +unrestricted.N > 0.5);
});

test("a refining minimum is reported with its origin", () => {
  const manganese = runForJson("optimize 316L").limits.elements.find(
    ({ symbol }) => symbol === "Mn",
  );
  assert.deepEqual([manganese.start, manganese.min, manganese.min_from], [1, 0.3, "refining"]);
});

test("a target in another unit is reached for less than the best alloy costs", () => {
  const [best] = runForRows("optimize 2205 --temperature-c 50");
  const [cheap] = runForRows("optimize 2205 --temperature-c 50 --target 700 --potential-unit SHE");
  assert.ok(+cheap.epit_pred_mv_she >= 700 && +cheap.cost_usd_kg < +best.cost_usd_kg);
});

test("the optimiser follows the user's own measurements", () => {
  const options = ["--lab", writeFile("lab.csv", makeSyntheticSteels(6, 1, -200))];
  const [best] = runForJson("optimize Fe-18Cr-10Ni-1Mo", ...options).candidates;
  assert.equal(best.pitting.lab.count, 6);
  assertNear(
    best.pitting.epit_pred_mv_sce,
    predictPotential(best.alloy.weight_text, ...options),
    0.01,
  );
});

test("max-intermetallic holds, and both fronts are monotonic", () => {
  for (const row of runForRows("optimize CoCrFeNi --admit Al,Mo --max-intermetallic 0.1"))
    assert.ok(row.p_intermetallic !== "" && +row.p_intermetallic <= 0.1);
  for (const [line, axis] of [
    ["304L --admit Mo --front cost", "cost_usd_kg"],
    ["CoCrFeNi --admit Mo --front intermetallic", "p_intermetallic"],
  ]) {
    const front = runForRows(`optimize ${line} --temperature-c 60`);
    assert.ok(front.length >= 5);
    assert.ok(
      isAscending(getColumn(front, axis)) && isAscending(getColumn(front, "epit_pred_mv_sce")),
    );
  }
});

test("a steel keeps its candidates when it has no front against intermetallics", () => {
  const { candidates, front, notes } = runForJson("optimize 316L --front intermetallic");
  assert.deepEqual([candidates.length, front], [5, []]);
  assert.match(notes.join(), /no front/);
});

test("invalid requests fail with their cause", () => {
  for (const [line, status, cause] of [
    ["optimize 316L --bound Mo=5:6 --max-cost 2", 1, /Cost ≤ 2 USD\/kg; Mo ≥ 5/],
    ["optimize 316L --target 3000", 1, /≥ 3000 mV/],
    ["optimize 316L --bound Mo=4:1", 1, /expected min <= max/],
    ["optimize 316L --bound Mo=0-4", 2, /Mo=0:4/],
    ["optimize 316L --bound Xx=0:4", 1, /"Xx"/],
    ["optimize AZ31B", 1, /outside the model's data/],
    ["sweep 316L", 1, /no x/],
    ["sweep AlxCoCrFeNi Cr", 1, /no axis is x/],
    ["map 316L Mo Mo", 1, /different/],
    ["map 316L Mo=0:6:501 Cr", 1, /500/],
    ["ternary Fe Cr Fe", 1, /different/],
    ["compare 316L Fe-18Xx", 1, /alloy 2/],
    ["explain 316L --quantity p_intermetallic", 1, /no prediction/],
    ["keywords 316L --model simple --comments polished", 1, /reads no words/],
  ] as const)
    assertCliFails(runCli(splitWords(line)), status, cause);
});

test("each point of a sweep, a map and a section is that alloy's prediction", () => {
  const swept = runForRows("sweep 316L Mo=0:6:4 --temperature-c 60")[2];
  assertNear(swept.epit_pred_mv_sce, predictPotential(swept.alloy, "--temperature-c", "60"), 0.01);
  assert.ok(+swept.epit_low_mv_sce < +swept.epit_pred_mv_sce);
  const mapped = runForRows("map Fe-18Cr Mo=0:4:3 chloride_m=0.01:1:3")[4];
  assertNear(mapped.epit_pred_mv_sce, predictPotential("Fe-18Cr-2Mo", "--chloride-m", "0.1"), 0.01);
  const middle = runForRows("ternary Co Cr Ni --steps 4 --quantity vec")[4];
  assertNear(middle.vec, (9 + 6 + 10) / 3, 1e-5);
  const series = runForRows("sweep AlxCoCrFeNi --quantity p_intermetallic");
  const [equiatomic] = runForRows("predict AlCoCrFeNi");
  assertNear(series.find((row) => row.x === "1").p_intermetallic, equiatomic.p_intermetallic, 1e-6);
});

test("points outside the domain have no value", () => {
  const series = runForRows("sweep Al-4Cu Mg=0:100:11");
  assert.deepEqual(
    [0, 9, 10].map((index) => [series[index].coverage, series[index].epit_pred_mv_sce === ""]),
    [
      ["inside", false],
      ["outside", true],
      ["impossible", true],
    ],
  );
});

test("compare ranks, puts an unranked alloy last, and reports indistinct pairs", () => {
  const ranking = runForRows("compare AZ31B 316L 2507 AA6061 316 --temperature-c 60");
  assert.deepEqual([ranking[0].alloy, ranking[4].alloy, ranking[4].rank], ["2507", "AZ31B", ""]);
  assert.match(ranking[1].against_next, /cannot be told apart/);
  assert.match(ranking[2].against_next, /better than AA6061/);
});

test("contributions sum to the difference between the two predictions", () => {
  const options = ["--temperature-c", "60", "--heat-treatment", "sensitized at 650 C"];
  const parts = runForRows("explain 2507 --reference 304L --reference-set ph=3", ...options);
  const sum = getColumn(parts, "contribution").reduce((a, b) => a + b);
  assertNear(
    sum,
    predictPotential("2507", ...options) - predictPotential("304L", "--ph", "3"),
    0.01,
  );
  assert.deepEqual([...new Set(parts.map((row) => row.kind))].sort(), [
    "condition",
    "element",
    "text",
  ]);
});

test("keywords end at the prediction, and mark unknown words and those past 200", () => {
  const text = `𝛼 potentiostatic zorblatt ${"polarization ".repeat(199)}`;
  const options = ["--model", "process", "--test-method", text];
  const found = runForJson("keywords 316L", ...options).fields[0].words;
  assert.deepEqual(
    [1, 2, 199, 200].map((index) => found[index].status),
    ["known", "unknown", "known", "past_limit"],
  );
  assert.equal(text.slice(found[2].position, found[2].position + found[2].length), "zorblatt");
  assertNear(found.at(-1).potential, predictPotential("316L", ...options), 1);
});

test("the paper's ascent starts at the prediction and increases it", () => {
  const trajectory = runForRows("ascend Fe-18Cr-2Mo --model process");
  assertNear(
    trajectory[0].epit_pred_mv_sce,
    predictPotential("Fe-18Cr-2Mo", "--model", "process"),
    1,
  );
  assert.ok(+trajectory.at(-1).epit_pred_mv_sce > +trajectory[0].epit_pred_mv_sce + 100);
  const ranking = getColumn(runForRows("ascend --model descriptor"), "movement");
  assert.ok(ranking.length > 10 && ranking[0] > 0 && isAscending(ranking.reverse()));
});

test("principal components agree with ml-pca", () => {
  const { columns, features, components } = runForJson("explore --features descriptors");
  const value = (name: string, row: number) =>
    /^(omega|lambda)/.test(name) ? Math.log10(1 + columns[name][row]) : columns[name][row];
  const filled = features.map(({ name }) => {
    const known = columns[name].flatMap((cell, row) => (cell === null ? [] : [value(name, row)]));
    const mean = known.reduce((a, b) => a + b) / known.length;
    return columns[name].map((cell, row) => (cell === null ? mean : value(name, row)));
  });
  const varies = filled.map((values) => values.some((cell) => cell !== values[0]));
  const data = columns.name.map((_, row) =>
    filled.filter((_, index) => varies[index]).map((values) => values[row]),
  );
  const peer = new PCA(data, { scale: true });
  const scores = peer.predict(data);
  const perSample = Math.sqrt(data.length / (data.length - 1));
  for (const [index, { explained, loadings }] of components.entries()) {
    assertNear(explained, peer.getExplainedVariance()[index], 1e-6);
    const actual = loadings.filter((_, feature) => varies[feature]);
    const expected = peer.getLoadings().getRow(index);
    const sign = Math.sign(actual.reduce((sum, cell, i) => sum + cell * expected[i], 0));
    for (const [i, cell] of actual.entries()) assertNear(cell, sign * expected[i], 1e-5);
    for (const [row, cell] of columns[`pc${index + 1}`].entries())
      assertNear(cell, sign * perSample * scores.get(row, index), 1e-4);
  }
});

test("a user's table is explored, counted and has an alloy marked on it", () => {
  const table = makeSyntheticPhases(40, 3);
  const inputRows = parseCsv(table);
  const result = runForJson(
    "explore",
    writeFile("phases.csv", table),
    "--alloy",
    inputRows[0].formula,
  );
  assertNear(result.marked.values.pc1, result.columns.pc1[0], 1e-5);
  const five = inputRows.filter((row) => row.formula.endsWith("Ni"));
  const intermetallic = five.filter((row) => row.intermetallic === "1").length;
  assert.deepEqual(result.by_element_count[0], {
    elements: 5,
    rows: 10,
    intermetallic,
    share: intermetallic / 10,
  });
});

test("a front reads back into predict with its conditions", () => {
  const front = runCli(["optimize", "316L", "--front", "cost", "--temperature-c", "70"]).stdout;
  const rows = runCliForRows(["predict", "-"], { input: front });
  assert.ok(rows.length > 1);
  for (const row of rows) assertNear(row.epit_pred_mv_sce, row.input_epit_pred_mv_sce, 1);
});

test("every bound on an element holds", () => {
  const rows = runCliForRows(["optimize", "316L", "--bound", "Mo=:1", "--bound", "mo=0.5:"]);
  assert.ok(rows.length > 0 && rows.every(({ Mo }) => +Mo >= 0.5 && +Mo <= 1));
  assertCliFails(runCli(["optimize", "316L", "--bound", "Mo=:1", "--bound", "Mo=2:"]), 1, /Mo/);
  assert.doesNotMatch(
    runCli(["optimize", "316L", "--bound", "Mo=:4", "--exclude", "Mo"]).stderr,
    /Mo/,
  );
});

test("a computed output of a steel is explained against a steel", () => {
  const rows = runForRows("explain Fe-22Cr-8Ni-3Mo --quantity pren");
  const contributions = Object.fromEntries(rows.map((row) => [row.name, +row.contribution]));
  assert.deepEqual(contributions, { Mo: 9.9, Cr: 4 });
});

test("a word that changes the prediction is not marked unknown", () => {
  const rows = runForRows("keywords 2205 --heat-treatment", "aged at 850 C for 1 h");
  const effective = rows.filter((row) => +row.change_mv !== 0);
  assert.ok(effective.length > 0 && effective.every((row) => row.status === "known"));
});

test("keywords credit a condition to the words that state it", () => {
  const options = ["--solution", "0.05 M NaCl"];
  const [{ without, words }] = runForJson("keywords 304L", ...options).fields;
  assertNear(without, predictPotential("304L"), 0.01);
  assertNear(words.at(-1).potential, predictPotential("304L", ...options), 0.01);
  assert.ok(words.at(-1).potential > without + 50);
});
