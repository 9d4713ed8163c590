/** npm test [-- STAGE ...]: builds everything, lints, and runs every test. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { availableParallelism } from "node:os";
import { installPythonPackage } from "./python.ts";
import { listFiles, root, run, runSelectedSteps } from "./run.ts";
import { buildNative, buildSite, compileWasm, WITH_TESTS } from "./targets.ts";
import {
  installBrowsers,
  installDependencies,
  LINT,
  NATIVE,
  PYTHON_PACKAGES,
  TEST,
  WASM,
} from "./toolchain.ts";

function runCTests(directory: string): void {
  // The tests run in parallel, so spinning OpenMP threads would starve each other.
  run("ctest", ["--test-dir", directory, "--output-on-failure", `-j${availableParallelism()}`], {
    env: { OMP_WAIT_POLICY: "passive" },
  });
}

/** Runs stages in a child process. A background one prints its output when it has ended. */
async function spawnStages(
  stages: (keyof typeof STAGES)[],
  isBackground: boolean,
): Promise<boolean> {
  const niceness = isBackground ? "19" : "0";
  const child = spawn("nice", ["-n", niceness, "tsx", "scripts/test.ts", ...stages], {
    cwd: root,
    stdio: isBackground ? "pipe" : "inherit",
  });
  const chunks: Buffer[] = [];
  for (const stream of [child.stdout, child.stderr])
    stream?.on("data", (chunk) => chunks.push(chunk));
  const [status] = await once(child, "close");
  process.stdout.write(Buffer.concat(chunks));
  if (status !== 0) process.exitCode = 1;
  return status === 0;
}

/**
 * Most stages leave a core idle much of the time. Linting and the sanitized tests have no timeouts,
 * so they run at the lowest priority beside the others and use that time.
 */
async function runAllStages(): Promise<void> {
  const linting = spawnStages(["lint"], true);
  // The sanitized tests read the data that the build prepares.
  if (await spawnStages(["build"], false))
    await Promise.all([
      spawnStages(["sanitized"], true),
      spawnStages(["c", "node", "python", "browser"], false),
    ]);
  await linting;
  console.log(process.exitCode ? "A stage failed: see its output above." : "All stages passed.");
}

installDependencies([...NATIVE, ...WASM, ...LINT, ...TEST, ...PYTHON_PACKAGES]);
installBrowsers();
const STAGES = {
  build() {
    buildNative("build", WITH_TESTS);
    compileWasm(); // leaves the committed module unchanged; a test fails when it is stale
    buildSite();
  },
  lint: () => run("tsx", ["scripts/lint.ts"]),
  c: () => runCTests("build"),
  sanitized() {
    buildNative("build/sanitized", [
      ...WITH_TESTS,
      "-DALLOYSCOPE_SANITIZE=ON",
      "-DALLOYSCOPE_CLI=OFF",
    ]);
    runCTests("build/sanitized");
  },
  node: () => run("tsx", ["--test", "--test-reporter=spec", ...listFiles("tests", /\.test\.ts$/)]),
  python: () => run(installPythonPackage(), ["-m", "pytest", "--quiet"]),
  browser: () => run("playwright", ["test"]),
};

if (process.argv.length > 2) await runSelectedSteps(STAGES);
else await runAllStages();
