import { Button, Group, Stack, Text } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { useRights } from '@/api/rights';
import type { Room, RoomPicture as Picture } from '@/api/types';
import { formatBytes } from '@/lib/format';
import type { Mode } from '@/lib/links';
import { NO_SHADES } from '@/lib/shades';
import { Dialog, DialogButtons } from '@/ui/Dialog';
import { FormDialog } from '@/ui/FormDialog';
import { ModeSwitch, Phone } from '@/ui/preview/Phone';
import { Loaded } from '@/ui/states';
import { TakedownDialog } from '@/ui/takedown/TakedownDialog';
import { common } from '@/ui/text';
import { OutdatedNote } from './OutdatedNote';
import { useLook } from './queries';
import { Overrides, RoomHeading } from './RoomFacts';
import { RoomPicture, Thumbnails } from './RoomPicture';
import classes from './rooms.module.css';
import { t } from './text';
import { useReview } from './useReview';

function Look({ room }: { room: Room }): ReactNode {
  const [mode, setMode] = useState<Mode>('light');
  return (
    <Loaded query={useLook(room)}>
      {({ config, source }) =>
        source ? (
          <Stack h={500} align="center" gap="xs" className="stage">
            <Phone
              config={config}
              source={source}
              mode={mode}
              shades={NO_SHADES}
              hasFailed={false}
            />
            <ModeSwitch value={mode} onChange={setMode} />
          </Stack>
        ) : (
          <Text inherit c="dimmed">
            {t.notLive}
          </Text>
        )
      }
    </Loaded>
  );
}

function Review({
  room,
  onTakeDown,
}: {
  room: Room;
  onTakeDown: (picture: Picture) => void;
}): ReactNode {
  const canTakeDown = useRights().hasEverywhere('admin');
  return (
    <div className={classes.review}>
      <Stack>
        <RoomHeading room={room} />
        {room.pictures.map((picture, index) => (
          <Stack key={picture.value} gap={6}>
            <RoomPicture picture={picture} index={index} size="large" />
            <Group justify="space-between" gap="xs">
              <Text size="xs" c="dimmed">
                {t.picture(index + 1)} · {picture.width} × {picture.height} ·{' '}
                {formatBytes(picture.size)}
              </Text>
              {canTakeDown && (
                <Button
                  size="xs"
                  variant="light"
                  color="red"
                  aria-label={picture.taken_down ? undefined : t.takeDownOf(index + 1)}
                  onClick={() => onTakeDown(picture)}
                >
                  {picture.taken_down ? common.urlsToPurge : common.takeDown}
                </Button>
              )}
            </Group>
          </Stack>
        ))}
        <Overrides room={room} />
      </Stack>
      <Look room={room} />
    </div>
  );
}

/** A room's look and pictures. Resetting it and taking a picture down each take its place. */
export function ReviewDialog({ id, onClose }: { id: string; onClose: () => void }): ReactNode {
  const { query, reset, refresh } = useReview(id);
  const [step, setStep] = useState<'reset' | Picture>();
  const room = query.data;
  if (typeof step === 'object') {
    const back = (): void => {
      refresh();
      setStep(undefined);
    };
    const shown = <Thumbnails pictures={[step]} />;
    return <TakedownDialog sha256={step.sha256} picture={shown} onClose={back} />;
  }
  if (step === 'reset') {
    return (
      <FormDialog
        danger
        title={t.reset}
        submitLabel={t.reset}
        disabled={!room}
        action={async (_, headers) => room && reset(room, headers)}
        onClose={onClose}
      >
        {room ? (
          <>
            <RoomHeading room={room} />
            <Thumbnails pictures={room.pictures} />
            <Overrides room={room} />
            {t.resetHint}
            {room.pictures.length > 0 && (
              <Text inherit fw={550}>
                {t.takeDownFirst}
              </Text>
            )}
          </>
        ) : (
          t.gone
        )}
      </FormDialog>
    );
  }
  return (
    <Dialog size={860} title={t.reviewTitle} onClose={onClose}>
      <Stack fz="sm">
        {room && <OutdatedNote room={room} onShow={refresh} />}
        <Loaded query={query}>
          {(shown) => (shown ? <Review room={shown} onTakeDown={setStep} /> : t.gone)}
        </Loaded>
        <DialogButtons>
          <Button variant="default" onClick={onClose}>
            {common.close}
          </Button>
          <Button color="red" disabled={!room} onClick={() => setStep('reset')}>
            {t.reset}
          </Button>
        </DialogButtons>
      </Stack>
    </Dialog>
  );
}
