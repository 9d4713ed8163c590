/** System dependencies: installed with apt where it exists, otherwise reported as missing. */
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { findChromium, findFirefox, HEADLESS_SHELL } from "./browsers.ts";
import { commandSucceeds, findExecutable, root, run } from "./run.ts";

const hasApt: boolean = commandSucceeds("apt-get", ["--version"]);

/** A Debian package, and the executable that proves it installed; a library has none. */
type SystemDependency = [debianPackage: string, program?: string];

export const NATIVE: SystemDependency[] = [
  ["gcc", "cc"],
  ["libc6-dev"],
  ["cmake", "cmake"],
  ["ninja-build", "ninja"],
  ["libcjson-dev"],
];
export const WASM: SystemDependency[] = [
  ["cmake", "cmake"],
  ["ninja-build", "ninja"],
  ["emscripten", "emcc"],
  ["dpkg-dev"],
];
export const LINT: SystemDependency[] = [
  ["clang-format", "clang-format"],
  ["clang-tidy", "clang-tidy"],
];
export const TEST: SystemDependency[] = [["libcmocka-dev"]];

/** apt's Python packages belong to the system's interpreter, which need not be first on PATH. */
export const PYTHON: string = hasApt ? "/usr/bin/python3" : "python3";
export const PYTHON_PACKAGES: SystemDependency[] = [
  ["make", "make"],
  ..."build matplotlib mypy openpyxl pandas pip pytest setuptools sklearn venv wheel"
    .split(" ")
    .map((name): SystemDependency => [`python3-${name}`]),
];

function isInstalled([debianPackage, program]: SystemDependency): boolean {
  if (program) return findExecutable(program) !== undefined;
  return !hasApt || commandSucceeds("dpkg", ["--status", debianPackage]); // elsewhere CMake names a missing library
}

export function installDependencies(dependencies: SystemDependency[]): void {
  const missing = dependencies
    .filter((dependency) => !isInstalled(dependency))
    .map(([name]) => name);
  if (missing.length === 0) return;
  if (!hasApt) {
    console.error(`Missing system dependencies; install them first: ${missing.join(", ")}.`);
    process.exit(1);
  }
  const privilegeCommand = process.getuid?.() === 0 ? "env" : "sudo";
  const apt = ["DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"];
  run(privilegeCommand, [...apt, "update"]);
  run(privilegeCommand, [...apt, "install", "-y", "--no-install-recommends", ...missing]);
}

export function installBrowsers(): void {
  const isUbuntu = hasApt && /^ID(_LIKE)?=.*ubuntu/m.test(readFileSync("/etc/os-release", "utf8"));
  const [chromium, firefox] = isUbuntu
    ? ["chromium-browser", "firefox"]
    : ["chromium", "firefox-esr"];
  if (!findChromium()) installDependencies([[chromium, chromium]]);
  if (hasApt && !isUbuntu && !process.env.CHROMIUM)
    installDependencies([[HEADLESS_SHELL, HEADLESS_SHELL]]);
  if (!findFirefox()) installDependencies([[firefox, firefox]]);
}

/** The system's package sources, rewritten to offer source packages. */
function writeSourceLists(directory: string): void {
  const parts = "/etc/apt/sources.list.d";
  const lists = ["/etc/apt/sources.list", ...readdirSync(parts).map((name) => join(parts, name))];
  for (const [index, path] of lists.entries()) {
    const extension = path.match(/\.(list|sources)$/)?.[0];
    if (!extension || !existsSync(path)) continue;
    const text = readFileSync(path, "utf8")
      .replace(/^deb-src .*/gm, "")
      .replace(/^deb /gm, "deb-src ")
      .replace(/^Types:.*/gm, "Types: deb-src");
    writeFileSync(join(directory, `${index}${extension}`), text);
  }
}

/** The directory of Debian's cJSON source, fetched without changing the system's package lists. */
export function fetchCjsonSource(): string | undefined {
  if (!hasApt) return undefined;
  const directory = join(root, "build/cjson");
  const [sources, lists] = [join(directory, "sources"), join(directory, "lists")];
  mkdirSync(sources, { recursive: true });
  mkdirSync(join(lists, "partial"), { recursive: true });
  const findSourceDirectory = (): string | undefined =>
    readdirSync(directory)
      .map((name) => join(directory, name))
      .find((path) => existsSync(join(path, "cJSON.c")));
  if (!findSourceDirectory()) {
    writeSourceLists(sources);
    const options = [
      "-qq",
      "-oDir::Etc::SourceList=/dev/null",
      `-oDir::Etc::SourceParts=${sources}`,
      `-oDir::State::Lists=${lists}`,
      `-oDir::Cache=${directory}`,
    ];
    run("apt-get", [...options, "update"]);
    run("apt-get", [...options, "source", "cjson"], { cwd: directory });
  }
  return findSourceDirectory();
}
