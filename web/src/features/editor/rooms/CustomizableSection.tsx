import { Box, Checkbox, Group, Text } from '@mantine/core';
import { IconChevronDown, IconChevronRight } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import { contains } from '@/lib/pointer';
import { IconButton } from '@/ui/IconButton';
import { RoomCount } from '@/ui/RoomCount';
import { common } from '@/ui/text';
import { fieldName, stepNames, useWorkspace } from '@/ui/workspace';
import type { ControlProps } from '../controls/control';
import { useEditor } from '../editorContext';
import { Field } from '../form/Field';
import type { SectionProps } from '../form/sections';
import { t } from '../text';
import { allow, forbid, isAllowed, placesIn, pointersOf } from './allowance';

/** A group of tokens may have a thousand. The JSON view reaches the rest. */
const MAX_ROWS = 60;

type PlaceProps = ControlProps & { place: string };

function Place(props: PlaceProps): ReactNode {
  const { place, value, disabled, onChange } = props;
  const root = useWorkspace().schema;
  const { values } = useEditor();
  const pointers = pointersOf(value);
  const inside = (path: string): string[] => placesIn(root, values, path);
  const isWhole = isAllowed(pointers, place);
  const isPartial = !isWhole && pointers.some((pointer) => contains(place, pointer));
  const [isOpen, setIsOpen] = useState(isPartial);
  const name = fieldName(root, place);
  const toggle = (): void => {
    const next = isWhole ? forbid(pointers, place, inside) : allow(pointers, place);
    onChange(next.length > 0 ? next : undefined);
  };
  return (
    <div>
      <Group gap={4} wrap="nowrap" mih={28}>
        <Box w={22} flex="none">
          {inside(place).length > 0 && (
            <IconButton
              size="sm"
              display="block"
              icon={isOpen ? IconChevronDown : IconChevronRight}
              label={t.fieldsOf(name)}
              aria-expanded={isOpen}
              onClick={() => setIsOpen(!isOpen)}
            />
          )}
        </Box>
        <Checkbox
          label={stepNames(root, place).at(-1)}
          aria-label={name}
          checked={isWhole}
          indeterminate={isPartial}
          disabled={disabled}
          onChange={toggle}
        />
      </Group>
      {isOpen && (
        <Box pl={26}>
          <Places {...props} />
        </Box>
      )}
    </div>
  );
}

function Places(props: PlaceProps): ReactNode {
  const places = placesIn(useWorkspace().schema, useEditor().values, props.place);
  return (
    <>
      {places.slice(0, MAX_ROWS).map((place) => (
        <Place {...props} key={place} place={place} />
      ))}
      {places.length > MAX_ROWS && (
        <Text size="xs" c="dimmed" pl={26}>
          {common.andMore(places.length - MAX_ROWS)}
        </Text>
      )}
    </>
  );
}

function AllowanceControl(props: ControlProps): ReactNode {
  return (
    <div role="group" id={props.id} tabIndex={-1} aria-label={props.title}>
      <Places {...props} place="" />
    </div>
  );
}

/** The schema as a tree, with a tick on what rooms may change. */
export function CustomizableSection({ path, schema }: SectionProps): ReactNode {
  return (
    <>
      <RoomCount id={useWorkspace().template.id} hint={t.narrowingHint} />
      <Field
        isWide
        path={path}
        schema={schema}
        title={t.roomsMayChange}
        control={AllowanceControl}
      />
    </>
  );
}
