import { Button } from '@mantine/core';
import { IconBug, IconMapOff } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Empty } from '@/ui/states';
import { t } from './text';

export function NotFound(): ReactNode {
  return (
    <Empty icon={IconMapOff} title={t.notFound}>
      <Button component={Link} to="/" variant="default">
        {t.allTemplates}
      </Button>
    </Empty>
  );
}

export function Crashed(): ReactNode {
  return (
    <Empty icon={IconBug} color="red" title={t.crashed} hint={t.crashedHint}>
      <Button onClick={() => location.reload()}>{t.reload}</Button>
    </Empty>
  );
}
