import { Anchor, Box, Button, Group, Modal, Stack, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { api } from '@/api/client';
import { assetUrl, refreshTemplate } from '@/api/templates';
import type { Asset } from '@/api/types';
import { formatBytes } from '@/lib/format';
import { leafChanges } from '@/lib/pointer';
import { assetPathOf } from '@/lib/values';
import { AssetMedia } from '@/ui/AssetMedia';
import { ErrorAlert } from '@/ui/states';
import { common } from '@/ui/text';
import { fieldLink, fieldName, useWorkspace } from '@/ui/workspace';
import { t } from './text';

interface AssetDialogProps {
  asset: Asset;
  /** The one at which the operator is looking at the file. */
  revision: number;
  onClose: () => void;
}

export function AssetDialog({ asset, revision, onClose }: AssetDialogProps): ReactNode {
  const { template, schema, canEdit } = useWorkspace();
  const { id } = template;
  const { path, width, height, size, content_type } = asset;
  const source = { id, assets_revision: revision };
  const uses = leafChanges({ path: '', after: template.config }).filter(({ after }) =>
    [after].flat().some((value) => assetPathOf(value) === path),
  );
  const remove = useMutation({
    mutationFn: () =>
      api.DELETE('/templates/{id}/assets/{path}', {
        params: { path: { id, path }, query: { base: revision } },
      }),
    onSuccess: () => refreshTemplate(id, 'head').then(onClose),
  });
  const facts = [content_type, width && `${width} × ${height}`, formatBytes(size)];

  return (
    <Modal
      opened
      size={560}
      title={path}
      onClose={onClose}
      closeButtonProps={{ 'aria-label': common.close }}
    >
      <Stack gap="sm" fz="sm">
        <Box className="checkered" h={280} p="sm" bdrs="md">
          <AssetMedia source={source} path={path} contentType={content_type} />
        </Box>
        <Text inherit c="dimmed">
          {facts.filter(Boolean).join(' · ')}
        </Text>
        <Group gap="xs">
          {uses.length > 0 ? t.usedBy : t.unused}
          {uses.map((use) => (
            <Anchor key={use.path} inherit component={Link} to={fieldLink(id, use.path)}>
              {fieldName(schema, use.path)}
            </Anchor>
          ))}
        </Group>
        <ErrorAlert error={remove.error} />
        <Group justify="end" gap="xs">
          <Button
            color="red"
            variant="light"
            disabled={!canEdit || uses.length > 0}
            loading={remove.isPending}
            onClick={() => remove.mutate()}
          >
            {t.remove}
          </Button>
          <Button component="a" variant="default" download href={assetUrl(source, path)}>
            {t.download}
          </Button>
        </Group>
      </Stack>
    </Modal>
  );
}
