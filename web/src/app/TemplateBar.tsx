import { ActionIcon, Badge, Text, Tooltip } from '@mantine/core';
import {
  IconArrowLeft,
  IconBrush,
  IconFolder,
  IconHistory,
  IconRocket,
  IconTicket,
} from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { HoldButton } from '@/features/collaboration/HoldControls';
import { Presence } from '@/features/collaboration/Presence';
import { SaveStatus } from '@/features/editor/SaveStatus';
import { TemplateMenu } from '@/features/gallery/TemplateActions';
import { AccountMenu } from '@/features/session/AccountMenu';
import { Preferences } from '@/ui/Preferences';
import { RoomBadge } from '@/ui/RoomCount';
import { common } from '@/ui/text';
import { NavTabs, TopBar } from '@/ui/TopBar';
import { useWorkspace } from '@/ui/workspace';
import { t } from './text';

export function TemplateBar({ interrupted }: { interrupted: boolean }): ReactNode {
  const { template, canEdit } = useWorkspace();
  const home = `/templates/${template.id}`;
  const tabs = [
    { to: home, label: t.design, icon: IconBrush },
    { to: `${home}/files`, label: common.files, icon: IconFolder },
    { to: `${home}/history`, label: t.history, icon: IconHistory },
    { to: `${home}/publish`, label: t.publish, icon: IconRocket },
    { to: `${home}/edition`, label: t.edition, icon: IconTicket },
  ];
  const start = (
    <>
      <Tooltip label={t.allTemplates}>
        <ActionIcon
          component={Link}
          to="/"
          variant="subtle"
          color="gray"
          aria-label={t.allTemplates}
        >
          <IconArrowLeft size={18} />
        </ActionIcon>
      </Tooltip>
      <Text component="h1" fw={650} truncate title={template.name}>
        {template.name}
      </Text>
      <TemplateMenu template={template} />
      <SaveStatus />
      {!canEdit && (
        <Badge color="gray" flex="none" visibleFrom="xs">
          {t.readOnly}
        </Badge>
      )}
    </>
  );
  const end = (
    <>
      <RoomBadge id={template.id} />
      <Presence interrupted={interrupted} />
      <HoldButton />
      <Preferences />
      <AccountMenu />
    </>
  );
  return (
    <TopBar start={start} end={end}>
      <NavTabs label={t.template} tabs={tabs} />
    </TopBar>
  );
}
