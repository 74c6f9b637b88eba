import { ActionIcon, Badge, Box, Text, Tooltip } from '@mantine/core';
import {
  IconArrowLeft,
  IconBrush,
  IconFolder,
  IconGitFork,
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
import { useTemplateDialog } from '@/features/gallery/useTemplateDialog';
import { AccountMenu } from '@/features/session/AccountMenu';
import { ParentLink } from '@/features/variants/ParentLink';
import { Preferences } from '@/ui/Preferences';
import { RoomBadge } from '@/ui/RoomCount';
import { common } from '@/ui/text';
import { NavTabs, TopBar } from '@/ui/TopBar';
import { useWorkspace } from '@/ui/workspace';
import { t } from './text';

export function TemplateBar({ interrupted }: { interrupted: boolean }): ReactNode {
  const { template, canEdit } = useWorkspace();
  const [dialog, openDialog] = useTemplateDialog();
  const home = `/templates/${template.id}`;
  const tabs = [
    { to: home, label: t.design, icon: IconBrush },
    { to: `${home}/files`, label: common.files, icon: IconFolder },
    { to: `${home}/history`, label: t.history, icon: IconHistory },
    { to: `${home}/variants`, label: t.variants, icon: IconGitFork },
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
      <Box miw={0}>
        <Text component="h1" fw={650} lh={1.3} truncate title={template.name}>
          {template.name}
        </Text>
        {template.parent && <ParentLink parent={template.parent} />}
      </Box>
      <TemplateMenu template={template} openDialog={openDialog} />
      {dialog}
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
