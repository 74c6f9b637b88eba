import { Anchor, Button, Group, Stack, Text, TextInput, Title } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { hashOfRoomPicture, loadBlob } from '@/api/blobs';
import { isGone } from '@/api/problem';
import { fieldReader } from '@/ui/FormDialog';
import { ErrorAlert } from '@/ui/states';
import { TakedownDialog } from '@/ui/takedown/TakedownDialog';
import { leadsElsewhere, readAddress, readRoomPicture } from './fileAddress';
import { t } from './text';

async function find(pasted: string): Promise<{ sha256?: string; refusal?: string }> {
  const picture = readRoomPicture(pasted);
  if (picture) {
    const sha256 = await hashOfRoomPicture(picture);
    return sha256 ? { sha256 } : { refusal: t.noSuchPicture };
  }
  const address = readAddress(pasted);
  if (!address) return { refusal: t.notAnAddress };
  try {
    const report = await loadBlob(address.sha256);
    return leadsElsewhere(address, report) ? { refusal: t.leadsElsewhere } : address;
  } catch (error) {
    if (isGone(error)) return { refusal: t.noSuchFile };
    throw error;
  }
}

/** For a file that is known only from a complaint. */
export function Takedowns(): ReactNode {
  const { data, error, isPending, mutate, reset } = useMutation({ mutationFn: find });
  return (
    <Stack component="section" aria-label={t.takedown}>
      <div>
        <Title order={2} size="h3">
          {t.takedown}
        </Title>
        <Text size="sm" c="dimmed">
          {t.takedownHint}
        </Text>
      </div>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          mutate(fieldReader(event.currentTarget)('address'));
        }}
      >
        <Stack className="panel" p="md">
          <TextInput
            required
            name="address"
            label={t.address}
            autoComplete="off"
            spellCheck={false}
            error={data?.refusal}
            errorProps={{ role: 'alert' }}
            onChange={reset}
          />
          <ErrorAlert error={error} />
          <Group justify="space-between">
            <Button type="submit" loading={isPending}>
              {t.findUses}
            </Button>
            <Anchor size="sm" component={Link} to="/admin/audit?action=blob.taken_down">
              {t.earlierTakedowns}
            </Anchor>
          </Group>
        </Stack>
      </form>
      {data?.sha256 && <TakedownDialog sha256={data.sha256} onClose={reset} />}
    </Stack>
  );
}
