/** What stands in for content that is loading, empty or failed. */
import { Alert, Button, Center, Loader, Stack, Text, ThemeIcon } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { IconAlertTriangle, IconCloudOff, type Icon } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { isPassing } from '@/api/problem';
import { describeError } from './problemText';
import { common } from './text';

export function notifyDone(message: string): void {
  notifications.show({ message, color: 'green' });
}

/** For an action that has no form or dialog to show its error in. */
export function notifyError(error: unknown): void {
  notifications.show({ ...describeError(error), color: 'red', autoClose: 10_000 });
}

export function ErrorAlert({ error }: { error: unknown }): ReactNode {
  if (!error) return null;
  const { title, message } = describeError(error);
  return (
    <Alert color="red" p="sm" title={title} icon={<IconAlertTriangle />}>
      {message}
    </Alert>
  );
}

interface EmptyProps {
  icon: Icon;
  title: string;
  hint?: string;
  color?: string;
  children?: ReactNode;
}

export function Empty({ icon: Picture, title, hint, color, children }: EmptyProps): ReactNode {
  return (
    <Stack align="center" justify="center" gap={6} p="xl" flex={1} ta="center">
      <ThemeIcon size={52} radius="xl" variant="light" color={color} mb={6}>
        <Picture size={26} />
      </ThemeIcon>
      <Text fw={600}>{title}</Text>
      <Text size="sm" c="dimmed" maw={400} mb={6}>
        {hint}
      </Text>
      {children}
    </Stack>
  );
}

export function Spinner(): ReactNode {
  return (
    <Center p="xl" flex={1} role="status" aria-label={common.loading}>
      <Loader size="sm" />
    </Center>
  );
}

interface LoadedProps<T> {
  query: { data: T | undefined; error: unknown; refetch: () => Promise<unknown> };
  placeholder?: ReactNode;
  children: (data: T) => ReactNode;
}

/** Data that has loaded once stays up when a later attempt fails. */
export function Loaded<T>({ query, placeholder, children }: LoadedProps<T>): ReactNode {
  if (query.data !== undefined) return children(query.data);
  if (!query.error) return placeholder ?? <Spinner />;
  const { title, message } = describeError(query.error);
  const mayPass = isPassing(query.error);
  return (
    <Empty
      icon={mayPass ? IconCloudOff : IconAlertTriangle}
      color="red"
      title={title}
      hint={message}
    >
      {mayPass && (
        <Button variant="default" onClick={() => void query.refetch()}>
          {common.retry}
        </Button>
      )}
    </Empty>
  );
}

interface LoadMoreProps {
  query: {
    hasNextPage: boolean;
    isFetchingNextPage: boolean;
    fetchNextPage: () => Promise<unknown>;
  };
}

export function LoadMore({ query }: LoadMoreProps): ReactNode {
  if (!query.hasNextPage) return null;
  return (
    <Center p="sm">
      <Button
        variant="default"
        size="xs"
        loading={query.isFetchingNextPage}
        onClick={() => void query.fetchNextPage()}
      >
        {common.loadMore}
      </Button>
    </Center>
  );
}
