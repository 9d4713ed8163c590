import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import Papa from "papaparse";
import { Alloyscope, AlloyscopeError } from "../../wasm/index.ts";
import { needsData } from "../data/support.ts";
import {
  assertNear,
  computeSyntheticPotential,
  getRepositoryPath,
  makeSyntheticSteels,
} from "../support.ts";

const alloyscope = await Alloyscope.load();
const parseRows = (csv: string) => Papa.parse<string[]>(csv).data;

test("featurize gives the values of a manual calculation, and its inputs", () => {
  const { descriptors, working, alloy } = alloyscope.featurize({
    alloy: "CoCrFeMnNi",
    working: true,
  });
  assertNear(descriptors.entropy_j_mol_k, 8.314462618 * Math.log(5), 1e-9);
  const [valence] = working.vec.properties;
  assert.deepEqual(
    Object.fromEntries(alloy.elements.map(({ symbol }, index) => [symbol, valence.values[index]])),
    { Cr: 6, Mn: 7, Fe: 8, Co: 9, Ni: 10 },
  );
  const pairSum = working.enthalpy_kj_mol.pairs.reduce(
    (sum, pair) => sum + pair.enthalpy_kj_mol,
    0,
  );
  assertNear(descriptors.enthalpy_kj_mol, 4 * 0.2 * 0.2 * pairSum, 1e-9);
});

test("an alloy may be percentages by element, and conditions may be in any unit", () => {
  const fromText = alloyscope.predict({ alloy: "Fe-18Cr-8Ni", temperature_c: 60 });
  const fromAmounts = alloyscope.predict({
    alloy: { Cr: 18, Ni: 8 },
    balance: "Fe",
    temperature: { value: 140, unit: "F" },
  });
  assertNear(fromAmounts.pitting.epit_pred_mv_sce, fromText.pitting.epit_pred_mv_sce, 1e-3);
  assert.deepEqual(
    [...alloyscope.call("convert", { values: [0, 100], from: "C", to: "F" }).values],
    [32, 212],
  );
});

test("the catalogue gives periodic table positions, and its grade names parse", () => {
  const { elements, grades } = alloyscope.call("catalogue", {});
  const positions = new Map(
    elements.map(({ symbol, row, column }) => [symbol, `${row},${column}`]),
  );
  assert.equal(new Set(positions.values()).size, 71);
  assert.deepEqual(
    ["B", "Fe", "Hf", "Lu", "U"].map((symbol) => positions.get(symbol)),
    ["2,13", "4,8", "6,4", "9,17", "10,6"],
  );
  for (const { name, aliases } of grades)
    for (const alloy of [name, ...aliases])
      assert.equal(alloyscope.call("read_alloy", { alloy }).grade.name, name);
});

test("an error names its field, its position in UTF-16 units, and a suggestion", () => {
  assert.throws(() => alloyscope.predict("Al₀.₃CoXz"), {
    name: "AlloyscopeError",
    code: "input",
    field: "alloy",
    position: 7,
  });
  assert.throws(
    () => alloyscope.predict("Cr 18, Ni 8"),
    (error) => error.suggestion.balance === "Fe",
  );
  assert.throws(
    () => alloyscope.predict("AlxCoCrFeNi"),
    (error) => error.suggestion.kind === "sweep",
  );
});

test("an invalid request is rejected with its key and value, and the instance stays usable", async () => {
  const invalidCases = [
    [{ temp: 60 }, /unknown key "temp"/],
    [{ ph: Number.NaN }, /ph is NaN; expected a finite number/],
    [{ ph: "7" }, /ph is "7"; expected a finite number/],
    [{ temperature: { value: 1, unit: "C" }, temperature_c: 1 }, /both set/],
    [{ chloride: { value: 1, unit: "furlongs" } }, /unknown unit/],
    [{ alloy: { Fe: 90, Qq: 10 } }, /alloy has "Qq"; expected/],
    [{ pitting_model: "phase" }, /is a phase model/],
    [{ pitting_model: "simple" }, /no model is loaded as "simple"/],
    [{ comments: "é".repeat(10_001) }, /limit of 20,000 bytes/],
    [{ lab: [{ alloy: "316L", epit_mv_sce: 1 }, { alloy: "304" }] }, /lab measurement 2/],
    [{ lab: [{ alloy: "316L", epit_mv_sce: 350_000 }] }, /check its unit/],
  ];
  for (const [request, expectedMessage] of invalidCases)
    assert.throws(() => alloyscope.predict({ alloy: "316L", ...request }), expectedMessage);
  assert.throws(() => alloyscope.call("guess", {}), /unknown operation "guess"/);
  assert.throws(
    () => alloyscope.call("load_model", { bytes: new Uint8Array(64 * 2 ** 20 + 1) }),
    /64 MB/,
  );
  await assert.rejects(alloyscope.loadModel("forest"), AlloyscopeError);
  assert.equal(alloyscope.predict("316L").pitting.coverage, "inside");
});

