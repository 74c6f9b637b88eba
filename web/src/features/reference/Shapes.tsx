import { Anchor, Code, Table, Text } from '@mantine/core';
import { Fragment, type ReactNode } from 'react';
import { nameOf, type Member, type Shape } from './openApi';
import { t, termText } from './text';

/** Of the Markdown in descriptions, only code spans are needed. */
export function Prose({ text }: { text?: string }): ReactNode {
  return text
    ?.split('`')
    .map((part, index) => (index % 2 ? <Code key={index}>{part}</Code> : part));
}

function joined(shapes: Shape[], separator: string): ReactNode {
  return shapes.map((shape, index) => (
    <Fragment key={index}>
      {index > 0 && separator}
      <TypeOf shape={shape} />
    </Fragment>
  ));
}

/** A type on one line, with links to the named ones. */
export function TypeOf({ shape }: { shape: Shape }): ReactNode {
  if (shape.$ref) {
    const name = nameOf(shape.$ref);
    return (
      <Anchor inherit underline="always" href={`#schema-${name}`}>
        {name}
      </Anchor>
    );
  }
  if (shape.enum) return shape.enum.map((value) => JSON.stringify(value)).join(' | ');
  if (shape.oneOf) return joined(shape.oneOf, ' | ');
  if (shape.allOf) return joined(shape.allOf, ' & ');
  if (shape.items)
    return (
      <>
        <TypeOf shape={shape.items} />
        []
      </>
    );
  if (shape.properties) return `{ ${Object.keys(shape.properties).join(', ')} }`;
  const type = [shape.type ?? 'any'].flat().join(' | ');
  return shape.format ? `${type} (${shape.format})` : type;
}

export function MemberTable({ members }: { members: Member[] }): ReactNode {
  if (members.length === 0) return null;
  return (
    <Table
      layout="fixed"
      borderColor="var(--line)"
      horizontalSpacing={0}
      style={{ overflowWrap: 'anywhere' }}
    >
      <Table.Tbody>
        {members.map(({ name, shape, required, description, place }) => (
          <Table.Tr key={name + place} style={{ verticalAlign: 'baseline' }}>
            <Table.Td w="28%">
              <Text span ff="monospace" size="xs" fw={600}>
                {name}
              </Text>{' '}
              <Text span size="xs" c="dimmed">
                {[place && termText[place], required && t.required].filter(Boolean).join(', ')}
              </Text>
            </Table.Td>
            <Table.Td w="28%" ff="monospace" fz="xs" pr="sm">
              <TypeOf shape={shape} />
            </Table.Td>
            <Table.Td>
              <Prose text={description} />
            </Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}
