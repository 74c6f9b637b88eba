/** Ticking templates for a joint release, or a move. */
import { Button, Checkbox, Group, Text } from '@mantine/core';
import { IconRocket } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router';
import type { Page } from '@/api/client';
import { MAX_JOINT } from '@/api/releases';
import { useRights } from '@/api/rights';
import type { TemplateSummary } from '@/api/types';
import { useSelection } from '@/ui/selection';
import { notifyError } from '@/ui/states';
import classes from './gallery.module.css';
import { MoveDialog } from './move/MoveDialog';
import { t as moveText } from './move/text';
import { useCanMove } from './move/useCanMove';
import { t } from './text';

/** Every box belongs to the bar's form, so Enter in one goes on, however far away the bar is. */
const FORM_ID = 'selection';

export function SelectBox({ template }: { template: TemplateSummary }): ReactNode {
  const { id, name, collection } = template;
  const { selected, count, add, remove } = useSelection();
  const isSelected = id in selected;
  if (!useRights().hasIn(collection, 'publisher')) return null;
  return (
    <label className={classes.select}>
      <Checkbox
        form={FORM_ID}
        aria-label={t.select(name)}
        checked={isSelected}
        disabled={!isSelected && count >= MAX_JOINT}
        onChange={() => (isSelected ? remove([id]) : add([{ id, name }]))}
      />
    </label>
  );
}

interface SelectionBarProps {
  /** What the gallery's filter and search find, if it can be published. */
  loadMatching: ((limit: number) => Promise<Page<TemplateSummary>>) | undefined;
}

/** The dialog is outside the bar's form, which would be submitted with it. */
export function SelectionBar(props: SelectionBarProps): ReactNode {
  const { remove } = useSelection();
  const [moving, setMoving] = useState<string[]>();
  return (
    <>
      <Bar {...props} onMove={setMoving} />
      {moving && <MoveDialog ids={moving} onMoved={remove} onClose={() => setMoving(undefined)} />}
    </>
  );
}

function Bar({
  loadMatching,
  onMove,
}: SelectionBarProps & { onMove: (ids: string[]) => void }): ReactNode {
  const { selected, count, add, remove } = useSelection();
  const navigate = useNavigate();
  const canMove = useCanMove();
  const { hasIn, hasSomewhere } = useRights();
  const addAll = useMutation({
    mutationFn: async () =>
      add(
        (await loadMatching?.(MAX_JOINT))?.items.filter(({ collection }) =>
          hasIn(collection, 'publisher'),
        ) ?? [],
      ),
    onError: notifyError,
  });
  if (!hasSomewhere('publisher') || count === 0) return null;
  return (
    <form
      id={FORM_ID}
      aria-label={t.selection}
      className={`panel ${classes.selection}`}
      onSubmit={(event) => {
        event.preventDefault();
        void navigate('/releases/new');
      }}
    >
      <Group gap="xs" justify="center">
        <Text role="status" size="sm" fw={600}>
          {t.selected(count)}
        </Text>
        <Button
          size="xs"
          variant="default"
          disabled={!loadMatching || count >= MAX_JOINT}
          loading={addAll.isPending}
          onClick={() => addAll.mutate()}
        >
          {t.selectAll}
        </Button>
        <Button size="xs" variant="default" onClick={() => remove(Object.keys(selected))}>
          {t.clearSelection}
        </Button>
        {canMove && (
          <Button
            size="xs"
            variant="default"
            disabled={addAll.isPending}
            onClick={() => onMove(Object.keys(selected))}
          >
            {moveText.title}
          </Button>
        )}
        <Button
          type="submit"
          size="xs"
          disabled={addAll.isPending}
          leftSection={<IconRocket size={15} />}
        >
          {t.publishSelection}
        </Button>
      </Group>
      {count >= MAX_JOINT && (
        <Text role="alert" size="xs" c="dimmed" ta="center" mt={6}>
          {t.selectionFull(MAX_JOINT)}
        </Text>
      )}
    </form>
  );
}