test("lab measurements give the same result as a list and as a table", () => {
  const lab = [
    { alloy: "304L", epit_mv_sce: -100 },
    { alloy: "316L", epit: { value: 241, unit: "SHE" } },
  ];
  alloyscope.call("load_measurements", {
    name: "ours",
    rows: parseRows("alloy,epit_mv_sce\n304L,-100\n316L,0"),
  });
  const [plain, listed, loaded] = [undefined, lab, "ours"].map(
    (labOption) => alloyscope.predict({ alloy: "316Ti", lab: labOption }).pitting,
  );
  assert.deepEqual(loaded, listed);
  assert.equal(listed.lab.count, 2);
  assertNear(listed.lab.shift_mv, listed.epit_pred_mv_sce - plain.epit_pred_mv_sce, 0.01);
  assert.ok(listed.lab.shift_mv < 0);
});

test("a cached calibration is dropped when its measurements or its model change", async () => {
  const instance = await Alloyscope.load();
  const predict = (lab) => instance.predict("316Ti", { lab }).pitting.epit_pred_mv_sce;
  const lab = [{ alloy: "316L", epit_mv_sce: 100 }];
  const low = predict(lab);
  assert.equal(predict(lab), low);
  lab[0].epit_mv_sce = 700;
  const high = predict(lab);
  assert.ok(high > low + 50);
  for (const [epit, expected] of [
    [100, low],
    [700, high],
  ]) {
    instance.call("load_measurements", {
      name: "table",
      rows: parseRows(`alloy,epit_mv_sce\n316L,${epit}`),
    });
    assert.equal(predict("table"), expected);
  }
  predict([{ ...lab[0], ph: null }]);
  assert.throws(() => predict([{ ...lab[0], ph: Number.NaN }]), /ph is NaN/);

  instance.call("load_measurements", {
    name: "steels",
    rows: parseRows(makeSyntheticSteels(40, 1)),
  });
  assert.equal(predict(lab), high);
  instance.call("train", { kind: "pitting", measurements: "steels", name: "pitting", epochs: 1 });
  const retrained = predict(lab);
  assert.notEqual(retrained, high);
  assert.equal(predict([{ ...lab[0], comments: "" }]), retrained);
});

test("loaded measurements can be listed, and are the evidence", () => {
  const rows = parseRows("id,alloy,epit_mv_sce,doi\na,304L,111,\nb,Xx,0,\nc,2205,999,10.0/made-up");
  assert.throws(() => alloyscope.call("load_measurements", { name: "pitting", rows }), /row 3: /);
  const summary = alloyscope.call("load_measurements", {
    name: "pitting",
    rows,
    skip_bad_rows: true,
  });
  assert.deepEqual([summary.rows, summary.skipped, summary.problems[0].row], [2, 1, 3]);
  const { columns } = alloyscope.call("list_measurements", { name: "pitting" });
  assert.deepEqual(
    [columns.id, [...columns.epit_mv_sce]],
    [
      ["a", "c"],
      [111, 999],
    ],
  );
  const getEvidence = () =>
    alloyscope.predict({ alloy: "2205", evidence: 5, potential_unit: "SHE" }).pitting.evidence;
  assert.deepEqual(
    getEvidence().map(({ id, potential, doi }) => [id, potential, doi]),
    [
      ["c", 1240, "10.0/made-up"],
      ["a", 352, ""],
    ],
  );
  alloyscope.call("unload_measurements", { name: "pitting" });
  assert.equal(getEvidence(), null);
});

test("a table's rows fail independently, and its columns can be corrected", () => {
  const rows = [["Our heats"], ["Cr", "second"], ["18", "8"], [], ["x\0\x1e", "8"]];
  const { layout, columns, failed, empty_rows } = alloyscope.featurizeTable(rows, {
    balance: "Fe",
    overrides: ["", "Ni (wt%)"],
  });
  assert.deepEqual([layout.first_data_row, failed, empty_rows], [2, 1, [1]]);
  assert.deepEqual(columns.reading_wt, ["Fe 74, Cr 18, Ni 8 wt%", "", ""]);
  assert.match(columns.error[2], /column "Cr"/);
  assert.throws(() => alloyscope.predictTable([["colour"], ["red"]]), /alloy/);
});

