import { Group, Text } from '@mantine/core';
import { IconSearchOff } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { TemplateSummary } from '@/api/types';
import { matcher } from '@/lib/search';
import { SearchInput } from '@/ui/SearchInput';
import { Empty, LoadMore } from '@/ui/states';
import { useFirstItems } from '@/ui/useFirstItems';
import { useUrlFilter } from '@/ui/useUrlFilter';
import { useWorkspace } from '@/ui/workspace';
import { isBehind } from './queries';
import { t } from './text';
import { ParentCard, VariantCard } from './VariantCard';
import classes from './variants.module.css';

/** Each card loads a config and draws a chat room. */
const CARDS_AT_A_TIME = 15;

interface VariantGridProps {
  variants: TemplateSummary[];
  onDetach: (variant: TemplateSummary) => void;
}

/** The parent and its variants, side by side. */
export function VariantGrid({ variants, onDetach }: VariantGridProps): ReactNode {
  const { template } = useWorkspace();
  const [search, setSearch, settled] = useUrlFilter('q');
  const matches = matcher(settled);
  const found = variants.filter(({ name, slug }) => matches(`${name} ${slug ?? ''}`));
  const cards = useFirstItems(found, CARDS_AT_A_TIME);
  const behind = variants.filter((variant) => isBehind(variant, template)).length;
  return (
    <>
      <Group gap="sm">
        <SearchInput
          w={{ base: '100%', xs: 260 }}
          label={t.search}
          value={search}
          onSearch={setSearch}
        />
        <Text role="status" size="sm" c="dimmed">
          {t.count(variants.length)} · {behind > 0 ? t.behindCount(behind) : t.upToDate}
        </Text>
      </Group>
      <div className={classes.grid}>
        <ParentCard />
        {cards.shown.map((variant) => (
          <VariantCard key={variant.id} variant={variant} onDetach={() => onDetach(variant)} />
        ))}
        {found.length === 0 && <Empty icon={IconSearchOff} title={t.noMatch} />}
      </div>
      <LoadMore query={cards} />
    </>
  );
}
