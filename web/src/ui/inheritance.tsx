/** How a variant's fields and files are named and marked, on whichever page. */
import { Badge, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { isFieldPath } from '@/api/variants';
import { defineText } from '@/lib/language';
import type { Schema } from '@/lib/schema';
import { common } from './text';
import { fieldName } from './workspace';

export const inheritanceText = defineText({
  own: ['Own', '自有'],
  partlyOwn: ['Partly own', '部分自有'],
  inherited: ['Inherited', '继承'],
  removed: ['Removed', '已移除'],
  inParent: ['In the parent', '父模板中'],
  inVariant: ['In the variant', '变体中'],
  reset: [(name: string) => `Reset ${name} to the parent’s`, (name) => `将${name}重置为跟随父模板`],
});

/** `removed` is what the parent has and the variant has chosen to go without. */
export type Origin = 'inherited' | 'own' | 'partlyOwn' | 'removed';

export function OriginMark({ origin }: { origin: Origin }): ReactNode {
  const shared = { 'data-origin': origin, flex: 'none', children: inheritanceText[origin] };
  if (origin === 'inherited') return <Text span size="xs" c="dimmed" {...shared} />;
  return <Badge component="span" size="sm" px={6} {...shared} />;
}

export function pathName(schema: Schema, path: string): string {
  return isFieldPath(path) ? fieldName(schema, path) : `${common.files} › ${path}`;
}