test("a matrix row has the prediction of the same amounts, whatever the rows before it", () => {
  const columns = ["Ni", "Cr", "Fe", "Mo"];
  const cases = [
    [8, 18, 74, 0],
    [10, 17, 0, 2],
    [78, 21.5, 0, 0],
    [63, 22, 0, 15.5],
    [0.12, 0.18, 0.68, 0.02],
    [0, 17, 82.6, 0],
  ];
  const rows = Array.from({ length: 500 }, (_, i) => cases[(i + (i >> 3)) % cases.length]);
  for (const basis of ["weight", "atomic"] as const) {
    const options = { basis, balance: "Fe" };
    const matrix = Float64Array.from(rows.flat());
    const actual = alloyscope.call("predict_array", { ...options, columns, matrix }).columns;
    const expected = cases.map((row) =>
      alloyscope.predict({
        ...options,
        alloy: Object.fromEntries(columns.map((symbol, i) => [symbol, row[i]])),
      }),
    );
    rows.forEach((row, i) => {
      assertNear(
        actual.epit_pred_mv_sce[i],
        expected[cases.indexOf(row)].pitting.epit_pred_mv_sce,
        1e-6,
      );
    });
  }
});

test("an invalid matrix is rejected with its row and column", () => {
  const predict = (columns, ...values) =>
    alloyscope.call("predict_array", { columns, matrix: Float64Array.from(values) });
  assert.throws(() => predict(["Fe", "Cr"], 80, 20, 50, 20), /row 2: .*70/);
  assert.throws(() => predict(["Fe", "Cr"], 101, -1), /negative/);
  assert.throws(() => predict(["Fe", "ph"], 100, Number.NaN), /column 2 is nan; expected a finite/);
  assert.throws(
    () => predict(["Fe", "Cr"], 80),
    /matrix has 1 values, which is not a multiple of columns.length \(2\)/,
  );
  assert.throws(() => predict(["Fe", "Fe"], 50, 50), /twice/);
});

test("training reports its progress, can be cancelled, and gives a model that saves and loads", () => {
  alloyscope.call("load_measurements", {
    name: "steels",
    rows: parseRows(makeSyntheticSteels(150, 1)),
  });
  const request = { kind: "simple", measurements: "steels", epochs: 600 } as const;
  assert.throws(() => alloyscope.call("train", request, () => false), { code: "cancelled" });
  assert.throws(
    () => alloyscope.call("train", request, () => alloyscope.predict("Fe")),
    /cannot call the core/,
  );
  const losses = [];
  const { id } = alloyscope.call("train", request, ({ stage, values }) => {
    if (stage === "training") losses.push(values[0]);
  });
  assert.ok(losses.at(-1) < losses[0] / 2);
  const { bytes } = alloyscope.call("save_model", { name: "trained" });
  assert.equal(alloyscope.call("load_model", { bytes, name: "again" }).id, id);
  const { pitting } = alloyscope.predict({ alloy: "Fe-22Cr-10Ni-3Mo", pitting_model: "again" });
  assertNear(pitting.epit_pred_mv_sce, computeSyntheticPotential(22, 3), 60);
});

test("a caller can supply the package's files", async () => {
  const requestedFiles = [];
  const instance = await Alloyscope.load({
    models: ["imc"],
    async read(file) {
      requestedFiles.push(file);
      return readFileSync(
        getRepositoryPath(`${file.endsWith("wasm") ? "wasm/module" : "models"}/${file}`),
      );
    },
  });
  assert.deepEqual(requestedFiles, ["alloyscope.wasm", "imc.alloymodel"]);
  const { phase } = instance.predict({
    alloy: "CrNbTiZr",
    pitting_model: "none",
    phase_model: "imc",
  });
  assert.ok(phase.probabilities.intermetallic > 0.5);
});

test("options may follow the alloy, and a request of the wrong shape names the cause", () => {
  assert.equal(alloyscope.predict("316L", { temperature_c: 60 }).conditions.temperature_c, 60);
  assert.equal(alloyscope.featurize("Cr 18", { balance: "Fe" }).pren, 18);
  assert.throws(() => alloyscope.predict(undefined), /alloy is missing/);
  for (const rows of [[{ alloy: "316L" }], ["alloy", "316L"], "alloy\n316L"])
    assert.throws(() => alloyscope.predictTable(rows), /array of cells/);
});

test("a default database loads by name", needsData, async () => {
  await alloyscope.loadDatabase("steel");
  const { columns } = alloyscope.call("equilibrium", { alloy: "316L", temperature_c: 1100 });
  assert.equal(columns.phase[0], "FCC_A1");
  await assert.rejects(alloyscope.loadDatabase("brass"), /name is "brass"/);
});
