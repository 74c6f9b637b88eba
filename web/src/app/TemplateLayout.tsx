import { Flex } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { useMemo, type ReactNode } from 'react';
import { Navigate, Outlet, useLocation, useParams } from 'react-router';
import { isGone } from '@/api/problem';
import { useRights } from '@/api/rights';
import { useSession } from '@/api/session';
import { useSchema, useTemplate } from '@/api/templates';
import { useFate } from '@/api/trash';
import type { Template } from '@/api/types';
import { useHoldUpkeep, useIsHolder } from '@/features/collaboration/hold';
import { HoldBanner } from '@/features/collaboration/HoldControls';
import { useLiveUpdates } from '@/features/collaboration/useLiveUpdates';
import { EditorProvider } from '@/features/editor/EditorProvider';
import { SaveBanners } from '@/features/editor/SaveStatus';
import { OutcomeBanner } from '@/features/publish/reviews/OutcomeBanner';
import { SignInAgain } from '@/features/session/SignInAgain';
import type { Schema } from '@/lib/schema';
import { Panes } from '@/ui/Pane';
import { Loaded } from '@/ui/states';
import { WorkspaceContext } from '@/ui/workspace';
import { OutOfReach } from './errorPages';
import { GoneBanner } from './GoneBanner';
import { RightsGate } from './RightsGate';
import { SiteLayout } from './SiteLayout';
import { TemplateBar } from './TemplateBar';

interface OpenTemplateProps {
  template: Template;
  schema: Schema;
  /** It went to the trash, or out of the caller's reach, after it was opened. */
  trashed: boolean;
}

function OpenTemplate({ template: lastLoaded, schema, trashed }: OpenTemplateProps): ReactNode {
  // The trash ends a template's releases and its hold.
  const template = useMemo(
    () => (trashed ? { ...lastLoaded, live_revision: null, hold: null } : lastLoaded),
    [lastLoaded, trashed],
  );
  useDocumentTitle(`${template.name} · Themekeep`);
  useHoldUpkeep(template);
  const { people, interrupted, connections } = useLiveUpdates(template.id);
  const fate = useFate(trashed ? template.id : undefined, template.name);
  const me = useSession().data?.id;
  const isHolder = useIsHolder(template.id);
  const canEdit =
    useRights().hasIn(template.collection, 'editor') && !trashed && (!template.hold || isHolder);
  const workspace = useMemo(
    () => ({
      template,
      schema,
      canEdit,
      trashed,
      connections,
      colleagues: people.filter(({ id }) => id !== me),
    }),
    [template, schema, canEdit, trashed, connections, people, me],
  );
  return (
    <WorkspaceContext value={workspace}>
      <EditorProvider>
        <Flex direction="column" h="100dvh">
          <TemplateBar interrupted={interrupted} />
          {trashed ? fate !== 'hidden' && <GoneBanner fate={fate} /> : <HoldBanner />}
          <Panes>{fate === 'hidden' ? <OutOfReach /> : <Outlet />}</Panes>
          {/* Below the page, so that one which appears moves no field from under the cursor. */}
          <SaveBanners />
          <OutcomeBanner />
          <SignInAgain />
        </Flex>
      </EditorProvider>
    </WorkspaceContext>
  );
}

/** The frame of a template's pages. It loads the template and keeps it live for all of them. */
export function TemplateLayout(): ReactNode {
  const { id = '' } = useParams();
  const location = useLocation();
  const template = useTemplate(id);
  const schema = useSchema(template.data?.schema, useRights().hasSomewhere('viewer'));
  // An address may have the slug, but events, drafts and holds all go by the id.
  if (template.data && template.data.id !== id) {
    const pathname = location.pathname.replace(/^\/[^/]+\/[^/]+/, `/templates/${template.data.id}`);
    return <Navigate replace to={{ ...location, pathname }} />;
  }
  if (template.data && schema.data) {
    const trashed = isGone(template.error);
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
      <RightsGate>
        <Loaded<unknown> query={template.data ? schema : template}>{() => null}</Loaded>
      </RightsGate>
    </SiteLayout>
  );
}
