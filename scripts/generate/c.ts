/** Writes values as C. */

export type Nested = number | string | readonly Nested[];

function initialiser(value: Nested, indent: string): string {
  if (typeof value !== 'object') return `${value}`;
  const inner = `${indent}  `;
  const items = value.map((item) => initialiser(item, inner));
  if (typeof value[0] === 'object') return `{\n${inner}${items.join(`,\n${inner}`)},\n${indent}}`;
  const lines = items.join(', ').match(/\S.{0,90}(,|$)/g) ?? [];
  return lines.length > 1 ? `{\n${inner}${lines.join(`\n${inner}`)},\n${indent}}` : `{${lines}}`;
}

/** `table('Squares.', 'int SQUARES[3]', [0, 1, 4])` */
export function table(comment: string, declaration: string, values: Nested): string {
  return `/* ${comment} */\nstatic const ${declaration} = ${initialiser(values, '')};\n`;
}

/** An enum of `[name, value, how it is derived]`. */
export function constants(rows: [string, number, string][]): string {
  const lines = rows.map(([name, value, origin]) => `  ${name} = ${value}, /* ${origin} */\n`);
  return `enum {\n${lines.join('')}};\n`;
}
