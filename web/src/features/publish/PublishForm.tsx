import { Button, SegmentedControl, Stack, Text, TextInput } from '@mantine/core';
import { IconRocket } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useHasRole } from '@/api/session';
import { ErrorAlert } from '@/ui/states';
import { useWorkspace } from '@/ui/workspace';
import { ObstacleDialog } from './ObstacleDialog';
import { t } from './text';
import { usePublish } from './usePublish';

export function PublishForm({ revision }: { revision: number }): ReactNode {
  const live = useWorkspace().template.live_revision;
  const canPublish = useHasRole('publisher');
  const [when, setWhen] = useState<'now' | 'later'>('now');
  const [time, setTime] = useState('');
  const [isPast, setIsPast] = useState(false);
  const { publish: send, obstacle, overcome, giveUp } = usePublish(() => setTime(''));
  const publish = useMutation({
    mutationFn: (publish_at?: string) => send({ revision, publish_at }),
  });

  if (!canPublish) {
    return (
      <Text size="sm" c="dimmed">
        {t.needsPublisher}
      </Text>
    );
  }
  const submit = (): void => {
    if (when === 'now') publish.mutate(undefined);
    // A slip in the date must not publish at once.
    else if (Date.parse(time) > Date.now()) publish.mutate(new Date(time).toISOString());
    else setIsPast(true);
  };
  const label = when === 'later' ? t.schedule : live && revision < live ? t.rollBackTo : t.publish;
  return (
    <Stack gap="xs">
      <SegmentedControl
        size="xs"
        aria-label={t.when}
        value={when}
        onChange={setWhen}
        data={(['now', 'later'] as const).map((value) => ({ value, label: t[value] }))}
      />
      {when === 'later' && (
        <TextInput
          type="datetime-local"
          // Without it, the year takes six digits before the cursor moves on.
          max="9999-12-31T23:59"
          label={t.localTime(Intl.DateTimeFormat().resolvedOptions().timeZone)}
          value={time}
          error={isPast && t.pastTime}
          onChange={(event) => {
            setTime(event.target.value);
            setIsPast(false);
          }}
        />
      )}
      <Button
        leftSection={<IconRocket size={17} />}
        styles={{ label: { whiteSpace: 'normal' } }}
        disabled={when === 'now' ? live === revision : time === ''}
        loading={publish.isPending}
        onClick={submit}
      >
        {label(revision)}
      </Button>
      <ErrorAlert error={publish.error} />
      {obstacle && <ObstacleDialog obstacle={obstacle} overcome={overcome} onClose={giveUp} />}
    </Stack>
  );
}
