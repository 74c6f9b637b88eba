import { Anchor, Box, Button, Group, Stack, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { useBlob } from '@/api/blobs';
import { api } from '@/api/client';
import { useRights } from '@/api/rights';
import { assetUrl, refreshTemplate, useAssets } from '@/api/templates';
import { sendBatch } from '@/api/transfers';
import { formatBytes } from '@/lib/format';
import { leafChanges } from '@/lib/pointer';
import { assetPathOf } from '@/lib/values';
import { AssetMedia, AssetThumb } from '@/ui/AssetMedia';
import { Dialog, DialogButtons } from '@/ui/Dialog';
import { OriginMark } from '@/ui/inheritance';
import { ErrorAlert } from '@/ui/states';
import { TakedownDialog } from '@/ui/takedown/TakedownDialog';
import { TakedownRecord } from '@/ui/takedown/TakedownRecord';
import { Uses } from '@/ui/takedown/Uses';
import { common } from '@/ui/text';
import { fieldLink, fieldName, useWorkspace } from '@/ui/workspace';
import { ChooseButton } from './ChooseButton';
import { FileResetDialog } from './FileResetDialog';
import { replacement } from './replacement';
import { t } from './text';

/** It shows the file as it was when it opened, and that is what it replaces or deletes. */
export function AssetDialog({ path, onClose }: { path: string; onClose: () => void }): ReactNode {
  const { template, schema, canEdit } = useWorkspace();
  const [shown] = useState(template);
  const { id, revision: base, parent } = shown;
  const assets = useAssets(shown).data ?? [];
  const asset = assets.find((each) => each.path === path);
  const fields = leafChanges({ path: '', after: template.config }).filter(({ after }) =>
    [after].flat().some((value) => assetPathOf(value) === path),
  );
  const animations = assets.filter(({ needs }) => needs?.includes(path));
  const isUsed = fields.length + animations.length > 0;
  const { hasEverywhere } = useRights();
  // The report names other templates, so no grant gives it.
  const blob = useBlob(hasEverywhere('viewer') ? asset?.sha256 : undefined);
  const takedown = blob.data?.takedown;
  const isAdmin = hasEverywhere('admin');
  const [isTakingDown, setTakingDown] = useState(false);
  const isOwn = parent?.own.includes(path);
  const [isResetting, setResetting] = useState(false);

  const remove = useMutation({
    mutationFn: () =>
      api.DELETE('/templates/{id}/assets/{path}', {
        params: { path: { id, path }, query: { base } },
      }),
    onSuccess: () => refreshTemplate(id, 'head').then(onClose),
  });
  const replace = ([file]: File[]): void => {
    if (!file) return;
    sendBatch(replacement(shown, path, file));
    onClose();
  };
  const facts = asset
    ? [
        asset.content_type,
        asset.width && `${asset.width} × ${asset.height}`,
        formatBytes(asset.size),
      ]
    : [];

  if (asset && isTakingDown) {
    const picture = <AssetThumb size={96} source={shown} path={path} listed={asset} />;
    return <TakedownDialog sha256={asset.sha256} picture={picture} onClose={onClose} />;
  }
  if (parent && isResetting)
    return <FileResetDialog shown={shown} parent={parent} path={path} onClose={onClose} />;
  return (
    <Dialog size={560} title={path} onClose={onClose}>
      <Stack gap="sm" fz="sm">
        {takedown ? (
          <>
            <TakedownRecord takedown={takedown} />
            {t.replaceTakenDown}
          </>
        ) : (
          <Box className="checkered" h={280} p="sm" bdrs="md">
            <AssetMedia source={shown} path={path} width={1280} listed={asset} />
          </Box>
        )}
        <Group gap="xs">
          <Text inherit c="dimmed" flex={1}>
            {facts.filter(Boolean).join(' · ')}
          </Text>
          {parent && <OriginMark origin={isOwn ? 'own' : 'inherited'} />}
          {isOwn && canEdit && (
            <Button size="compact-sm" variant="default" onClick={() => setResetting(true)}>
              {t.reset}
            </Button>
          )}
        </Group>
        <Group gap="xs">
          {isUsed ? t.usedBy : t.unused}
          {fields.map((field) => (
            <Anchor key={field.path} inherit component={Link} to={fieldLink(id, field.path)}>
              {fieldName(schema, field.path)}
            </Anchor>
          ))}
          {animations.map((animation) => (
            <b key={animation.path}>{animation.path}</b>
          ))}
        </Group>
        {blob.data && <Uses report={blob.data} />}
        <ErrorAlert error={remove.error ?? blob.error} />
        <DialogButtons>
          {isAdmin && (
            <Button color="red" variant="subtle" mr="auto" onClick={() => setTakingDown(true)}>
              {takedown ? common.urlsToPurge : common.takeDown}
            </Button>
          )}
          <Button
            color="red"
            variant="light"
            disabled={!canEdit || isUsed}
            loading={remove.isPending}
            onClick={() => remove.mutate()}
          >
            {t.remove}
          </Button>
          <ChooseButton what="file" disabled={!canEdit} onChoose={replace}>
            {t.replace}
          </ChooseButton>
          {!takedown && (
            <Button component="a" variant="default" download href={assetUrl(shown, path)}>
              {t.download}
            </Button>
          )}
        </DialogButtons>
      </Stack>
    </Dialog>
  );
}
