import { expect, test } from 'vitest';
import { saleState } from './saleState';

const [NOW, LATER] = ['2030-02-01T12:00:00Z', '2030-02-01T12:00:01Z'];
const SALE = {
  stock: 2,
  claimed: 1,
  opens_at: null,
  closes_at: null,
  etag: '',
  readAt: Date.parse(NOW),
};

test.each([
  [{ opens_at: NOW, closes_at: LATER }, { ends_at: LATER }, 'selling'],
  [{ opens_at: LATER }, {}, 'notOpen'],
  [{ opens_at: LATER }, { live_revision: null }, 'notLive'],
  [{ opens_at: LATER }, { ends_at: NOW }, 'ended'],
  [{ closes_at: NOW }, { live_revision: null }, 'closed'],
  [{ closes_at: NOW, claimed: 2 }, {}, 'soldOut'],
])('%j of a theme with %j is %s', (sale, theme, state) => {
  expect(saleState({ ...SALE, ...sale }, { live_revision: 1, ends_at: null, ...theme })).toBe(
    state,
  );
});
