import { useState } from 'react';
import { useNavigate } from 'react-router';
import { api, body } from '@/api/client';
import { problemOf } from '@/api/problem';
import { refreshGallery } from '@/api/templates';
import { sendBatch } from '@/api/transfers';
import type { NewTemplate } from '@/api/types';
import { randomKey } from '@/lib/browser';

/** Creates a template and opens it. Trying again after a lost answer makes no second one. */
export function useCreateTemplate(): (request: NewTemplate, zip?: File) => Promise<void> {
  const navigate = useNavigate();
  const [key, setKey] = useState(randomKey);
  return async (request, zip) => {
    const headers = { 'Idempotency-Key': key };
    const created = body(api.POST('/templates', { headers, body: request }));
    const { id, revision } = await created.catch(async (error: unknown) => {
      // An earlier try did make one. The operator is told, so a further try means a second.
      if (problemOf(error)?.code === 'idempotency_mismatch') {
        setKey(randomKey());
        await refreshGallery();
      }
      throw error;
    });
    if (zip) sendBatch({ templateId: id, base: revision, content: zip });
    await navigate(zip ? `/templates/${id}/files` : `/templates/${id}`);
  };
}
