import { useState } from 'react';
import { useNavigate } from 'react-router';
import { api, body } from '@/api/client';
import { sendBatch } from '@/api/transfers';
import type { NewTemplate } from '@/api/types';
import { randomKey } from '@/lib/browser';

/** Creates a template and opens it. Trying again after a lost answer makes no second one. */
export function useCreateTemplate(): (request: NewTemplate, zip?: File) => Promise<void> {
  const navigate = useNavigate();
  const [key] = useState(randomKey);
  return async (request, zip) => {
    const headers = { 'Idempotency-Key': key };
    const { id, revision } = await body(api.POST('/templates', { headers, body: request }));
    if (zip) sendBatch({ templateId: id, base: revision, content: zip });
    await navigate(zip ? `/templates/${id}/files` : `/templates/${id}`);
  };
}
