/** Builds a driver on records.h. Each way gives a function that serves packed records, in place. */
import { execFileSync } from 'node:child_process';
import { compile, link } from '../../scripts/build/native.ts';
import { buildWasm } from '../../scripts/build/wasm.ts';
import { KEM_MODULE } from '../../scripts/build/wasm-modules.ts';
import { keep } from '../../scripts/m4/build.ts';
import { crossBuild, shippedObjects } from '../../scripts/shared/arm64/programs.ts';
import { buildFolder } from '../../scripts/shared/paths.ts';
import { onArm64 } from '../../scripts/shared/tools.ts';
import { qemuImage } from '../m4/qemu.ts';

const SLOT = 48;
const RECORD = 4 + 4 * SLOT;

export const X86_NEEDS = ['avx2', 'bmi2', 'adx'];
export const X86_FLAGS = [...X86_NEEDS.map((feature) => `-m${feature}`), '-mno-red-zone'];

function* chunks(bytes, records) {
  for (let i = 0; i < bytes.length; i += records * RECORD) {
    yield bytes.subarray(i, i + records * RECORD);
  }
}

const piping =
  (command, ...args) =>
  (operation, input) =>
    input.set(execFileSync(command, [...args, `${operation}`], { input, maxBuffer: 2 ** 28 }));

export async function asProgram(name, group) {
  const build = { name, compiler: process.env.CC ?? 'cc', flags: ['-O2'] };
  return piping(await link(build, 'driver', await compile(build, [group])));
}

/** With the compiler and the flags of the prebuilt addon, under QEMU. */
export async function asArm64Program(name, group) {
  const program = await link(crossBuild(name), 'driver', await shippedObjects(name, [group]));
  return piping(...onArm64('neoverse-n1'), program);
}

export async function asModule(name, { files, flags }) {
  const module = { ...KEM_MODULE, name, sources: files, flags: [...KEM_MODULE.flags, ...flags] };
  const { instance } = await WebAssembly.instantiate(await buildWasm(module));
  const { memory, records, serve } = instance.exports;
  return (operation, input) => {
    for (const chunk of chunks(input, 1024)) {
      const shared = new Uint8Array(memory.buffer, records(), chunk.length);
      shared.set(chunk);
      serve(operation, records(), chunk.length / RECORD);
      chunk.set(shared);
    }
  };
}

export async function asM4Image(name, { files, flags }) {
  const image = qemuImage(buildFolder(name), ...flags, ...keep('serve'), ...files);
  const words = (chunk) => new Uint32Array(chunk.buffer, chunk.byteOffset, chunk.length / 4);
  return (operation, input) =>
    image.run(
      [...chunks(input, 80)].map((chunk) => [
        'serve',
        operation,
        words(chunk),
        chunk.length / RECORD,
      ]),
    );
}

/**
 * Gives `run(operation, records)`, where a record is `{ word, slots }` both ways. A long value runs
 * on into the next slot.
 */
export function onRecords(operations, serve) {
  return (operation, records) => {
    const bytes = Buffer.alloc(RECORD * records.length);
    const slot = (n, i) => bytes.subarray(RECORD * n + 4 + SLOT * i, RECORD * (n + 1));
    for (const [n, { word = 0, slots }] of records.entries()) {
      bytes.writeUInt32LE(word, RECORD * n);
      for (const [i, value] of slots.entries()) slot(n, i).set(value);
    }
    serve(operations.indexOf(operation), bytes);
    return records.map((_, n) => ({
      word: bytes.readUInt32LE(RECORD * n),
      slots: [0, 1, 2, 3].map((i) => slot(n, i)),
    }));
  };
}
