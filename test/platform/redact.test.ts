import { expect, test } from 'vitest';
import { redact } from '../../src/platform/redact.ts';

const fake = 'A1b2'.repeat(9);

test.each([
  [`use ghp_${fake} to push`, 'use [redacted] to push'],
  [`sk-ant-api03-${fake}`, '[redacted]'],
  [`AKIA${'X'.repeat(16)}`, '[redacted]'],
  [`eyJ${fake}.${fake}.${fake}`, '[redacted]'],
  ['a\n-----BEGIN RSA PRIVATE KEY-----\nMIIE\n-----END RSA PRIVATE KEY-----\nb', 'a\n[redacted]\nb'],
  ['redis://falkor:p@ss@db.example:6379', 'redis://falkor:[redacted]@db.example:6379'],
  [`Authorization: Bearer ${fake}`, 'Authorization: Bearer [redacted]'],
  ['DB_PASSWORD=swordfish npm start', 'DB_PASSWORD=[redacted] npm start'],
  ['spring.datasource.password: swordfish', 'spring.datasource.password: [redacted]'],
  ['{"apiKey": "two words"}', '{"apiKey": "[redacted]"}'],
  ['the password is hunter2', 'the password is [redacted]'],
  ['login --token abc123', 'login --token [redacted]'],
])('%s', (text, expected) => {
  expect(redact(text)).toBe(expected);
  expect(redact(expected)).toBe(expected);
});

test.each([
  'token = self.next_token()',
  'def login(password: str, secret=None)',
  'the token is expired.',
  'if token == other',
  'PASSWORD=${DB_PASSWORD}',
  'Basic authentication fails in sk-learn-compatible-estimators',
  'https://example.com:8080/a@b',
  'commit 3f786850e387550fdab836ed7e6dc881de23001b',
])('%s stays', (text) => expect(redact(text)).toBe(text));

test.each(['-----BEGIN PRIVATE KEY-----', 'eyJ', 'sk-', 'token=', '://a:', 'Bearer '])(
  'a megabyte of %j is no trap',
  (part) => {
    expect(redact(`${part.repeat(2 ** 20 / part.length)}`)).not.toBe('');
  },
);
