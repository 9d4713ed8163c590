/** models/results/ and the manual's tables describe the shipped models and the current data. */
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { test } from "node:test";
import Papa from "papaparse";
import { EVALUATION_JOBS } from "../../scripts/evaluations.ts";
import { fillResultTables, RESULT_PAGES } from "../../scripts/result-tables.ts";
import { readResults, readShippedModelId } from "../../scripts/results.ts";
import { Alloyscope } from "../../wasm/index.ts";
import { getRepositoryPath } from "../support.ts";

const accuracy = readResults("accuracy");
const getHint = (kind, split) => `stale: run \`npm run evaluate -- ${kind}:${split}\``;

test("each evaluation was run for the shipped model, and no other result is stored", () => {
  for (const { kind, split } of EVALUATION_JOBS)
    assert.equal(
      accuracy[kind]?.[split]?.provenance.shipped_model_id,
      readShippedModelId(kind),
      getHint(kind, split),
    );
  assert.equal(Object.values(accuracy).flatMap(Object.keys).length, EVALUATION_JOBS.length);
});

const skip = !existsSync(getRepositoryPath("data/prepared/hardness.csv")) && !process.env.CI;

test("each evaluation used the current tables", { skip: skip && "no prepared data" }, async () => {
  const alloyscope = await Alloyscope.load({ models: [] });
  for (const name of new Set(EVALUATION_JOBS.flatMap(({ tables }) => tables))) {
    const rows = Papa.parse(readFileSync(getRepositoryPath(name), "utf8").trim()).data;
    alloyscope.call("load_measurements", { name, rows });
  }
  // The hash covers the rows, whatever the model, so the quickest kind of each target computes it.
  const QUICK_REQUESTS = {
    pitting: { kind: "simple" },
    phase: { kind: "imc" },
    regression: { kind: "regression", target: "hardness_hv" },
  };
  const hashes = new Map();
  for (const { kind, split, tables } of EVALUATION_JOBS) {
    const request = QUICK_REQUESTS[kind] ?? QUICK_REQUESTS[kind === "imc" ? "phase" : "pitting"];
    if (!hashes.has(`${tables}`)) {
      const settings = { measurements: tables, epochs: 1, fold_count: 2 };
      const { data_hash } = alloyscope.call("evaluate", { ...request, ...settings });
      hashes.set(`${tables}`, data_hash);
    }
    const stored = accuracy[kind]?.[split]?.provenance.data_hash;
    assert.equal(stored, hashes.get(`${tables}`), getHint(kind, split));
  }
});

test("each comparison with extra trees used the stored evaluation's models", () => {
  for (const [name, { model_ids }] of Object.entries(readResults("comparisons"))) {
    const [kind, split] = name.split(":");
    const stored = accuracy[kind][split].folds.map(({ model_id }) => model_id);
    assert.deepEqual(model_ids, stored.sort(), `${name} is stale: run tests/peers/compare.py`);
  }
});

test("the manual's tables equal the stored results", () => {
  for (const page of RESULT_PAGES) {
    const text = readFileSync(getRepositoryPath(page), "utf8");
    assert.equal(
      text,
      fillResultTables(text),
      `${page} is stale: run \`npm run evaluate -- tables\``,
    );
  }
});
