import * as z from 'zod/mini';
import { file, text, within } from '../fields.ts';

const symbol = text('Path, symbol or topic');

/** The fields that `topicOf` reads. */
export const topic = { symbol, file, in: within };
/** Without a subject, the topic is the whole repository. */
export const anyTopic = { ...topic, symbol: z.optional(symbol) };
