import { ActionIcon, Box, ColorSwatch, Combobox, Group, Text, useCombobox } from '@mantine/core';
import { IconCheck, IconContrast, IconLink } from '@tabler/icons-react';
import { useEffect, useId, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import { AUTO, isLink } from '@/lib/links';
import { common } from '@/ui/text';
import type { ControlProps } from '../controls/control';
import { t } from '../text';
import type { LiveColors } from './colorsContext';
import { useLinkOptions, type LinkOption } from './useLinkOptions';

type LinkMenuProps = ControlProps & { colors: LiveColors };

function Option({ option, isCurrent }: { option: LinkOption; isCurrent: boolean }): ReactNode {
  return (
    <Combobox.Option value={option.value} active={isCurrent} aria-selected={isCurrent}>
      <Group gap="xs" wrap="nowrap">
        {option.value === AUTO ? (
          <IconContrast size={20} />
        ) : (
          <ColorSwatch size={20} radius={5} flex="none" color={option.color ?? 'transparent'} />
        )}
        <Text inherit flex={1} style={{ overflowWrap: 'anywhere' }}>
          {option.label}{' '}
          <Text span display="block" size="xs" opacity={0.8}>
            {option.hint}
          </Text>
        </Text>
        {isCurrent && <IconCheck size={16} />}
      </Group>
    </Combobox.Option>
  );
}

function Dropdown({ onClose, ...props }: LinkMenuProps & { onClose: () => void }): ReactNode {
  const { colors, path, title, value = props.inherited, onChange } = props;
  const listId = useId();
  const [search, setSearch] = useState('');
  const { options, omitted } = useLinkOptions(colors, path, value, search);
  const menu = useCombobox({ opened: true, onDropdownClose: onClose });
  const { focusSearchInput } = menu;
  useEffect(() => focusSearchInput(), [focusSearchInput]);

  const choose = (option: LinkOption | undefined): void => {
    if (!option) return;
    onChange(option.value, option.others);
    onClose();
  };
  const onKeyDown = ({ key, nativeEvent }: KeyboardEvent): void => {
    if (key === 'Tab') onClose();
    const wantsFirst = key === 'Enter' && search !== '' && menu.getSelectedOptionIndex() < 0;
    if (!wantsFirst || nativeEvent.isComposing) return;
    // It would go on to press the button that gets the focus back.
    nativeEvent.preventDefault();
    choose(options[0]);
  };
  return (
    <Combobox
      store={menu}
      width={300}
      shadow="md"
      position="bottom-end"
      // A phone's keyboard may push the field out of view.
      hideDetached={false}
      onOptionSubmit={(chosen) => choose(options.find((option) => option.value === chosen))}
    >
      <Combobox.DropdownTarget>
        <Box pos="absolute" inset={0} onClick={onClose} />
      </Combobox.DropdownTarget>
      <Combobox.Dropdown>
        <Combobox.Search
          role="combobox"
          aria-expanded
          aria-controls={listId}
          aria-label={t.searchColors}
          placeholder={t.searchColors}
          value={search}
          onKeyDown={onKeyDown}
          onChange={(event) => {
            setSearch(event.target.value);
            menu.resetSelectedOption();
          }}
        />
        <Combobox.Options
          id={listId}
          aria-label={t.link(title)}
          mah={260}
          style={{ overflowY: 'auto' }}
        >
          {options.map((option) => (
            <Option key={option.value} option={option} isCurrent={option.value === value} />
          ))}
        </Combobox.Options>
        <Text role="status" size="xs" c="dimmed" px="xs" py={omitted || !options.length ? 6 : 0}>
          {omitted > 0 ? common.andMore(omitted) : options.length === 0 && t.noMatches}
        </Text>
      </Combobox.Dropdown>
    </Combobox>
  );
}

/** Links a colour to another, to a token or to `auto`, and unlinks it. Closed, it is only a button. */
export function LinkMenu(props: LinkMenuProps): ReactNode {
  const { title, value, disabled } = props;
  const button = useRef<HTMLButtonElement>(null);
  const [isOpen, setIsOpen] = useState(false);
  if (isOpen && disabled) setIsOpen(false);
  const close = (): void => {
    button.current?.focus();
    setIsOpen(false);
  };
  return (
    <Box pos="relative" display="flex">
      <ActionIcon
        ref={button}
        size="sm"
        variant={isLink(value) ? 'light' : 'subtle'}
        color={isLink(value) ? undefined : 'gray'}
        disabled={disabled}
        title={t.link(title)}
        aria-label={t.link(title)}
        aria-haspopup="listbox"
        aria-expanded={isOpen}
        onClick={() => setIsOpen(true)}
      >
        <IconLink size={15} />
      </ActionIcon>
      {isOpen && <Dropdown {...props} onClose={close} />}
    </Box>
  );
}
