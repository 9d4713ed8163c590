/** npm run lint: the formatters, the linters and the type checkers. */
import { availableParallelism } from "node:os";
import { listFiles, run } from "./run.ts";
import { configureNative, WITH_TESTS } from "./targets.ts";
import { installDependencies, LINT, PYTHON, PYTHON_PACKAGES, TEST } from "./toolchain.ts";

const DIRECTORY = "build/lint";

installDependencies([...LINT, ...TEST, ...PYTHON_PACKAGES]);
const cFiles: string[] = ["src", "tests", "wasm"].flatMap((directory) =>
  listFiles(directory, /\.[ch]$/),
);

run("clang-format", ["--dry-run", "--Werror", ...cFiles]);
run("tsx", ["scripts/lint-dependencies.ts"]);
run("biome", ["ci", "--error-on-warnings"]);
run("tsc", []);
run("tsx", ["scripts/lint-python.ts"]);
run(PYTHON, ["-m", "mypy"]);

// Its own directory, because `npm test` builds in build/ at the same time.
configureNative(DIRECTORY, WITH_TESTS);
const sources: string[] = cFiles.filter((path) => path.endsWith(".c"));
run("xargs", [`-P${availableParallelism()}`, "-n8", "clang-tidy", "--quiet", "-p", DIRECTORY], {
  input: sources.join("\n"),
});
