import { Alert } from '@mantine/core';
import { IconEye, IconEyeOff } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useConfigAt } from '@/api/templates';
import type { JsonObject } from '@/lib/json';
import { defineText } from '@/lib/language';
import { useNow } from './TimeAgo';
import { useWorkspace } from './workspace';

const t = defineText({
  stays: [
    'This theme is in the catalogue. Apps see changes to its listing once they are published.',
    '此主题已在主题目录中。对目录信息的修改在发布后生效。',
  ],
  enters: [
    'This theme will be in the catalogue once it is published.',
    '发布后，此主题将出现在主题目录中。',
  ],
  leaves: [
    'This theme is in the catalogue now. Publishing it without a listing takes it out.',
    '此主题目前在主题目录中。发布没有目录信息的版本后，它将被移出目录。',
  ],
  absent: [
    'This theme will not be in the catalogue, since it has no listing.',
    '此主题没有目录信息，因此不会出现在主题目录中。',
  ],
});

/** Whether the open template is in the catalogue, and would be with `config` published. */
export function CatalogueNote({ config }: { config: JsonObject | undefined }): ReactNode {
  const { id, live_revision, ends_at } = useWorkspace().template;
  const now = useNow(1000);
  const live = useConfigAt(id, live_revision ?? 0, !!live_revision).data;
  if (!config || (live_revision && !live)) return null;
  const hasEnded = !!ends_at && Date.parse(ends_at) <= now;
  const [is, willBe] = [live?.listing !== undefined && !hasEnded, config.listing !== undefined];
  const state = willBe ? (is ? 'stays' : 'enters') : is ? 'leaves' : 'absent';
  return (
    <Alert
      role="status"
      p="xs"
      flex="none"
      color={willBe ? 'green' : is ? 'orange' : 'gray'}
      icon={willBe ? <IconEye size={18} /> : <IconEyeOff size={18} />}
    >
      {t[state]}
    </Alert>
  );
}
