import type { ReactNode } from 'react';
import { token, tokenIn } from './token.ts';

function signIn(form: FormData): void {
  const given = String(form.get('token')).trim();
  token.set(tokenIn(given) ?? given);
}

export function SignIn(): ReactNode {
  return (
    <main className="centred">
      <img src="/icon.svg" alt="" width={48} height={48} />
      <h1>This page needs its token</h1>
      <p className="muted">
        Open the address that <code>codelore serve</code> printed, or paste it here. Each start makes a new one.
      </p>
      <form className="inline-form" action={signIn}>
        <input
          className="field"
          name="token"
          aria-label="Address or token"
          placeholder="Address or token"
          autoComplete="off"
          pattern="[ -~]+"
          required
        />
        <button className="button primary" type="submit">
          Open
        </button>
      </form>
    </main>
  );
}
