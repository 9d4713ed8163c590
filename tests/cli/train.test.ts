import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  assertCliFails,
  assertNear,
  computeSyntheticPotential,
  createTempDirectory,
  makeSyntheticPhases,
  makeSyntheticSteels,
  parseCsv,
  runCli,
  runCliForRows,
} from "../support.ts";

const file = createTempDirectory();
const steels = file("steels.csv", makeSyntheticSteels(150, 1));
const phases = file("phases.csv", makeSyntheticPhases(80, 1));
const computeMean = (values: number[]) =>
  values.reduce((sum, value) => sum + value) / values.length;

test("a trained model fits the synthetic target, and its loss history is printed", () => {
  const model = file("law.alloymodel");
  const held = file("held.csv", makeSyntheticSteels(30, 2));
  const result = runCli([
    "train",
    "simple",
    steels,
    "--epochs",
    "600",
    "--validation",
    held,
    "--out",
    model,
  ]);
  assert.match(result.stderr, /training \[#+\] 100% {2}loss/);
  const history = parseCsv(result.stdout);
  assert.equal(history.at(-1)?.epoch, "600");
  assert.ok(Number(history.at(-1)?.validation_loss) < +history[0].validation_loss / 3);
  const [row] = runCliForRows(["predict", "Fe-22Cr-10Ni-3Mo", "--model", model]);
  assertNear(row.epit_pred_mv_sce, computeSyntheticPotential(22, 3), 60);
});

test("a seed gives the same file on any number of threads, and another seed does not", () => {
  const train = (seed: string, OMP_NUM_THREADS: string) => {
    const args = [
      "train",
      "process",
      steels,
      "--epochs",
      "3",
      "--seed",
      seed,
      "--out",
      file("createRandom"),
    ];
    runCliForRows(args, { env: { OMP_NUM_THREADS } });
    return readFileSync(file("createRandom"));
  };
  assert.ok(train("5", "1").equals(train("5", "3")));
  assert.ok(!train("5", "1").equals(train("6", "1")));
});

test("several tables train together, whatever their columns", () => {
  const own = file("own.csv", "Grade;Epit (V vs SCE)\n316L;0,3\n2205;0,9\n");
  runCliForRows(["train", "simple", steels, own, "--epochs", "2", "--out", file("joined")]);
  assert.equal(runCliForRows(["info", file("joined")])[0].rows, "152");
  assertCliFails(
    runCli(["train", "simple", steels, phases, "--out", file("x")]),
    1,
    /phases.csv has no row with a pitting/,
  );
  const bad = file("bad.csv", "alloy,epit_mv_sce\n316L,300\nXx,200\n");
  assertCliFails(
    runCli(["train", "simple", steels, bad, "--out", file("x")]),
    1,
    /bad.csv: row 3: /,
  );
});

test("evaluate scores the predictions that it writes, in the table's own folds", () => {
  const args = ["evaluate", "simple", steels, "--folds", "fold", "--epochs", "30"];
  const [all] = runCliForRows([...args, "--predictions", file("held-out.csv")]);
  const rows = parseCsv(readFileSync(file("held-out.csv"), "utf8"));
  const given = parseCsv(readFileSync(steels, "utf8"));
  assert.deepEqual(
    rows.map((row) => [row.id, row.fold]),
    given.map((row) => [row.id, row.fold]),
  );
  const errors = rows.map((row, place) =>
    Math.abs(+row.epit_pred_mv_sce - +given[place].epit_mv_sce),
  );
  assertNear(all.mae_mv, computeMean(errors), 0.01);
  assertNear(JSON.parse(runCli([...args, "--json"]).stdout).metrics.mae_mv, all.mae_mv, 0.01);
  assertCliFails(
    runCli(["evaluate", "simple", steels, "--folds", "absent"]),
    1,
    /no column "absent"/,
  );
});

test("drawn folds keep each group together", () => {
  const getFolds = (kind: string, table: string, column: string): string[] =>
    JSON.parse(
      runCli([
        "evaluate",
        kind,
        table,
        "--group-by",
        column,
        "--fold-count",
        "3",
        "--epochs",
        "2",
        "--json",
      ]).stdout,
    ).predictions.fold;
  for (const [folds, period] of [
    [getFolds("simple", steels, "source"), 7],
    [getFolds("imc", phases, "system"), 4],
  ] as const) {
    assert.equal(new Set(folds).size, 3);
    assert.ok(folds.every((fold, row) => fold === folds[row % period]));
  }
});

test("search lists its trials best first, as settings that train takes", () => {
  const trials = runCliForRows(["search", phases, "--epochs", "1"]);
  const scores = trials.map((trial) => +trial.validation_accuracy);
  assert.deepEqual(
    scores,
    scores.toSorted((a, b) => b - a),
  );
  assert.deepEqual(new Set(trials.map((trial) => trial.optimizer)), new Set(["adam", "sgd"]));
  const worst = trials[trials.length - 1];
  const settings = ["activations", "optimizer", "schedule", "rate"].flatMap((name) => [
    "--set",
    `${name}=${worst[name]}`,
  ]);
  const { header } = JSON.parse(
    runCli(["train", "imc", phases, ...settings, "--epochs", "1", "--out", file("imc"), "--json"])
      .stdout,
  );
  assert.deepEqual(
    [header.settings.activations, header.settings.rate],
    [worst.activations, +worst.rate],
  );
});

test("a regression model learns a numeric column from the composition and a feature", () => {
  const rows = Array.from({ length: 60 }, (_, index) => {
    const [chromium, reduction] = [12 + (index % 12), 10 * (index % 5)];
    return `Fe-${chromium}Cr-10Ni,${reduction},${150 + 5 * chromium + 2 * reduction}`;
  });
  const table = file("hardness.csv", ["alloy,reduction,hardness", ...rows].join("\n"));
  const model = file("hardness.alloymodel");
  const options = ["--target", "hardness", "--feature", "reduction"];
  runCli(["train", "regression", table, ...options, "--out", model]);
  const request = ["predict", "Fe-18Cr-10Ni", "--model", model, "--only", "property"];
  const [row] = runCliForRows([...request, "--feature", "reduction=20"]);
  assertNear(Number(row.hardness_pred), 280, 10);
  const [scores] = runCliForRows(["evaluate", "--model", model, table]);
  assert.ok(Number(scores.mae) < 10, scores.mae);
});

test("rows that measured only another output do not affect a paper's network", () => {
  const rows = Array.from({ length: 40 }, (_, row) => `Fe-${20 + row / 4}Cr-20Ni,${30 + row}`);
  const temperatures = file("cpt.csv", ["alloy,cpt_c", ...rows].join("\n"));
  const [expected, actual] = [[steels], [steels, temperatures]].map((tables) => {
    const model = file(`tables-${tables.length}.alloymodel`);
    runCliForRows(["train", "simple", ...tables, "--epochs", "5", "--out", model]);
    return runCliForRows(["predict", "Fe-18Cr-10Ni-2Mo", "--model", model])[0];
  });
  assert.notEqual(actual.epit_low_mv_sce, "");
  assert.deepEqual(actual, expected);
});
