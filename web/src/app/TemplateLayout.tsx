import { Flex } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { IconTrash } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { useMemo, type ReactNode } from 'react';
import { Outlet, useParams } from 'react-router';
import { api, body } from '@/api/client';
import { problemOf } from '@/api/problem';
import { useHasRole, useSession } from '@/api/session';
import { useTemplate } from '@/api/templates';
import type { Template } from '@/api/types';
import { useHoldUpkeep, useIsHolder } from '@/features/collaboration/hold';
import { HoldBanner } from '@/features/collaboration/HoldControls';
import { useLiveUpdates } from '@/features/collaboration/useLiveUpdates';
import { EditorProvider } from '@/features/editor/EditorProvider';
import { SaveBanners } from '@/features/editor/SaveStatus';
import { Schema } from '@/lib/schema';
import { Banner } from '@/ui/Banner';
import { Loaded } from '@/ui/states';
import { WorkspaceContext } from '@/ui/workspace';
import { SiteLayout } from './SiteLayout';
import { TemplateBar } from './TemplateBar';
import { t } from './text';

interface OpenTemplateProps {
  template: Template;
  schema: Schema;
  /** It went to the trash after it was opened. */
  trashed: boolean;
}

function OpenTemplate({ template, schema, trashed }: OpenTemplateProps): ReactNode {
  useDocumentTitle(`${template.name} · Themekeep`);
  useHoldUpkeep(template);
  const { people, interrupted } = useLiveUpdates(template.id);
  const me = useSession().data?.id;
  const isHolder = useIsHolder(template.id);
  const canEdit = useHasRole('editor') && !trashed && (!template.hold || isHolder);
  const workspace = useMemo(
    () => ({ template, schema, canEdit, colleagues: people.filter(({ id }) => id !== me) }),
    [template, schema, canEdit, people, me],
  );
  return (
    <WorkspaceContext value={workspace}>
      <EditorProvider>
        <Flex direction="column" h="100dvh" miw={1000}>
          <TemplateBar interrupted={interrupted} />
          {trashed ? <Banner icon={IconTrash} color="red" message={t.trashed} /> : <HoldBanner />}
          <Flex component="main" flex={1} mih={0}>
            <Outlet />
          </Flex>
          {/* Below the page, so that one which appears moves no field from under the cursor. */}
          <SaveBanners />
        </Flex>
      </EditorProvider>
    </WorkspaceContext>
  );
}

const toSchema = (document: unknown): Schema => new Schema(document);

/** The frame of a template's pages. It loads the template and keeps it live for all of them. */
export function TemplateLayout(): ReactNode {
  const template = useTemplate(useParams().id ?? '');
  const name = template.data?.schema ?? '';
  const schema = useQuery({
    queryKey: ['schema', name],
    queryFn: () => body(api.GET('/schemas/{name}', { params: { path: { name } } })),
    select: toSchema,
    enabled: name !== '',
  });
  if (template.data && schema.data) {
    const trashed = problemOf(template.error)?.code === 'not_found';
    return (
      <OpenTemplate
        key={template.data.id}
        trashed={trashed}
        template={template.data}
        schema={schema.data}
      />
    );
  }
  return (
    <SiteLayout>
      <Loaded<unknown> query={template.data ? schema : template}>{() => null}</Loaded>
    </SiteLayout>
  );
}
