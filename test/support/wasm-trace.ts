/**
 * Rewrites a WebAssembly module so that each function keeps a running hash of its branch conditions,
 * selections, call targets and memory addresses. Equal hashes for different secrets show that none
 * of those depends on them. An instruction that this does not know is an error.
 */

class Reader {
  at = 0;
  bytes: Uint8Array;
  constructor(bytes) {
    this.bytes = bytes;
  }
  get done() {
    return this.at >= this.bytes.length;
  }
  take(length) {
    this.at += length;
    return this.bytes.subarray(this.at - length, this.at);
  }
  byte() {
    return this.bytes[this.at++];
  }
  number() {
    let value = 0;
    for (let scale = 1, more = true; more; scale *= 128) {
      const byte = this.byte();
      value += (byte & 127) * scale;
      more = byte > 127;
    }
    return value;
  }
  skip(numbers) {
    for (let i = 0; i < numbers; i++) this.number();
  }
  rest() {
    return this.take(this.bytes.length - this.at);
  }
}

const leb = (n) => (n < 128 ? [n] : [(n & 127) | 128, ...leb(n >> 7)]);
const sized = (bytes) => [...leb(bytes.length), ...bytes];
const within = (op, first, last) => op >= first && op <= last;

/** Scratch globals, by role. */
const [FIRST, SECOND, THIRD, I64, V128] = [0, 1, 2, 3, 4];
const SCRATCH = [
  ...Array(3).fill([0x7f, 1, 0x41, 0, 0x0b]),
  [0x7e, 1, 0x42, 0, 0x0b],
  [0x7b, 1, 0xfd, 12, ...Array(16).fill(0), 0x0b],
];
const DIVISIONS = [0x6d, 0x6e, 0x6f, 0x70, 0x7f, 0x80, 0x81, 0x82];
const [NOTHING, TOP] = [[], [FIRST]];

/** Reads one instruction. Gives its operands, down to the deepest one that must be public. */
function operandsOf(code: Reader) {
  const op = code.byte();
  const after = (numbers, operands) => {
    code.skip(numbers);
    return operands;
  };
  if (DIVISIONS.includes(op)) throw new Error('the module divides');
  if ([0x00, 0x01, 0x05, 0x0b, 0x0f, 0x1a].includes(op)) return NOTHING;
  if ([0x02, 0x03, 0x0c, 0x10, 0x3f, 0x41, 0x42].includes(op)) return after(1, NOTHING);
  if (within(op, 0x20, 0x24)) return after(1, NOTHING);
  if (op === 0x04 || op === 0x0d) return after(1, TOP); // if, br_if
  if (op === 0x0e) return after(code.number() + 1, TOP); // br_table
  if (op === 0x11) return after(2, TOP); // call_indirect
  if (op === 0x1b) return TOP; // select, which an engine may compile to a branch
  if (within(op, 0x28, 0x35)) return after(2, TOP); // loads
  if ([0x36, 0x3a, 0x3b].includes(op)) return after(2, [FIRST, SECOND]);
  if (op === 0x37 || within(op, 0x3c, 0x3e)) return after(2, [FIRST, I64]);
  if (within(op, 0x45, 0x5a) || within(op, 0x67, 0x8a) || within(op, 0xc0, 0xc4)) return NOTHING;
  if ([0xa7, 0xac, 0xad].includes(op)) return NOTHING;
  const sub = code.number();
  if (op === 0xfc && sub === 10) return after(2, [FIRST, SECOND, THIRD]); // memory.copy
  if (op === 0xfc && sub === 11) return after(1, [FIRST, SECOND, THIRD]); // memory.fill
  if (op !== 0xfd || sub === 0xe7 || sub === 0xf3) throw new Error(`unknown opcode ${op} ${sub}`);
  if (sub <= 10 || sub === 92 || sub === 93) return after(2, TOP);
  if (sub === 11) return after(2, [FIRST, V128]);
  if (within(sub, 84, 91)) return after(3, [FIRST, V128]);
  if (sub === 12 || sub === 13) code.take(16);
  return after(within(sub, 21, 34) ? 1 : 0, NOTHING);
}

function instrument(body: Reader, scratch: number, trace: number) {
  body.skip(2 * body.number()); // the locals
  const out = [...body.bytes.subarray(0, body.at)];
  const get = (global) => [0x23, ...leb(global)];
  const set = (global) => [0x24, ...leb(global)];
  // trace = rotl(trace * 61 + value, 5)
  const mix = (role) =>
    [get(trace), 0x41, 61, 0x6c, get(scratch + role), 0x6a, 0x41, 5, 0x77, set(trace)].flat();
  while (!body.done) {
    const start = body.at;
    const operands = operandsOf(body);
    // Of two operands, the second is the value to store.
    const watched = operands.length === 2 ? TOP : operands;
    out.push(
      ...operands.toReversed().flatMap((role) => set(scratch + role)),
      ...watched.flatMap(mix),
      ...operands.flatMap((role) => get(scratch + role)),
      ...body.bytes.subarray(start, body.at),
    );
  }
  return sized(out);
}

function withTraces(module: Uint8Array) {
  const reader = new Reader(module);
  const header = reader.take(8);
  const sections = [];
  while (!reader.done) sections.push([reader.byte(), new Reader(reader.take(reader.number()))]);
  const countOf = (id) => new Reader(sections.find(([other]) => other === id)[1].bytes).number();
  const [functions, scratch] = [Array.from({ length: countOf(10) }, (_, i) => i), countOf(6)];
  const traceOf = (index) => scratch + SCRATCH.length + index;

  const extend = (section, added) => [
    leb(section.number() + added.length),
    [...section.rest()],
    added.flat(),
  ];
  const rewrite = {
    6: (globals) => extend(globals, [...SCRATCH, ...functions.map(() => SCRATCH[FIRST])]),
    7: (exports) =>
      extend(
        exports,
        functions.map((i) => [...sized([...Buffer.from(`trace ${i}`)]), 3, ...leb(traceOf(i))]),
      ),
    10: (code) => [
      leb(code.number()),
      ...functions.map((i) =>
        instrument(new Reader(code.take(code.number())), scratch, traceOf(i)),
      ),
    ],
  };
  const parts = sections.map(([id, body]) => [
    id,
    ...sized(rewrite[id]?.(body).flat() ?? body.bytes),
  ]);
  return new Uint8Array([...header, ...parts.flat()]);
}

/** Instantiates a module. `traceOf(call)` gives each function's hash over that call. */
export function traced(module: Uint8Array) {
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(withTraces(module)));
  const hashes = Object.keys(exports)
    .filter((name) => name.startsWith('trace '))
    .map((name) => exports[name]);
  function traceOf(call: () => void): number[] {
    for (const hash of hashes) hash.value = 0;
    call();
    return hashes.map((hash) => hash.value);
  }
  return { exports, traceOf };
}
