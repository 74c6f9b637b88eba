import { Avatar, Box, Text, UnstyledButton } from '@mantine/core';
import {
  IconAdjustments,
  IconAlertCircleFilled,
  IconBuildingStore,
  IconColorSwatch,
  IconDoor,
  IconIcons,
  IconLayoutBottombar,
  IconLayoutNavbar,
  IconMessages,
  IconPalette,
  IconPhoto,
  IconPuzzle,
  IconSparkles,
  IconTypography,
} from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { PersonAvatar } from '@/ui/Person';
import { schemaText } from '@/ui/schemaText';
import { useWorkspace } from '@/ui/workspace';
import { useEditor } from '../editorContext';
import { t } from '../text';
import classes from './form.module.css';
import { sectionAt, type Section } from './sections';

const ICONS = new Map([
  ['colors', IconPalette],
  ['background', IconPhoto],
  ['bubbles', IconMessages],
  ['header', IconLayoutNavbar],
  ['composer', IconLayoutBottombar],
  ['typography', IconTypography],
  ['icons', IconIcons],
  ['animations', IconSparkles],
  ['tokens', IconColorSwatch],
  ['listing', IconBuildingStore],
  ['customizable', IconDoor],
  ['extensions', IconPuzzle],
]);

export function sectionTitle({ key, schema }: Section): string {
  return key === '' ? t.general : schemaText(schema.title ?? key);
}

interface SectionListProps {
  sections: Section[];
  current: Section;
  onChoose: (section: Section) => void;
}

/** Each section shows who is in it, whether something in it cannot be saved, and whether a variant owns any of it. */
export function SectionList({ sections, current, onChoose }: SectionListProps): ReactNode {
  const { colleagues } = useWorkspace();
  const { draft, clashes, own } = useEditor();
  const troubles = [...clashes, ...draft.edits.filter((edit) => edit.error)];
  return (
    <nav aria-label={t.sections} className={classes.sections}>
      {sections.map((section) => {
        const Picture = ICONS.get(section.key) ?? IconAdjustments;
        const isHere = ({ path }: { path?: string | null }): boolean =>
          !!path && sectionAt(sections, path) === section;
        return (
          <UnstyledButton
            key={section.key}
            className="choice"
            aria-current={section === current}
            onClick={() => onChoose(section)}
          >
            {troubles.some(isHere) ? (
              <IconAlertCircleFilled
                size={18}
                color="var(--mantine-color-error)"
                title={t.needsAttention}
              />
            ) : (
              <Picture size={18} />
            )}
            <Text span size="sm" fw={500} flex={1} truncate>
              {sectionTitle(section)}
            </Text>
            {own.some((path) => isHere({ path })) && (
              <Box role="img" title={t.hasOwnValues} className={classes.dot} />
            )}
            <Avatar.Group spacing={8}>
              {colleagues
                .filter(isHere)
                .slice(0, 2)
                .map(({ id, name }) => (
                  <PersonAvatar key={id} name={name} size={22} my={-2} />
                ))}
            </Avatar.Group>
          </UnstyledButton>
        );
      })}
    </nav>
  );
}
