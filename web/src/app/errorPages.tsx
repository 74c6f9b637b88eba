import { Button, Center } from '@mantine/core';
import { IconBug, IconEyeOff, IconMapOff } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Empty } from '@/ui/states';
import { t } from './text';

function ToGallery(): ReactNode {
  return (
    <Button component={Link} to="/" variant="default">
      {t.allTemplates}
    </Button>
  );
}

export function NotFound(): ReactNode {
  return (
    <Empty icon={IconMapOff} title={t.notFound}>
      <ToGallery />
    </Empty>
  );
}

/** Stands in for the pages of an open template. Its frame stays, and keeps what is unsaved. */
export function OutOfReach(): ReactNode {
  return (
    <Center role="alert" flex={1}>
      <Empty icon={IconEyeOff} color="orange" title={t.outOfReach} hint={t.outOfReachHint}>
        <ToGallery />
      </Empty>
    </Center>
  );
}

export function Crashed(): ReactNode {
  return (
    <Empty icon={IconBug} color="red" title={t.crashed} hint={t.crashedHint}>
      <Button onClick={() => location.reload()}>{t.reload}</Button>
    </Empty>
  );
}
