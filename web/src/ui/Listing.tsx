import { Box, Group, Stack, Table, Text, Title } from '@mantine/core';
import { useInfiniteQuery } from '@tanstack/react-query';
import type { Icon } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { PagedQuery } from '@/api/client';
import { Empty, Loaded, LoadMore } from './states';
import classes from './Listing.module.css';

const REFRESH_EVERY_MS = 10_000;

interface ListingProps<T> {
  /** It is all that its page has. */
  isPage?: boolean;
  title: string;
  hint: string;
  action?: ReactNode;
  notice?: ReactNode;
  query: PagedQuery<T>;
  empty: { icon: Icon; title: string };
  keyOf: (item: T) => string | number;
  columns: [heading: string, cell: (item: T) => ReactNode][];
}

/** A titled table of one of the server's lists. */
export function Listing<T>(props: ListingProps<T>): ReactNode {
  const { isPage, title, hint, action, notice, query, empty, keyOf, columns } = props;
  const list = useInfiniteQuery({ refetchInterval: REFRESH_EVERY_MS, ...query });
  const table = (items: T[]): ReactNode => (
    <Table
      className={classes.table}
      verticalSpacing="xs"
      horizontalSpacing="md"
      borderColor="var(--line)"
    >
      <Table.Thead>
        <Table.Tr>
          {columns.map(([heading]) => (
            <Table.Th key={heading} fz="xs" fw={600} c="dimmed">
              {heading}
            </Table.Th>
          ))}
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {items.map((item) => (
          <Table.Tr key={keyOf(item)}>
            {columns.map(([heading, cell]) => (
              <Table.Td key={heading} data-heading={heading}>
                {cell(item)}
              </Table.Td>
            ))}
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
  return (
    <Stack component="section" aria-label={title} mb="xl">
      <Group>
        <Box flex="1 1 280px">
          <Title order={isPage ? 1 : 2} size={isPage ? 'h2' : 'h3'}>
            {title}
          </Title>
          <Text size="sm" c="dimmed">
            {hint}
          </Text>
        </Box>
        {action}
      </Group>
      {notice}
      <div className="panel">
        <Loaded query={list}>
          {(items) => (items.length === 0 ? <Empty {...empty} /> : table(items))}
        </Loaded>
        <LoadMore query={list} />
      </div>
    </Stack>
  );
}
