/** Each release's model files must open and give that release's predictions. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { Alloyscope } from "../../wasm/index.ts";
import { RELEASES, readReleaseFile, readReleaseJson } from "../releases.ts";
import { assertNear, readCsv } from "../support.ts";

const alloyscope = await Alloyscope.load({ models: [] });
const inputs = readCsv("tests/fixtures/releases/inputs.csv");
const table = [Object.keys(inputs[0]), ...inputs.map(Object.values)];

for (const release of RELEASES)
  for (const [kind, expectedColumns] of Object.entries<Record<string, unknown[]>>(
    readReleaseJson(release, "predictions.json"),
  ))
    test(`a ${kind} model from ${release} gives its stored predictions`, () => {
      const bytes = readReleaseFile(release, `${kind}.alloymodel`);
      const model = alloyscope.call("load_model", { bytes });
      assert.equal(model.kind, kind);
      const { columns } = alloyscope.predictTable(table, {
        pitting_model: "none",
        phase_model: "none",
        [`${model.target}_model`]: model.name,
      });
      for (const [name, expectedValues] of Object.entries(expectedColumns))
        for (const [row, expected] of expectedValues.entries()) {
          const actual = columns[name][row];
          const label = `${name} of ${inputs[row].alloy}`;
          if (typeof expected === "number")
            assertNear(actual, expected, name.startsWith("p_") ? 1e-4 : 0.1, label);
          else
            assert.equal(actual, expected ?? (typeof actual === "string" ? "" : Number.NaN), label);
        }
    });
