/** The binding: the only file that touches the module's memory. */
import { AlloyscopeError } from "./error.ts";
import type {
  ErrorInfo,
  LabMeasurement,
  OnProgress,
  OperationName,
  RequestOf,
  ResultOf,
  Rows,
} from "./types.ts";

/** What wasm/shim.c exports. Numbers are addresses and sizes. */
interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  allocate(size: number): number;
  release(address: number): void;
  session_new(): number;
  call(session: number, operation: number, json: number, input: number, size: number): number;
  reply_failed(reply: number): number;
  reply_json(reply: number): number;
  reply_block(reply: number, index: number): number;
  reply_block_size(reply: number, index: number): number;
  reply_free(reply: number): void;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

const INLINE_LAB_NAME = "(inline lab)";
const MAX_UTF8_BYTES_PER_UNIT = 3;
const CELL_END = "\0";
const ROW_END = "\x1e";

function encodeRows(rows: Rows): Uint8Array {
  let text = "";
  for (const row of rows) {
    if (!Array.isArray(row)) {
      const message = `rows has an item of type ${typeof row}; expected an array of cells for the header and each row`;
      throw new AlloyscopeError({ code: "input", field: "rows", message });
    }
    for (const cell of row)
      text += `${cell ?? ""}`.replaceAll(CELL_END, " ").replaceAll(ROW_END, " ") + CELL_END;
    text += ROW_END;
  }
  return encoder.encode(text);
}

/** The keys of a request that are passed as its binary input, outside the JSON. */
interface BinaryInput {
  rows?: Rows;
  bytes?: Uint8Array;
  matrix?: Float64Array;
}

function encodeBinaryInput({ rows, bytes, matrix }: BinaryInput): Uint8Array {
  if (rows) return encodeRows(rows);
  if (!matrix) return bytes instanceof Uint8Array ? bytes : new Uint8Array(bytes ?? []);
  const numbers = matrix instanceof Float64Array ? matrix : Float64Array.from(matrix);
  return new Uint8Array(numbers.buffer, numbers.byteOffset, numbers.byteLength);
}

/** JSON would turn NaN into null, which means "absent", and C would end a string at a NUL. */
function validateValue(field: string, value: unknown): unknown {
  if (typeof value === "number" && !Number.isFinite(value))
    throw new AlloyscopeError({
      code: "input",
      field,
      message: `${field} is ${value}; expected a finite number`,
    });
  if (value instanceof Float64Array) return [...value];
  return typeof value === "string" ? value.replaceAll("\0", " ") : value;
}

