import { useState, type ReactNode } from 'react';
import { useUsesCollections } from '@/api/collections';
import type { Grants, Role } from '@/api/types';
import { RoleSelect } from '../RoleSelect';
import { t as words } from '../text';
import type { GrantRow } from './changes';
import { GrantsInput } from './GrantsInput';
import { t } from './text';

export interface NewRights {
  role: Role;
  grants: Grants;
}

/** The role and grants of a new user or token, and the inputs that choose them. */
export function useNewRights(forToken = false): [NewRights, ReactNode] {
  const [role, setRole] = useState<Role>('editor');
  const [rows, setRows] = useState<GrantRow[]>([]);
  const isAsked = useUsesCollections() || role === 'none' || rows.length > 0;
  const takesGrants = isAsked && role !== 'app';
  const hint = role === 'none' ? t.noneHint : role === 'app' ? words.appRoleHint : t.roleHint;
  const inputs = (
    <>
      <RoleSelect
        forToken={forToken}
        name="role"
        label={words.role}
        description={takesGrants || role === 'app' ? hint : forToken && words.appRoleHint}
        value={role}
        onChange={(event) => setRole(event.target.value as Role)}
      />
      {takesGrants && <GrantsInput role={role} rows={rows} onChange={setRows} />}
    </>
  );
  return [{ role, grants: Object.fromEntries(takesGrants ? rows : []) }, inputs];
}
