import { Group, useComputedColorScheme, useMantineColorScheme } from '@mantine/core';
import { IconLanguage, IconMoon, IconSun } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { chooseLanguage, language } from '@/lib/language';
import { IconButton } from './IconButton';
import { common } from './text';

export function Preferences(): ReactNode {
  // Mantine would pause transitions with a <style> that has no nonce.
  const { toggleColorScheme } = useMantineColorScheme({ keepTransitions: true });
  const isDark = useComputedColorScheme() === 'dark';
  const otherLanguage = language.get() === 'en' ? 'zh-CN' : 'en';
  return (
    <Group gap={2} wrap="nowrap">
      <IconButton
        icon={IconLanguage}
        label={common.switchLanguage}
        onClick={() => chooseLanguage(otherLanguage)}
      />
      <IconButton
        icon={isDark ? IconSun : IconMoon}
        label={common.switchScheme}
        onClick={toggleColorScheme}
      />
    </Group>
  );
}
