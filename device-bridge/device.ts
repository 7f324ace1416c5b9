/** The client: a `Device` over any transport. */

import { HYBRID_TABLE, hybridInfo } from '../ts/hybrid/table.ts';
import { lengthsOf } from '../ts/kem/arguments.ts';
import { findKemId, fold } from '../ts/kem/names.ts';
import { KEM_TABLE, type KemParameters } from '../ts/kem/table.ts';
import type { KemInfo } from '../ts/shared/types.ts';
import { deviceKemOf, residentKeyOf, type Target } from './device-kem.ts';
import { Link, type Request } from './link.ts';
import { callOptionsOf } from './options.ts';
import { lacks, misunderstood, refusal } from './problems.ts';
import { type Message, Operation } from './protocol.ts';
import type { OpenTransport } from './transport.ts';
import type { CallOptions, Device, DeviceInfo } from './types.ts';

async function query(link: Link, request: Request, options?: CallOptions): Promise<Message> {
  const reply = await link.call(request, options);
  const error = refusal(link.name, reply);
  if (error) throw error;
  return reply;
}

async function identify(link: Link, options: CallOptions): Promise<DeviceInfo> {
  const request = { operation: Operation.identify, repeat: true };
  const { version, payload } = await query(link, request, options);
  const text = new TextDecoder().decode(payload.subarray(5));
  // Printable only, since these names go to terminals.
  if (!/^([ -~]+\0)+$/.test(text)) throw misunderstood(link.name, 'sent a malformed identity');
  const [firmwareVersion = '', ...kems] = text.split('\0').slice(0, -1);
  return Object.freeze({
    firmwareVersion,
    protocolVersion: version,
    kems: Object.freeze(kems),
    clockHz: new DataView(payload.buffer).getUint32(0, true),
    rng: payload[4] === 1,
  });
}

function kemNamed(name: unknown): KemInfo {
  const hybrid = HYBRID_TABLE.find(
    (row) => typeof name === 'string' && fold(row.name) === fold(name),
  );
  if (hybrid) return hybridInfo(hybrid);
  const row = KEM_TABLE[findKemId(name)] as KemParameters;
  return { name: row.name, lengths: lengthsOf(row) };
}

function findTarget(link: Link, info: DeviceInfo, wanted: unknown): Target {
  const { name, lengths } = kemNamed(wanted);
  const id = info.kems.indexOf(name);
  if (id < 0) throw lacks(link.name, name, info.kems);
  return { link, info, id, name, lengths };
}

function deviceOf(link: Link, info: DeviceInfo): Device {
  return Object.freeze<Device>({
    info,
    closed: link.closed,
    kem(kem) {
      return deviceKemOf(findTarget(link, info, typeof kem === 'string' ? kem : kem?.name));
    },
    async residentKey(options) {
      const reply = await query(link, { operation: Operation.residentPublicKey }, options);
      if (reply.payload.length === 0) return undefined;
      const target = findTarget(link, info, info.kems[reply.kem] ?? '');
      if (reply.payload.length === target.lengths.publicKey) {
        return residentKeyOf(target, reply.payload);
      }
      throw misunderstood(link.name, 'sent a malformed public key');
    },
    async eraseResidentKey(options) {
      await query(link, { operation: Operation.residentErase }, options);
    },
    async lastCost(options) {
      const { payload } = await query(link, { operation: Operation.lastCost }, options);
      if (payload.length !== 8) throw misunderstood(link.name, 'sent a malformed cost');
      const view = new DataView(payload.buffer);
      const [cycles, stackBytes] = [view.getUint32(0, true), view.getUint32(4, true)];
      if (stackBytes === 0) return undefined;
      return cycles === 0 ? { stackBytes } : { cycles, stackBytes };
    },
    close: () => link.close(),
  });
}

/** Opens the transport, and asks the device who it is until it answers. */
export async function openDevice(open: OpenTransport, options: CallOptions): Promise<Device> {
  const checked = callOptionsOf(options);
  const link = await Link.open(open, checked.timeoutMs);
  try {
    return deviceOf(link, await identify(link, checked));
  } catch (error) {
    await link.close();
    throw error;
  }
}
