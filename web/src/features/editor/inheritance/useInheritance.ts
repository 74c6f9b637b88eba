import { useMemo } from 'react';
import { useConfigAt } from '@/api/templates';
import type { Template } from '@/api/types';
import type { JsonObject } from '@/lib/json';
import type { Draft } from '../draft/draft';
import { ownPaths } from './ownPaths';

export interface Inheritance {
  /** The fields that do not follow the parent. None, unless the template is a variant. */
  own: string[];
  /** At the revision that the variant follows. Absent while the parent is in the trash. */
  parentConfig: JsonObject | undefined;
}

export function useInheritance(template: Template, draft: Draft): Inheritance {
  const { parent } = template;
  const parentConfig = useConfigAt(parent?.id ?? '', parent?.revision ?? 0, !!parent).data;
  return useMemo(
    () => ({ own: ownPaths(template, draft), parentConfig }),
    [template, draft, parentConfig],
  );
}
