import { useState, type ReactNode } from 'react';
import type { User } from '@/api/types';
import { FormDialog } from '@/ui/FormDialog';
import { common, roleText } from '@/ui/text';
import { changeUser, loadUsers } from '../userActions';
import { changesBetween, overruled, rowsOf, withChanges, type GrantChange } from './changes';
import { GrantsInput } from './GrantsInput';
import { t } from './text';

/** Another admin has changed the very grants that were about to be saved. */
class Overruling extends Error {
  constructor(readonly theirs: GrantChange[]) {
    super();
  }
}

function describe(error: unknown): string | undefined {
  if (!(error instanceof Overruling)) return;
  const now = error.theirs.map(([name, role]) => `${name} · ${role ? roleText[role] : t.removed}`);
  return t.changedMeanwhile(now.join(', '));
}

/** It sends only the grants that were changed here, so another admin's stay. */
export function GrantsDialog({ user, onClose }: { user: User; onClose: () => void }): ReactNode {
  const [base, setBase] = useState(rowsOf(user.grants));
  const [rows, setRows] = useState(base);
  const changes = changesBetween(base, rows);
  const save = async (): Promise<void> => {
    const latest = (await loadUsers()).find(({ id }) => id === user.id);
    const now = latest ? rowsOf(latest.grants) : base;
    const theirs = overruled(changesBetween(base, now), changes);
    if (theirs.length === 0) return changeUser(user, { grants: Object.fromEntries(changes) });
    // The dialog now says what they did, so saving again is a choice.
    setBase(now);
    setRows(withChanges(now, changes));
    throw new Overruling(theirs);
  };
  return (
    <FormDialog
      title={t.grantsOf(user.name)}
      submitLabel={common.save}
      disabled={changes.length === 0}
      action={save}
      describe={describe}
      onClose={onClose}
    >
      {user.role === 'none' ? t.noneHint : t.hasRole(roleText[user.role])}
      <GrantsInput role={user.role} rows={rows} onChange={setRows} />
    </FormDialog>
  );
}
