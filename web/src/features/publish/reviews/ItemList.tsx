import { Badge, Group, Switch, Text } from '@mantine/core';
import { memo, useState, type ReactNode } from 'react';
import type { ReviewItem } from '@/api/types';
import { formatZonedTime } from '@/lib/format';
import { common } from '@/ui/text';
import joint from '../joint/joint.module.css';
import { inPlaceOf, t as jointWords } from '../joint/text';
import { StateBadge } from '../standing';
import { ItemDetails } from './ItemDetails';
import { remainingOf, type Change } from './request';
import classes from './reviews.module.css';
import { t } from './text';

function warningsOf({ release, replaces, cancels }: ReviewItem, hasChanged: boolean): string[] {
  return [
    hasChanged && t.changed,
    replaces !== null && replaces > release.revision && t.goesBack,
    cancels.length > 0 && t.cancelsSome,
  ].filter((warning) => warning !== false);
}

function factsOf({ release, collection, replaces, ends_at }: ReviewItem): string[] {
  if (release.state !== 'in_review') return [collection];
  return [
    collection,
    inPlaceOf(replaces, release.revision),
    ends_at ? t.ends(formatZonedTime(ends_at)) : t.noEnd,
  ];
}

interface RowProps {
  item: ReviewItem;
  hasChanged: boolean;
  isFirst: boolean;
}

/** There may be hundreds, which a keystroke in the note must not draw again. */
const Row = memo(function Row({ item, hasChanged, isFirst }: RowProps): ReactNode {
  const [isOpen, setIsOpen] = useState(isFirst);
  const { name, release } = item;
  return (
    <li aria-label={name} className={classes.item}>
      <details open={isOpen} onToggle={(event) => setIsOpen(event.currentTarget.open)}>
        <summary>
          <b>{name}</b> <Badge component="span">{common.revision(release.revision)}</Badge>{' '}
          {release.state !== 'in_review' && <StateBadge state={release.state} />}
          <span className={classes.facts}>{factsOf(item).join(' · ')}</span>
          <span className={joint.warning}>{warningsOf(item, hasChanged).join(' · ')}</span>
        </summary>
        {isOpen && <ItemDetails key={item.replaces} item={item} />}
      </details>
    </li>
  );
});

/** A request's releases. Nothing of one is loaded until it is opened. */
export function ItemList({
  items,
  changes,
}: {
  items: ReviewItem[];
  changes: Change[];
}): ReactNode {
  const [onlyFlagged, setOnlyFlagged] = useState(false);
  const [first] = remainingOf({ items });
  const changed = new Set(changes.map(({ template }) => template));
  const hasChanged = (item: ReviewItem): boolean => changed.has(item.release.template);
  const flagged = items.filter((item) => warningsOf(item, hasChanged(item)).length > 0);
  const canFilter = flagged.length > 0 && flagged.length < items.length;
  return (
    <section aria-label={common.templates} className="panel">
      {items.length > 1 && (
        <Group justify="space-between" gap="xs" px="md" py="sm">
          <Text size="sm">{t.oneDecision}</Text>
          {canFilter && (
            <Switch
              label={jointWords.onlyFlagged(flagged.length)}
              checked={onlyFlagged}
              onChange={() => setOnlyFlagged(!onlyFlagged)}
            />
          )}
        </Group>
      )}
      <ul className={joint.rows}>
        {(canFilter && onlyFlagged ? flagged : items).map((item) => (
          <Row
            key={item.release.id}
            item={item}
            hasChanged={hasChanged(item)}
            isFirst={item === first}
          />
        ))}
      </ul>
    </section>
  );
}
