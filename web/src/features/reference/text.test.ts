import { expect, test } from 'vitest';
import openApi from '../../../../docs/openapi.json';
import { operationsByTag, type OpenApi } from './openApi';
import { termText } from './text';

test("every tag and parameter's place in the OpenAPI document is translated", () => {
  const terms = operationsByTag(openApi as unknown as OpenApi).flatMap(([tag, operations]) => [
    tag,
    ...operations.flatMap(({ parameters = [] }) => parameters.map((each) => each.in)),
  ]);
  expect(terms).toContain('query');
  expect(terms.filter((term) => !termText[term])).toEqual([]);
});
