// Where a declared name becomes visible: in a class, in its file alone, or to all files.
import type { FactsBuilder } from '../builder.ts';
import type { DeclarationIndex, Expr } from '../facts.ts';
import { MEMBERS_NAMESPACE, namespaceOf } from './names.ts';
import type { Types } from './types.ts';

/** What an unnamed namespace declares stays in its file, and what a function declares in its block. */
type Place = 'open' | 'unnamed' | 'function';

export class Visibility {
  /** The class whose body is being lowered. */
  holder: DeclarationIndex | undefined;
  private place: Place = 'open';
  private readonly blocks = new Map<string, DeclarationIndex>();

  constructor(
    private readonly b: FactsBuilder,
    private readonly types: Types,
    private readonly isHeader: boolean,
  ) {}

  within<Result>(holder: DeclarationIndex | undefined, place: Place | undefined, body: () => Result): Result {
    const outer = { holder: this.holder, place: this.place };
    Object.assign(this, { holder, place: place ?? this.place });
    const result = body();
    Object.assign(this, outer);
    return result;
  }

  /** `isLinked` is for what other files can reach though it is not in a header. */
  add(segments: readonly string[], value: Expr, isLinked: boolean): void {
    const { b } = this;
    const name = segments.at(-1) ?? '';
    const qualifier = segments.slice(0, -1);
    if (this.holder !== undefined) {
      b.addMember(this.holder, name, value);
      return;
    }
    if (qualifier.length > 0) b.addMember(this.blockFor(qualifier), name, value);
    else b.bind(name, value, { adds: true, scope: this.place === 'function' ? undefined : 'file' });
    const isShared = this.isHeader ? this.place !== 'function' : isLinked && this.place === 'open';
    if (isShared && !this.isClass(qualifier)) b.publish(namespaceOf([...this.types.around, ...qualifier]), name, value);
  }

  /** A macro knows no scope. */
  addMacro(name: string, value: Expr): void {
    this.b.bind(name, value, { adds: true, scope: 'file' });
    if (this.isHeader) this.b.publish(namespaceOf([]), name, value);
  }

  /** Only the spelling can tell, since the class or namespace is declared in another file. */
  isClass(qualifier: readonly string[]): boolean {
    const last = qualifier.at(-1);
    return last !== undefined && (/^[A-Z]/.test(last) || this.b.isBound(last));
  }

  /** The block that holds what this file defines of a class outside the class's body. */
  blockFor(qualifier: readonly string[]): DeclarationIndex {
    const { b } = this;
    const key = [...this.types.around, ...qualifier].join('::');
    let block = this.blocks.get(key);
    if (block === undefined) {
      block = b.declare({ kind: 'class', name: '', extends: this.types.path(qualifier) });
      b.publish(MEMBERS_NAMESPACE, qualifier.at(-1) ?? '', b.ref(block));
      this.blocks.set(key, block);
    }
    return block;
  }
}
