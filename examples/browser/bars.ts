/** A bar chart that is also a readable list: every figure is there as text. */
import { element } from './dom.ts';

export interface Bar {
  name: string;
  detail: string;
  figure: string;
  chosen: boolean;
  /** Stacked from the left. A tone is a class of the stylesheet. */
  parts: { value: number; tone: 'alice' | 'bob' | 'peer' }[];
}

export function drawBars(list: HTMLElement, bars: Bar[]): void {
  const totals = bars.map(({ parts }) => parts.reduce((sum, { value }) => sum + value, 0));
  const longest = Math.max(...totals);
  list.replaceChildren(...bars.map((bar) => row(bar, longest)));
}

function row({ name, detail, figure, chosen, parts }: Bar, longest: number): HTMLElement {
  const segments = parts.map(({ value, tone }) => {
    const segment = element('span', tone);
    segment.style.width = `${(100 * value) / longest}%`;
    return segment;
  });
  const strong = chosen ? 'b' : 'span';
  return element(
    'li',
    chosen ? 'chosen' : '',
    element('span', '', element(strong, '', name), ' ', element('small', '', detail)),
    element(strong, '', figure),
    element('div', 'track', ...segments),
  );
}
