import { Button, Group, Modal, Stack } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { ErrorAlert } from './states';
import { common } from './text';

interface FormDialogProps {
  title: string;
  submitLabel: string;
  danger?: boolean;
  disabled?: boolean;
  size?: number;
  /** More to say about a refusal than its message. */
  explain?: (error: unknown) => ReactNode;
  /** `field` reads an input by its name. */
  action: (field: (name: string) => string) => Promise<unknown>;
  onClose: () => void;
  children: ReactNode;
}

export function fieldReader(form: HTMLFormElement): (name: string) => string {
  const data = new FormData(form);
  return (name) => {
    const value = data.get(name);
    return typeof value === 'string' ? value : '';
  };
}

/** A form or a question. It closes when the server has agreed, and shows why if it has not. */
export function FormDialog(props: FormDialogProps): ReactNode {
  const { title, submitLabel, danger, disabled, size, explain, action, onClose, children } = props;
  const submit = useMutation({ mutationFn: action, onSuccess: onClose });
  return (
    <Modal
      opened
      title={title}
      size={size}
      onClose={onClose}
      closeButtonProps={{ 'aria-label': common.close }}
    >
      <form
        onSubmit={(event) => {
          event.preventDefault();
          submit.mutate(fieldReader(event.currentTarget));
        }}
      >
        <Stack fz="sm">
          {children}
          <ErrorAlert error={submit.error} />
          {submit.error && explain?.(submit.error)}
          <Group justify="end" gap="xs" mt="xs">
            <Button variant="default" onClick={onClose}>
              {common.cancel}
            </Button>
            <Button
              type="submit"
              color={danger ? 'red' : undefined}
              disabled={disabled}
              loading={submit.isPending}
            >
              {submitLabel}
            </Button>
          </Group>
        </Stack>
      </form>
    </Modal>
  );
}