/** A replacer triples the time, so it runs only if the JSON may hold a value that it handles. */
function serializeRequest(fields: object): string {
  const json = JSON.stringify(fields);
  return /null|\\u0000|\{"0":|\{\}/.test(json) ? JSON.stringify(fields, validateValue) : json;
}

function createMemoryError(): AlloyscopeError {
  return new AlloyscopeError({ code: "memory", message: "out of memory" });
}

/** One instance of the core, with its own models and tables. Every call is synchronous. */
export class Core {
  #wasm!: Exports;
  #session = 0;
  #labJson = "";
  #isBusy = false;
  #onProgress: OnProgress | undefined;
  #callbackError: { error: unknown } | undefined;

  private constructor() {}

  static async create(module: BufferSource | WebAssembly.Module): Promise<Core> {
    const core = new Core();
    const compiled =
      module instanceof WebAssembly.Module ? module : await WebAssembly.compile(module);
    const instance = await WebAssembly.instantiate(compiled, {
      host: { progress: core.#forwardProgress.bind(core) },
    });
    core.#wasm = instance.exports as unknown as Exports;
    core.#wasm._initialize();
    core.#session = core.#wasm.session_new();
    if (!core.#session) throw createMemoryError();
    return core;
  }

  /** The size of the module's memory, which never shrinks. */
  get memoryBytes(): number {
    return this.#wasm.memory.buffer.byteLength;
  }

  /** Runs an operation, or throws an AlloyscopeError. Results own their arrays. */
  call<Name extends OperationName>(
    operation: Name,
    request: RequestOf<Name>,
    onProgress?: OnProgress,
  ): ResultOf<Name> {
    if (this.#isBusy) throw new Error("A progress callback cannot call the core.");
    const { rows, bytes, matrix, ...fields } = request as BinaryInput & { lab?: unknown };
    if (Array.isArray(fields.lab) && operation !== "load_lab")
      fields.lab = this.#loadLab(fields.lab);
    const json = serializeRequest(fields);
    const input = encodeBinaryInput({ rows, bytes, matrix });
    this.#isBusy = true;
    this.#onProgress = onProgress;
    this.#callbackError = undefined;
    try {
      return this.#consumeReply(this.#invoke(operation, json, input)) as ResultOf<Name>;
    } finally {
      this.#isBusy = false;
    }
  }

  /** Stores a `lab` list in the session unless it is unchanged, so that its calibration is reused. */
  #loadLab(lab: LabMeasurement[]): string {
    const json = JSON.stringify(lab);
    // "null" may be a NaN, which load_lab must reject.
    if (json !== this.#labJson || json.includes("null")) {
      this.call("load_lab", { name: INLINE_LAB_NAME, lab });
      this.#labJson = json;
    }
    return INLINE_LAB_NAME;
  }

  #invoke(operation: string, json: string, input: Uint8Array): number {
    const text = `${operation}\0${json}\0`;
    const textCapacity = MAX_UTF8_BYTES_PER_UNIT * text.length;
    const inputAddress = this.#wasm.allocate(input.length + textCapacity) >>> 0;
    if (!inputAddress) throw createMemoryError();
    const nameAddress = inputAddress + input.length;
    const { buffer } = this.#wasm.memory;
    new Uint8Array(buffer).set(input, inputAddress);
    const textBytes = new Uint8Array(buffer, nameAddress, textCapacity);
    encoder.encodeInto(text, textBytes);
    const jsonAddress = nameAddress + textBytes.indexOf(0) + 1;
    const reply = this.#wasm.call(
      this.#session,
      nameAddress,
      jsonAddress,
      inputAddress,
      input.length,
    );
    this.#wasm.release(inputAddress);
    return reply;
  }

  #consumeReply(reply: number): unknown {
    try {
      if (this.#callbackError) throw this.#callbackError.error;
      const result: unknown = JSON.parse(this.#readString(this.#wasm.reply_json(reply)));
      if (this.#wasm.reply_failed(reply)) throw new AlloyscopeError(result as ErrorInfo);
      return this.#resolveBlocks(reply, result);
    } finally {
      this.#wasm.reply_free(reply);
    }
  }

  /** Replaces each reference to a block by a copy of the block. */
  #resolveBlocks(reply: number, value: unknown): unknown {
    if (typeof value !== "object" || value === null) return value;
    const object = value as Record<string, unknown>;
    if (typeof object.$numbers === "number") {
      // A block of numbers is aligned.
      const { buffer, byteOffset, length } = this.#getBlock(reply, object.$numbers);
      return new Float64Array(buffer, byteOffset, length / Float64Array.BYTES_PER_ELEMENT).slice();
    }
    if (typeof object.$bytes === "number") return this.#getBlock(reply, object.$bytes).slice();
    if (typeof object.$texts === "number")
      return decoder.decode(this.#getBlock(reply, object.$texts)).split("\0").slice(0, -1);
    for (const key of Object.keys(object)) object[key] = this.#resolveBlocks(reply, object[key]);
    return object;
  }

  #getBlock(reply: number, index: number): Uint8Array {
    const address = this.#wasm.reply_block(reply, index) >>> 0;
    const size = this.#wasm.reply_block_size(reply, index) >>> 0;
    return new Uint8Array(this.#wasm.memory.buffer, address, size);
  }

  #readString(address: number): string {
    const rest = new Uint8Array(this.#wasm.memory.buffer, address >>> 0);
    return decoder.decode(rest.subarray(0, rest.indexOf(0)));
  }

  /** An exception must not unwind the C stack, so it cancels the operation and is thrown afterwards. */
  #forwardProgress(
    stage: number,
    done: number,
    total: number,
    address: number,
    count: number,
  ): boolean {
    if (!this.#onProgress) return true;
    const values = new Float64Array(this.#wasm.memory.buffer, address >>> 0, count).slice();
    try {
      return this.#onProgress({ stage: this.#readString(stage), done, total, values }) !== false;
    } catch (error) {
      this.#callbackError = { error };
      return false;
    }
  }
}
