import { Alert, Text, Title } from '@mantine/core';
import { IconMoon } from '@tabler/icons-react';
import { useEffect, useMemo, useRef, type ComponentType, type ReactNode } from 'react';
import { isChatRoom } from '@/api/templates';
import { DARK, withoutDark, type Mode } from '@/lib/links';
import { contains } from '@/lib/pointer';
import { schemaText } from '@/ui/schemaText';
import { useWorkspace } from '@/ui/workspace';
import { ListingSection } from '../listing/ListingSection';
import { CustomizableSection } from '../rooms/CustomizableSection';
import { t } from '../text';
import { TokensSection } from '../tokens/TokensSection';
import classes from './form.module.css';
import { GroupHeading } from './GroupHeading';
import { Members, WantJsonContext } from './Members';
import { SectionList, sectionTitle } from './SectionList';
import { sectionAt, sectionsOf, type SectionProps } from './sections';
import { TargetContext } from './usePagedRows';

const CHAT_ROOM_FORMS: Partial<Record<string, ComponentType<SectionProps>>> = {
  '/tokens': TokensSection,
  '/listing': ListingSection,
  '/customizable': CustomizableSection,
};

interface ThemeFormProps {
  mode: Mode;
  /** The section to show, or a field to show and focus. */
  target: { path: string };
  onTarget: (path: string) => void;
  onWantJson: () => void;
}

function focusField(form: HTMLElement, path: string): void {
  const field = [...form.querySelectorAll<HTMLElement>('[data-field]')].find(({ dataset }) =>
    contains(withoutDark(path), withoutDark(dataset.field ?? '')),
  );
  field?.scrollIntoView({ block: 'center' });
  (
    field?.querySelector<HTMLElement>('input, textarea, select') ??
    field?.querySelector('button:not([data-reset])')
  )?.focus();
}

/** A form made from the template's schema, a section at a time. */
export function ThemeForm({ mode, target, onTarget, onWantJson }: ThemeFormProps): ReactNode {
  const { template, schema } = useWorkspace();
  const hasRoom = isChatRoom(template);
  const sections = useMemo(() => sectionsOf(schema, hasRoom), [schema, hasRoom]);
  const section = sectionAt(sections, target.path) ?? sections[0];
  const form = useRef<HTMLElement>(null);

  useEffect(() => {
    const isField = target.path !== '' && target.path !== section?.path;
    if (form.current && isField) focusField(form.current, target.path);
  }, [target, section]);

  if (!section) return null;
  const overriding = mode === 'dark' && section.hasDark;
  const path = overriding ? DARK + section.path : section.path;
  const OwnForm = hasRoom ? CHAT_ROOM_FORMS[section.path] : undefined;
  const props = {
    path,
    schema: section.schema,
    inheritsFrom: overriding ? section.path : undefined,
  };
  return (
    <div className={classes.form}>
      <SectionList sections={sections} current={section} onChoose={({ path }) => onTarget(path)} />
      <section
        key={section.path}
        ref={form}
        aria-label={t.fields}
        tabIndex={0}
        className={classes.fields}
      >
        <GroupHeading path={section.key === '' ? '' : path} title={sectionTitle(section)}>
          <Title order={2} size="h4">
            {sectionTitle(section)}
          </Title>
        </GroupHeading>
        <Text size="sm" c="dimmed" mb="sm">
          {schemaText(section.schema.description ?? '')}
        </Text>
        {overriding && (
          <Alert role="note" p="xs" mb="xs" icon={<IconMoon size={18} />}>
            {t.darkNote}
          </Alert>
        )}
        <WantJsonContext value={onWantJson}>
          <TargetContext value={target}>
            {OwnForm ? (
              <OwnForm key={path} {...props} />
            ) : (
              <Members key={path} {...props} keys={section.keys} />
            )}
          </TargetContext>
        </WantJsonContext>
      </section>
    </div>
  );
}
