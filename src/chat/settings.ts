// Which model answers, and its caps. They come from the environment alone: a repository's files must never choose
// where code and keys are sent.
import { UserError } from '../platform/errors.ts';

export type Provider = 'compatible' | 'azure' | 'openai' | 'anthropic';

export interface Model {
  provider: Provider;
  name: string;
  key?: string;
  url?: string;
}

export interface Settings {
  model?: Model;
  /** The most calls of the model for one answer. */
  steps: number;
  dailyTokens: number;
}

interface Variables {
  key: string;
  url: string;
  /** What must be set. The first of them picks this provider when none is named. */
  needs: string[];
  defaultModel?: string;
}

const PROVIDERS: Record<Provider, Variables> = {
  compatible: { key: 'CODELORE_MODEL_KEY', url: 'CODELORE_MODEL_URL', needs: ['CODELORE_MODEL_URL', 'CODELORE_MODEL'] },
  azure: {
    key: 'AZURE_OPENAI_API_KEY',
    url: 'AZURE_OPENAI_ENDPOINT',
    needs: ['AZURE_OPENAI_API_KEY', 'AZURE_OPENAI_ENDPOINT', 'CODELORE_MODEL'],
  },
  openai: { key: 'OPENAI_API_KEY', url: 'OPENAI_BASE_URL', needs: ['OPENAI_API_KEY'], defaultModel: 'gpt-5.4-mini' },
  anthropic: {
    key: 'ANTHROPIC_API_KEY',
    url: 'ANTHROPIC_BASE_URL',
    needs: ['ANTHROPIC_API_KEY'],
    defaultModel: 'claude-haiku-4-5',
  },
};

const variable = (name = ''): string | undefined => process.env[name]?.trim() || undefined;

export function readSettings(): Settings {
  return {
    model: readModel(),
    steps: wholeNumber('CODELORE_CHAT_STEPS', 8, 2),
    dailyTokens: wholeNumber('CODELORE_DAILY_TOKENS', 1_000_000, 0),
  };
}

export const keyVariable = (provider: Provider): string => PROVIDERS[provider].key;

function readModel(): Model | undefined {
  const names = Object.keys(PROVIDERS) as Provider[];
  const named = variable('CODELORE_PROVIDER')?.toLowerCase();
  const provider = names.find((each) => (named ? each === named : variable(PROVIDERS[each].needs[0])));
  if (!provider) {
    if (named && named !== 'none') throw new UserError(`CODELORE_PROVIDER takes ${names.join(', ')} or none.`);
    return undefined;
  }
  const { key, url, needs, defaultModel = '' } = PROVIDERS[provider];
  const missing = needs.filter((name) => !variable(name));
  if (missing.length > 0)
    throw new UserError(
      `The ${provider} provider needs ${missing.join(' and ')}. CODELORE_PROVIDER=none chats without a model.`,
    );
  return { provider, name: variable('CODELORE_MODEL') ?? defaultModel, key: variable(key), url: address(url) };
}

function address(name: string): string | undefined {
  const url = variable(name);
  if (url === undefined || (/^https?:\/\/[^@]+$/.test(url) && URL.canParse(url))) return url?.replace(/\/+$/, '');
  throw new UserError(`${name} takes an address that starts with http:// or https://, and holds no password.`);
}

function wholeNumber(name: string, byDefault: number, least: number): number {
  const value = Number(variable(name) ?? byDefault);
  if (Number.isInteger(value) && value >= least) return value;
  throw new UserError(`${name} takes a whole number from ${least}.`);
}
