import { APICallError, InvalidResponseDataError, RetryError, ToolChoiceViolationError } from 'ai';
import { messageOf } from '../../platform/errors.ts';
import { redact } from '../../platform/redact.ts';
import { oneLine } from '../../questions/format.ts';
import { keyVariable, type Model } from '../settings.ts';

export const CUT_OFF = 'The connection to the model broke before the answer was complete.';

/** A provider's failure as one sentence for the asker. Providers quote the key that they refuse, so that is taken out. */
export function explainFailure(failure: unknown, { provider, name, key }: Model): string {
  const error = RetryError.isInstance(failure) ? failure.lastError : failure;
  if (ToolChoiceViolationError.isInstance(error))
    return 'The model reached the cap on steps or on daily use before it had an answer.';
  // An error in the middle of a stream is the provider's own JSON.
  const inner = (error as { error?: unknown } | undefined)?.error ?? error;
  const message = String((inner as Error | undefined)?.message ?? messageOf(inner));
  const said = oneLine(redact(key ? message.replaceAll(key, '[redacted]') : message), 300);
  const status = APICallError.isInstance(error) ? error.statusCode : undefined;
  if (status === 200 || message === 'terminated' || (InvalidResponseDataError.isInstance(error) && !error.data))
    return CUT_OFF;
  if (!APICallError.isInstance(error)) return `The model failed: ${said}`;
  const { host } = new URL(error.url);
  if (status === undefined) return `The model at ${host} cannot be reached. ${said}`;
  if (status === 401) return `${host} refused the key. Check ${keyVariable(provider)}.`;
  if (status === 404) return `${host} has no model "${name}" at that address. Check CODELORE_MODEL. It said: ${said}`;
  if (status === 429) return `${host} is limiting requests, or the quota is used up. It said: ${said}`;
  return `${host} answered with error ${status}: ${said}`;
}
