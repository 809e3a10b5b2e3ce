import { createAnthropic } from '@ai-sdk/anthropic';
import { createAzure } from '@ai-sdk/azure';
import { createOpenAI } from '@ai-sdk/openai';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import type { LanguageModel } from 'ai';
import type { Model } from '../settings.ts';

export function languageModel({ provider, name, key: apiKey, url }: Model): LanguageModel {
  switch (provider) {
    case 'openai':
      return createOpenAI({ apiKey, baseURL: url ?? 'https://api.openai.com/v1' })(name);
    case 'azure':
      // Every deployment takes chat completions, while only some take the Responses API.
      return createAzure({ apiKey, baseURL: `${url?.replace(/\/openai(\/v1)?$/, '')}/openai/v1` }).chat(name);
    case 'anthropic': {
      // Anthropic's own clients read this variable without the version, and the AI SDK with it.
      const site = url?.replace(/\/v1$/, '') ?? 'https://api.anthropic.com';
      return createAnthropic({ apiKey, baseURL: `${site}/v1` })(name);
    }
    case 'compatible':
      return createOpenAICompatible({ name: 'compatible', apiKey, baseURL: url ?? '', includeUsage: true })(name);
  }
}
