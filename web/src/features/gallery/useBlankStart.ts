import { useState } from 'react';
import { useSchema } from '@/api/templates';
import { asObject } from '@/lib/json';
import { stringifyJson } from '@/lib/jsonText';
import type { Schema } from '@/lib/schema';

export interface BlankStart {
  name: string;
  setName: (name: string) => void;
  /** Absent while it loads. */
  schema: Schema | undefined;
  /** The first config: what the schema requires, until the operator types over it. */
  text: string;
  setText: (text: string) => void;
}

/** The schema of a template that has no starter, and the config that it begins with. */
export function useBlankStart(): BlankStart {
  const [name, setName] = useState('chat-room');
  const [typed, setTyped] = useState<{ name: string; text: string }>();
  const schema = useSchema(name).data;
  const text =
    typed?.name === name ? typed.text : stringifyJson(asObject(schema?.startingValue()), '');
  return { name, setName, schema, text, setText: (text) => setTyped({ name, text }) };
}
