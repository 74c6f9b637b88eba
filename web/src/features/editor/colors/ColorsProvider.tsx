import { useMemo, type ReactNode } from 'react';
import { linkingSchema, useLiveShades } from '@/api/resolve';
import type { JsonObject } from '@/lib/json';
import { NO_SHADES } from '@/lib/shades';
import { useWorkspace } from '@/ui/workspace';
import { ColorsContext } from './colorsContext';

interface ColorsProviderProps {
  /** The same object for as long as nothing in it changes. */
  config: JsonObject;
  children: ReactNode;
}

/** Apart from the page, so that a request's coming and going draws only what shows a colour. */
export function ColorsProvider({ config, children }: ColorsProviderProps): ReactNode {
  const { template, schema: root } = useWorkspace();
  const schema = linkingSchema(template);
  const { shades, hasFailed, isCurrent } = useLiveShades(schema, config);
  const colors = useMemo(
    () => ({
      root,
      config,
      shades: shades ?? NO_SHADES,
      isCurrent,
      resolution: { shades, hasFailed },
    }),
    [root, config, shades, hasFailed, isCurrent],
  );
  return (
    <ColorsContext value={schema === undefined ? undefined : colors}>{children}</ColorsContext>
  );
}
