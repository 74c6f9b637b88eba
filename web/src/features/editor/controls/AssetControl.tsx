import { Button, InputBase, Stack, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconPhoto, IconPhotoPlus } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { useMedia } from '@/api/media';
import { useAssets } from '@/api/templates';
import { ASSET_PREFIX, assetPathOf } from '@/lib/values';
import { AssetGrid } from '@/ui/AssetGrid';
import { AssetThumb } from '@/ui/AssetMedia';
import { Dialog } from '@/ui/Dialog';
import { SearchInput } from '@/ui/SearchInput';
import { Empty, Loaded } from '@/ui/states';
import { common } from '@/ui/text';
import { useWorkspace } from '@/ui/workspace';
import { t } from '../text';
import { inputProps, type ControlProps } from './control';

function AssetChooser({
  current,
  onChoose,
}: {
  current?: string;
  onChoose: (path: string) => void;
}): ReactNode {
  const { template } = useWorkspace();
  const [search, setSearch] = useState('');
  const noFiles = (
    <Empty icon={IconPhoto} title={t.noFiles}>
      <Button component={Link} to={`/templates/${template.id}/files`}>
        {t.goToFiles}
      </Button>
    </Empty>
  );
  return (
    <Stack h="min(460px, 65vh)" gap="sm">
      <SearchInput data-autofocus label={common.searchFiles} onSearch={setSearch} />
      <Loaded query={useAssets(template)}>
        {(assets) =>
          assets.length === 0 ? (
            noFiles
          ) : (
            <AssetGrid
              source={template}
              assets={assets}
              search={search}
              selected={current}
              onSelect={({ path }) => onChoose(path)}
            />
          )
        }
      </Loaded>
    </Stack>
  );
}

export function AssetControl(props: ControlProps): ReactNode {
  const { template } = useWorkspace();
  const [choosing, { open, close }] = useDisclosure();
  if (choosing && props.disabled) close();
  const own = assetPathOf(props.value);
  const path = own ?? assetPathOf(props.inherited);
  const isTakenDown = useMedia(template, path, { width: 256 })?.state === 'taken down';
  const choose = (chosen: string): void => {
    props.onChange(ASSET_PREFIX + chosen);
    close();
  };
  return (
    <>
      <InputBase
        {...inputProps(props)}
        component="button"
        type="button"
        pointer
        title={path}
        description={isTakenDown && t.takenDown}
        inputWrapperOrder={['input', 'description']}
        leftSection={
          path ? (
            <AssetThumb source={template} path={path} size={24} />
          ) : (
            <IconPhotoPlus size={17} />
          )
        }
        leftSectionPointerEvents="none"
        onClick={open}
      >
        <Text span display="block" size="sm" truncate c={own ? undefined : 'dimmed'}>
          {path ?? t.chooseFile}
        </Text>
      </InputBase>
      {choosing && (
        <Dialog size={820} title={t.chooseFile} onClose={close}>
          <AssetChooser current={own} onChoose={choose} />
        </Dialog>
      )}
    </>
  );
}
