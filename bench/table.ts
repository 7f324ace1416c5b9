/** A Markdown table that also lines up in a terminal. Columns from `firstNumber` on align right. */
export function table(firstNumber: number, head: string[], rows: string[][]): string {
  if (rows.length === 0) return '';
  const widths = head.map((title, i) =>
    Math.max(title.length, ...rows.map((row) => row[i]?.length ?? 0)),
  );
  const rule = widths.map((width, i) => (i < firstNumber ? '-' : ':').padStart(width, '-'));
  const pad = (cell: string, i: number): string =>
    i < firstNumber ? cell.padEnd(widths[i] ?? 0) : cell.padStart(widths[i] ?? 0);
  return [head, rule, ...rows].map((row) => `| ${row.map(pad).join(' | ')} |`).join('\n');
}
