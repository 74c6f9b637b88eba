import type { ComponentType, ReactNode } from 'react';
import type { FieldKind } from '@/lib/schema';
import { AssetControl } from './AssetControl';
import { ColorControl } from './ColorControl';
import { ColorsControl } from './ColorsControl';
import type { ControlProps } from './control';
import { ChoiceControl, NumberControl, SwitchControl, TextControl } from './plainControls';

const CONTROLS: Partial<Record<FieldKind, ComponentType<ControlProps>>> = {
  color: ColorControl,
  colors: ColorsControl,
  asset: AssetControl,
  number: NumberControl,
  choice: ChoiceControl,
  switch: SwitchControl,
};

/** The control that suits a field's schema. */
export function ControlFor(props: ControlProps): ReactNode {
  const Control = CONTROLS[props.schema.kind] ?? TextControl;
  return <Control {...props} />;
}
