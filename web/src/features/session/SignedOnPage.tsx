import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Entrance } from './Entrance';
import { t } from './text';

/** Shows in a tab that was opened only to sign in, if the browser will not let it close itself. */
export function SignedOnPage(): ReactNode {
  return (
    <Entrance title={t.signedOn} hint={t.closeTab}>
      <Button component={Link} to="/" replace variant="default">
        {t.stayHere}
      </Button>
    </Entrance>
  );
}
