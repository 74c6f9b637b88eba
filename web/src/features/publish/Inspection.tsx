import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { isChatRoom, useConfigAt } from '@/api/templates';
import { CatalogueNote } from '@/ui/CatalogueNote';
import { RoomCount } from '@/ui/RoomCount';
import { common } from '@/ui/text';
import { useWorkspace } from '@/ui/workspace';
import { Checks } from './Checks';
import { checksQuery } from './checksQuery';
import { FileSummary } from './FileSummary';
import { Part } from './Part';
import { t } from './text';

/** What to know of a revision of the open template before it goes live, apart from what it changes. */
export function Inspection({ revision }: { revision: number }): ReactNode {
  const { template, schema } = useWorkspace();
  const { id } = template;
  const config = useConfigAt(id, revision).data;
  const checks = useQuery(checksQuery(id, revision)).data;
  return (
    <>
      <RoomCount id={id} hint={t.reachesRooms} />
      {isChatRoom(template) && <CatalogueNote config={config} />}
      <Part title={t.checks}>
        <Checks id={id} revision={revision} schema={schema} />
      </Part>
      {checks && checks.download.files + checks.private.files > 0 && (
        <Part title={common.files}>
          <FileSummary title={t.download} list={checks.download} />
          <FileSummary title={t.private} list={checks.private} />
        </Part>
      )}
    </>
  );
}
