import { MantineProvider } from '@mantine/core';
import { Notifications } from '@mantine/notifications';
import { QueryClientProvider } from '@tanstack/react-query';
import { useEffect, type ReactNode } from 'react';
import { RouterProvider } from 'react-router';
import { queryClient } from '@/api/client';
import { useSessionUpkeep } from '@/api/session';
import { transfers } from '@/api/transfers';
import { styleNonce, useUnloadWarning } from '@/lib/browser';
import { language } from '@/lib/language';
import { useStore } from '@/lib/store';
import { cssVariables, theme } from '@/ui/theme';
import { router } from './router';

/** What goes on whichever page is showing. */
function Upkeep(): ReactNode {
  useSessionUpkeep();
  useUnloadWarning(
    useStore(transfers).some(({ state }) => state === 'sending' || state === 'cancelling'),
  );
  return null;
}

export function App(): ReactNode {
  const current = useStore(language);
  useEffect(() => {
    document.documentElement.lang = current;
  }, [current]);
  return (
    <MantineProvider
      theme={theme}
      defaultColorScheme="auto"
      cssVariablesResolver={cssVariables}
      getStyleNonce={styleNonce}
    >
      <QueryClientProvider client={queryClient}>
        <Notifications limit={3} />
        <Upkeep />
        <RouterProvider key={current} router={router} />
      </QueryClientProvider>
    </MantineProvider>
  );
}
