/** The addon's own checks, with the TypeScript that normally guards it left out. */
import { closeSync, mkdtempSync, openSync, readFileSync, writeSync } from 'node:fs';
import { constants } from 'node:os';
import { join } from 'node:path';
import { expect, inject, it } from 'vitest';
import { cpuHas, HAS_VECTOR, VECTOR } from '../../scripts/shared/cpu.ts';
import { describeWith } from '../../scripts/shared/suite.ts';
import { HYBRID_TABLE } from '../../ts/hybrid/table.ts';
import { CHUNK, Operation, Region, Status } from '../../ts/kem/engine.ts';
import { KEM_TABLE } from '../../ts/kem/table.ts';
import { loadAddon } from '../../ts/shared/addon.ts';

const addon = loadAddon();
const size = addon.offset(Region.end);

it('offers its vector backend exactly where the system has it', () => {
  expect([addon.cpu[VECTOR.feature], VECTOR.runner in addon]).toEqual([HAS_VECTOR, HAS_VECTOR]);
});

it('refuses all but a whole, aligned, unshared arena', () => {
  const { buffer, byteOffset } = addon.createArena();
  const detached = addon.createArena();
  structuredClone(detached, { transfer: [detached.buffer] });
  const shared = new SharedArrayBuffer(size + 32);
  const wide = new ArrayBuffer(2 * size + 32);
  const offsets = Array.from({ length: 16 }, (_, i) => 2 * i);
  for (const wrong of [
    undefined,
    buffer,
    detached,
    new DataView(buffer, byteOffset, size),
    new Uint8Array(buffer, byteOffset, size - 1),
    new Uint8Array(buffer, byteOffset - 1, size),
    ...offsets.map((offset) => new Uint8Array(shared, offset, size)),
    ...offsets.map((offset) => new Uint16Array(wide, offset, size)),
  ]) {
    expect(() => addon.runPortable(wrong, Operation.keygen, 0, 1)).toThrow(TypeError);
  }
});

it('refuses a wrong operation, KEM or count, and writes nothing', () => {
  const arena = addon.createArena();
  for (const numbers of [
    [Object.keys(Operation).length, 0, 1],
    [-1, 0, 1],
    [Operation.keygen, KEM_TABLE.length + HYBRID_TABLE.length, 1],
    [Operation.keygen, -1, 1],
    [Operation.keygen, 0, 0],
    [Operation.keygen, 0, CHUNK + 1],
    [Operation.keygen, 0, -1],
  ]) {
    expect(addon.runPortable(arena, ...numbers)).toBe(Status.badArgument);
  }
  expect(() => addon.runPortable(arena, Operation.keygen, '0', 1)).toThrow(TypeError);
  expect(() => addon.runPortable(arena)).toThrow(TypeError);
  expect(() => addon.offset()).toThrow(TypeError);
  expect(arena.some(Boolean)).toBe(false);
});

it('draws randomness into a view, and nowhere else', () => {
  const arena = addon.createArena();
  expect(addon.fillRandom(arena.subarray(8, 1032))).toBe(process.platform === 'linux');
  expect(arena.subarray(1016, 1032).some(Boolean)).toBe(process.platform === 'linux');
  expect(arena.fill(0, 8, 1032).some(Boolean)).toBe(false);
  expect(() => addon.fillRandom('text')).toThrow(TypeError);
});

describeWith(['linux'], 'on Linux', () => {
  it('finds the instructions that the system lists', () => {
    for (const [name, found] of Object.entries(addon.cpu)) expect(found, name).toBe(cpuHas(name));
  });

  it('links an open file to a path, and never to a part of one', () => {
    const folder = mkdtempSync(join(inject('scratch'), 'link-'));
    const file = openSync(join(folder, 'old'), 'w');
    const link = (name) => addon.linkDescriptor(file, join(folder, name));
    writeSync(file, 'text');
    expect(link('né')).toBe(0);
    expect(readFileSync(join(folder, 'né'), 'utf8')).toBe('text');
    expect(link('né')).toBe(constants.errno.EEXIST);
    expect(addon.linkDescriptor(file, `${folder}${'/.'.repeat(2100)}/new`)).toBe(
      constants.errno.ENAMETOOLONG,
    );
    expect(() => link('new\0er')).toThrow(TypeError);
    closeSync(file);
  });
});
