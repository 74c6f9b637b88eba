import { Group, Text, UnstyledButton } from '@mantine/core';
import { useElementSize } from '@mantine/hooks';
import { IconSearchOff } from '@tabler/icons-react';
import { useVirtualizer } from '@tanstack/react-virtual';
import { useEffect, useMemo, useRef, type ReactNode } from 'react';
import type { AssetSource } from '@/api/templates';
import type { Asset } from '@/api/types';
import { formatBytes } from '@/lib/format';
import { folderOf } from '@/lib/values';
import classes from './AssetGrid.module.css';
import { AssetMedia } from './AssetMedia';
import { Empty } from './states';
import { common } from './text';

const MIN_TILE_WIDTH = 140;
const NAME_ENDING = 10;
const ROW_HEIGHT = 184;

interface AssetGridProps {
  source: AssetSource;
  assets: Asset[];
  search: string;
  selected?: string;
  /** A word about a file, for its tile. */
  mark?: (asset: Asset) => ReactNode;
  onSelect: (asset: Asset) => void;
}

/** Names mostly differ at their end, so that is never what is cut. */
function Caption({ asset, mark }: { asset: Asset; mark: ReactNode }): ReactNode {
  const { path, size } = asset;
  const folder = folderOf(path);
  const letters = [...path.slice(folder.length)];
  return (
    <>
      <Text size="xs" fw={550} className={classes.name}>
        <span>{letters.slice(0, -NAME_ENDING).join('')}</span>
        <span>{letters.slice(-NAME_ENDING).join('')}</span>
      </Text>
      <Text size="xs" c="dimmed" truncate>
        {folder || '/'}
      </Text>
      <Group justify="space-between" gap={4} wrap="nowrap">
        <Text size="xs" c="dimmed" truncate>
          {formatBytes(size)}
        </Text>
        {mark}
      </Group>
    </>
  );
}

/** Draws only the rows in view, so the number of files makes no difference to scrolling. */
export function AssetGrid({
  source,
  assets,
  search,
  selected,
  mark,
  onSelect,
}: AssetGridProps): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const { ref: sized, width } = useElementSize();
  const matches = useMemo(() => {
    const wanted = search.normalize().toLowerCase();
    return assets.filter(({ path }) => path.toLowerCase().includes(wanted));
  }, [assets, search]);
  const columns = Math.max(Math.floor(width / MIN_TILE_WIDTH), 1);
  // eslint-disable-next-line react-hooks/incompatible-library -- nothing here is memoised on it
  const rows = useVirtualizer({
    count: Math.ceil(matches.length / columns),
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 2,
  });

  useEffect(() => void scroller.current?.scrollTo({ top: 0 }), [search]);

  const tile = (asset: Asset): ReactNode => (
    <UnstyledButton
      key={asset.path}
      className={classes.tile}
      title={asset.path}
      aria-current={asset.path === selected}
      onClick={() => onSelect(asset)}
    >
      <div className={`checkered ${classes.picture}`}>
        <AssetMedia
          still
          source={source}
          path={asset.path}
          listed={asset}
          paused={rows.isScrolling}
        />
      </div>
      <Caption asset={asset} mark={mark?.(asset)} />
    </UnstyledButton>
  );

  return (
    <div ref={scroller} className={classes.scroller} role="group" aria-label={common.files}>
      {matches.length === 0 && <Empty icon={IconSearchOff} title={common.noMatchingFiles} />}
      <div ref={sized} style={{ height: rows.getTotalSize(), position: 'relative' }}>
        {rows.getVirtualItems().map(({ index, start, size }) => (
          <div
            key={index}
            className={classes.row}
            style={{ top: start, height: size, gridTemplateColumns: `repeat(${columns}, 1fr)` }}
          >
            {matches.slice(index * columns, (index + 1) * columns).map(tile)}
          </div>
        ))}
      </div>
    </div>
  );
}
