import { deliverySummary } from '../../src/delivery/summary';

test.each([
  [6, '  on c5: sh dist/c5/apply.sh --context=c5'],
  [7, '  and likewise on 2 more'],
])('the summary of %d clusters ends in "%s"', (length, last) => {
  const alike = Array.from({ length }, (_, index) => ({
    target: `c${index}`,
    command: 'sh <dir>/apply.sh',
    needs: [],
  }));
  const summary = deliverySummary('dist', { written: 1, unchanged: 0, removed: 0, reserved: [] }, alike);
  expect(summary.trimEnd().split('\n').at(-1)).toBe(last);
});
