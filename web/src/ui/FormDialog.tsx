import { Alert, Button, Stack } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useOnce, type KeyHeader } from '@/api/useOnce';
import { Dialog, DialogButtons } from './Dialog';
import { ErrorAlert } from './states';
import { common } from './text';
import { ChangedMeanwhile } from './useShownFacts';

interface FormDialogProps {
  title: string;
  submitLabel: string;
  danger?: boolean;
  disabled?: boolean;
  size?: number;
  /** Its owner has more to show once the server has agreed. */
  staysOpen?: boolean;
  /** Words for a refusal that this dialog understands better than its code says. */
  describe?: (error: unknown) => string | false | undefined;
  /** More to say about a refusal than its message. */
  explain?: (error: unknown) => ReactNode;
  /** `field` reads an input by its name. With `headers`, sending the same form again is harmless. */
  action: (field: (name: string) => string, headers: KeyHeader) => Promise<unknown>;
  /** A second way to answer the question. */
  alternative?: { label: string; action: () => Promise<unknown> };
  onClose: () => void;
  children: ReactNode;
}

/** Thrown by an action whose form says for itself what is wrong, such as at a field. */
export class ShownInForm extends Error {}

export function fieldReader(form: HTMLFormElement): (name: string) => string {
  const data = new FormData(form);
  return (name) => {
    const value = data.get(name);
    return typeof value === 'string' ? value : '';
  };
}

/** A refusal may come far below the part of a long dialog that is in view. */
export function scrollIntoView(element: HTMLElement | null): void {
  element?.firstElementChild?.scrollIntoView({ block: 'center' });
}

/** A form or a question. It closes when the server has agreed, and shows why if it has not. */
export function FormDialog(props: FormDialogProps): ReactNode {
  const { title, submitLabel, danger, disabled, size, action, alternative, onClose, children } =
    props;
  const { error, isPending, mutate } = useMutation({
    mutationFn: (act: () => Promise<unknown>) => act(),
    onSuccess: props.staysOpen ? undefined : onClose,
  });
  const once = useOnce();
  const described =
    error instanceof ChangedMeanwhile ? common.changedMeanwhile : error && props.describe?.(error);
  return (
    <Dialog title={title} size={size} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          const field = fieldReader(event.currentTarget);
          const entries = [...new FormData(event.currentTarget)];
          if (!isPending) mutate(() => once(entries, (headers) => action(field, headers)));
        }}
      >
        <Stack fz="sm">
          {children}
          {error && !(error instanceof ShownInForm) && (
            <Stack ref={scrollIntoView}>
              {described ? (
                <Alert color="orange" p="sm">
                  {described}
                </Alert>
              ) : (
                <ErrorAlert error={error} />
              )}
              {props.explain?.(error)}
            </Stack>
          )}
          <DialogButtons>
            {/* It could not call back what is being sent. */}
            <Button variant="default" disabled={danger && isPending} onClick={onClose}>
              {common.cancel}
            </Button>
            {alternative && (
              <Button
                variant="default"
                disabled={isPending}
                onClick={() => mutate(alternative.action)}
              >
                {alternative.label}
              </Button>
            )}
            <Button
              type="submit"
              color={danger ? 'red' : undefined}
              disabled={disabled}
              loading={isPending}
            >
              {submitLabel}
            </Button>
          </DialogButtons>
        </Stack>
      </form>
    </Dialog>
  );
}
