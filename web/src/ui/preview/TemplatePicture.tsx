import { Skeleton } from '@mantine/core';
import type { ReactNode } from 'react';
import { isChatRoom, useConfigAt } from '@/api/templates';
import type { TemplateSummary } from '@/api/types';
import { Palette } from './Palette';
import { Thumbnail } from './Thumbnail';

/** How a template looks, for its card. It fills its parent. */
export function TemplatePicture({ template }: { template: TemplateSummary }): ReactNode {
  const config = useConfigAt(template.id, template.revision).data;
  if (!config) return <Skeleton radius={0} h="100%" />;
  if (!isChatRoom(template)) return <Palette config={config} />;
  return <Thumbnail schema={template.schema} config={config} source={template} />;
}
