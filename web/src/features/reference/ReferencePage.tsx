import { Anchor, Code, Container, Group, Stack, Text, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { useDeferredValue, type ReactNode } from 'react';
import { API_ROOT } from '@/api/client';
import { Loaded } from '@/ui/states';
import { membersOf, operationsByTag, type OpenApi, type Shape } from './openApi';
import { OperationCard } from './OperationCard';
import { MemberTable, Prose, TypeOf } from './Shapes';
import { t, termText } from './text';

const DOCUMENT_URL = `${API_ROOT}/openapi.json`;
/** Keeps a link's target clear of the top bar. */
const BELOW_BAR = { scrollMarginTop: 96 };
/** The first screen does not wait for the hundreds of cards below it. */
const FIRST_CARDS = 4;

function SchemaCard({ name, named }: { name: string; named: Record<string, Shape> }): ReactNode {
  const shape = named[name] ?? {};
  const members = membersOf(shape, named);
  return (
    <Stack
      id={`schema-${name}`}
      component="article"
      className="panel"
      p="md"
      gap={6}
      style={BELOW_BAR}
    >
      <Title order={3} size="sm" ff="monospace">
        {name}
      </Title>
      <Text size="sm">
        <Prose text={shape.description} />
      </Text>
      {members.length > 0 ? (
        <MemberTable members={members} />
      ) : (
        <Text ff="monospace" size="xs">
          <TypeOf shape={shape} />
        </Text>
      )}
    </Stack>
  );
}

function Reference({ document }: { document: OpenApi }): ReactNode {
  const named = document.components?.schemas ?? {};
  const isWhole = useDeferredValue(true, false);
  const chapters: [string, ReactNode[]][] = [
    ...operationsByTag(document).map(([tag, operations]): [string, ReactNode[]] => [
      termText[tag] ?? tag,
      operations.map((each) => (
        <OperationCard key={each.method + each.path} operation={each} named={named} />
      )),
    ]),
    [
      t.schemas,
      Object.keys(named).map((name) => <SchemaCard key={name} name={name} named={named} />),
    ],
  ];
  return (
    <Group align="start" wrap="nowrap" gap="xl">
      <Stack
        component="nav"
        aria-label={t.contents}
        w={170}
        visibleFrom="sm"
        flex="none"
        gap={0}
        pos="sticky"
        top={86}
      >
        {chapters.map(([title], index) => (
          <Anchor key={title} href={`#chapter-${index}`} c="inherit" size="sm" py={6}>
            {title}
          </Anchor>
        ))}
      </Stack>
      <Stack flex={1} miw={0}>
        <Title order={1} size="h2">
          {t.title}
        </Title>
        <Text size="sm" c="dimmed" mt={-8}>
          {t.intro}{' '}
          <Anchor inherit underline="always" href={DOCUMENT_URL}>
            openapi.json
          </Anchor>
        </Text>
        <Stack component="section" className="panel" p="md" gap="xs" fz="sm">
          <Title order={2} size="h4">
            {t.tokenTitle}
          </Title>
          <div>
            <Prose text={t.tokenHint} />
          </div>
          <Code block style={{ whiteSpace: 'pre-wrap' }}>
            {`curl -H "Authorization: Bearer $THEMEKEEP_TOKEN" ${location.origin}${API_ROOT}/templates`}
          </Code>
        </Stack>
        {chapters.map(([title, content], index) => (
          <Stack key={title} id={`chapter-${index}`} component="section" style={BELOW_BAR}>
            <Title order={2} size="h3" mt="sm">
              {title}
            </Title>
            {isWhole ? content : index === 0 && content.slice(0, FIRST_CARDS)}
          </Stack>
        ))}
      </Stack>
    </Group>
  );
}

/** The running server's own OpenAPI document, for reading. */
export function ReferencePage(): ReactNode {
  useDocumentTitle(`${t.title} · Themekeep`);
  const document = useQuery({
    queryKey: ['openapi'],
    queryFn: async () => {
      const response = await fetch(DOCUMENT_URL);
      if (!response.ok) throw new Error(response.statusText);
      return (await response.json()) as OpenApi;
    },
  });
  return (
    <Container size={1140} w="100%" py="xl">
      <Loaded query={document}>{(loaded) => <Reference document={loaded} />}</Loaded>
    </Container>
  );
}
