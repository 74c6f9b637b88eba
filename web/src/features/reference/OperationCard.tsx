import { Badge, Group, Stack, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { roleText } from '@/ui/text';
import { membersOf, type Operation, type Payload, type Shape } from './openApi';
import { MemberTable, Prose, TypeOf } from './Shapes';
import { t } from './text';

const METHOD_COLORS: Record<string, string> = { get: 'brand', post: 'green', delete: 'red' };

function Part({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <Stack gap={4}>
      <Text size="xs" fw={600} c="dimmed">
        {title}
      </Text>
      {children}
    </Stack>
  );
}

function Contents({ payload }: { payload: Payload }): ReactNode {
  return Object.entries(payload.content ?? {}).map(([mediaType, { schema }]) => (
    <Text key={mediaType} ff="monospace" size="xs" c="dimmed">
      {mediaType} {schema && <TypeOf shape={schema} />}
    </Text>
  ));
}

export function OperationCard({
  operation,
  named,
}: {
  operation: Operation;
  named: Record<string, Shape>;
}): ReactNode {
  const { method, path, summary, description, parameters = [], requestBody, responses } = operation;
  const [role] = Object.values(operation.security?.[0] ?? {}).flat();
  const bodyShape = Object.values(requestBody?.content ?? {})[0]?.schema;
  const members = parameters.map(({ in: place, schema = {}, required = false, ...rest }) => ({
    ...rest,
    place,
    required,
    shape: schema,
  }));
  return (
    <Stack component="article" className="panel" p="md" gap="sm" fz="sm">
      <Group gap="xs" wrap="nowrap">
        <Badge size="lg" flex="none" color={METHOD_COLORS[method] ?? 'orange'}>
          {method.toUpperCase()}
        </Badge>
        <Title order={3} size="sm" ff="monospace" miw={0}>
          {path}
        </Title>
        <Badge color="gray" ml="auto" flex="none">
          {role ? roleText[role] : t.open}
        </Badge>
      </Group>
      <div>
        <Text inherit fw={600}>
          <Prose text={summary} />
        </Text>
        <Prose text={description} />
      </div>
      {members.length > 0 && (
        <Part title={t.parameters}>
          <MemberTable members={members} />
        </Part>
      )}
      {requestBody && (
        <Part title={t.body}>
          <Contents payload={requestBody} />
          <MemberTable members={membersOf(bodyShape ?? {}, named)} />
        </Part>
      )}
      <Part title={t.answers}>
        {Object.entries(responses ?? {}).map(([status, answer]) => (
          <Group key={status} gap="xs" style={{ rowGap: 0 }}>
            <Badge variant="default">{status}</Badge>
            <span>
              <Prose text={answer.description} />
            </span>
            <Contents payload={answer} />
          </Group>
        ))}
      </Part>
    </Stack>
  );
}
