/** npm run bench [-- NAME ...]; docs/speed.md says what each measures and needs. */
import { cpus } from "node:os";
import { run, runSelectedSteps } from "../../scripts/run.ts";
import { buildNative, buildSite, WITH_TESTS } from "../../scripts/targets.ts";
import { installBrowsers, installDependencies } from "../../scripts/toolchain.ts";
import { benchmarkEquilibrium } from "./equilibrium.ts";
import { benchmarkFeaturize } from "./featurize.ts";
import { benchmarkInference } from "./inference.ts";
import { benchmarkOperations } from "./operations.ts";
import { benchmarkPage } from "./page.ts";
import { benchmarkPython } from "./python.ts";
import { benchmarkDefaults, benchmarkStreaming, benchmarkTrainingGrowth } from "./scaling.ts";
import { BENCHMARK_DIRECTORY, printTable, runAndCapture } from "./support.ts";
import { benchmarkTraining } from "./training.ts";

function benchmarkKernels(): void {
  const rows = runAndCapture("build/bench/kernels", [])
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  printTable(
    ["One core", "GFLOP/s", "Fraction of peak"],
    rows.map(([name, rate]) => [
      name,
      Number(rate),
      `${Math.round((100 * Number(rate)) / Number(rows[0][1]))} %`,
    ]),
  );
}

installDependencies([["time"]]);
installBrowsers();
run("tsx", ["data/prepare/main.ts", "--optional"]);
buildNative("build", WITH_TESTS);
console.log(`${cpus().length} cores of ${cpus()[0].model}`);
await runSelectedSteps({
  training: benchmarkTraining,
  featurize: benchmarkFeaturize,
  python: benchmarkPython,
  operations: benchmarkOperations,
  equilibrium: benchmarkEquilibrium,
  network: benchmarkInference,
  defaults: benchmarkDefaults,
  page: () => {
    buildSite();
    return benchmarkPage();
  },
  streaming: benchmarkStreaming,
  growth: benchmarkTrainingGrowth,
  kernels: benchmarkKernels,
  calibration: () => run("build/bench/calibration", [`${BENCHMARK_DIRECTORY}/pitting.csv`]),
  optimizer: () => run("build/bench/optimizer", []),
});
