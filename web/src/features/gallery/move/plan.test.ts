import { expect, test } from 'vitest';
import { rightsOf, type Rights } from '@/api/rights';
import { planMove, type Reviews } from './plan';

const reviews: Reviews = [
  ['brand', true],
  ['constructor', false],
  ['default', false],
];
const templates = reviews.map(([name]) => ({ id: name, name, collection: name, hasKin: false }));

function outcome(target: string, rights: Rights): unknown {
  const plan = planMove(templates, reviews, target, rights);
  const names = [plan.moving, plan.notPermitted, plan.keptInReview].map((list) =>
    list.map(({ name }) => name).join(),
  );
  return [...names, plan.entersReview, plan.leavesReview];
}

test('a move needs a publisher at both ends, and a global admin to leave review', () => {
  const granted = rightsOf({ role: 'viewer', grants: { brand: 'admin', default: 'publisher' } });
  expect(planMove(templates, reviews, '', granted).targets).toEqual(['brand', 'default']);
  expect(outcome('brand', granted)).toEqual(['default', 'constructor', '', true, false]);
  expect(outcome('default', granted)).toEqual(['', 'constructor', 'brand', false, false]);
  expect(outcome('constructor', granted)).toEqual(['', '', '', false, false]);

  const admin = rightsOf({ role: 'admin', grants: { brand: 'viewer' } });
  expect(outcome('default', admin)).toEqual(['brand,constructor', '', '', false, true]);
});
