/** Gives registers to straight-line code, evicting the value that is needed last (Bélády's rule). */

/** A 32-bit value. One with a `home` is in memory at that address, and needs no spill. */
export interface Value {
  home?: string;
}

/** Brings its inputs into registers. Then `text`, if any, names them and the output's register. */
export interface Step {
  inputs: Value[];
  output?: Value;
  text?: (...registers: string[]) => string;
}

/** Spills go to the stack, from `firstSpill` up to the `frameBytes` that this returns. */
export function allocate(
  steps: Step[],
  registers: string[],
  firstSpill: number,
): { lines: string[]; frameBytes: number } {
  const lines: string[] = [];
  const held = new Map<Value, string>();
  const spills: Value[] = [];
  let now = 0;

  const uses = new Map<Value, number[]>();
  for (const [time, { inputs }] of steps.entries()) {
    for (const value of inputs) uses.set(value, [...(uses.get(value) ?? []), time]);
  }
  const nextUse = (value: Value, from: number): number =>
    uses.get(value)?.find((time) => time >= from) ?? Infinity;

  function spill(value: Value): void {
    const unused = spills.findIndex((other) => nextUse(other, now) === Infinity);
    const slot = unused < 0 ? spills.length : unused;
    spills[slot] = value;
    value.home = `[sp, #${firstSpill + 4 * slot}]`;
    lines.push(`str.w ${held.get(value)}, ${value.home}`);
  }

  function claim(value: Value, from: number): void {
    if (held.size === registers.length) {
      const victim = [...held.keys()].reduce((a, b) =>
        nextUse(b, from) > nextUse(a, from) ? b : a,
      );
      if (!victim.home && nextUse(victim, from) < Infinity) spill(victim);
      held.delete(victim);
    }
    const taken = [...held.values()];
    held.set(value, `${registers.find((register) => !taken.includes(register))}`);
  }

  for (const { inputs, output, text } of steps) {
    // Adjacent loads overlap, so every spill goes before the first of them.
    const missing = inputs.filter((value) => !held.has(value));
    for (const value of missing) claim(value, now);
    for (const value of missing) lines.push(`ldr.w ${held.get(value)}, ${value.home}`);
    const names = inputs.map((value) => `${held.get(value)}`);
    if (output) claim(output, now + 1);
    if (text) lines.push(text(...names, `${output && held.get(output)}`));
    now++;
  }
  return { lines, frameBytes: firstSpill + 4 * spills.length };
}
