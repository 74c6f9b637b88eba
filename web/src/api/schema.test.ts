import openapiTypescript, { astToString } from 'openapi-typescript';
import { expect, test } from 'vitest';

test('the API types match the OpenAPI document (`npm run api-types` renews them)', async () => {
  const document = new URL('../../../docs/openapi.json', import.meta.url);
  const types = await openapiTypescript(document, {
    emptyObjectsUnknown: true,
    defaultNonNullable: false,
  });
  const header = '// Generated from docs/openapi.json by `npm run api-types`.\n';
  await expect(header + astToString(types)).toMatchFileSnapshot('schema.d.ts');
});
