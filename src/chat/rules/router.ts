// Decides which questions a text asks of the graph, and what "it" or "this file" stands for.
import type { Step } from '../../graph/chats.ts';
import type { Meaning } from '../../questions/chat/meaning.ts';
import type { Ask } from '../reply.ts';
import { type Reading, readingsOf } from './readings.ts';
import { GREETING, RULES, type Rule, SHOWING } from './rules.ts';
import { type Clause, clausesOf, without } from './wording.ts';

/** A question with its readings, likeliest first, or what to tell the asker in its place. */
export type Route = { question: string; readings: Reading[] } | { message: string };

const HELP =
  'Ask about the code, its tests, its history or its people, and name a symbol, a path or a topic. For example:';
const POINTS_BACK =
  /\b(?:its?|them|they|(?:this|that|these|those)(?! (?:repo|repository|project|codebase|change|pr)\b))\b/i;
const SAME_AGAIN = /^(?:and|what about|how about|same for|now for) /i;
/** A route, a pull request or a commit. */
const NOT_CODE = /^(?:[A-Z]+ )?\/|#\d+$|^[\da-f]{7,40}$/;

const isEmpty = ({ name, within, topic }: Meaning): boolean => (name ?? within ?? topic) === undefined;
const only = (question: string, input: Step['input']): Route => ({ question, readings: [{ input }] });

export class Router {
  private readonly ask: Ask;
  private readonly earlier: readonly Step[];
  /** What an earlier clause of this text was about. */
  private subject?: Meaning;

  constructor(ask: Ask, earlier: readonly Step[]) {
    this.ask = ask;
    this.earlier = earlier;
  }

  async routesFor(asked: string): Promise<Route[]> {
    const clauses = clausesOf(asked);
    if (clauses.every(({ text }) => GREETING.test(text)))
      return [{ message: `${HELP}\n${(await this.ask('suggestions')).text}` }];
    const rules = clauses.flatMap(({ rule }) => rule ?? []);
    if (rules.length === 0) return this.withoutCue(asked, clauses);
    // "I want to change X" asks for a briefing only when nothing else is asked.
    const isAsked = (rule: Rule): boolean => rule.questions.length === 1 || rules.every((other) => other === rule);
    const routes: Route[] = [];
    for (const clause of clauses) {
      if (clause.rule && isAsked(clause.rule)) routes.push(...(await this.byRule(clause.rule, clause)));
      else this.subject ??= await this.meaningOf(clause.about[0]).then((found) => (isEmpty(found) ? undefined : found));
    }
    return routes;
  }

  /** Such a text asks the last question of something else, names one thing, or is a topic to explore. */
  private async withoutCue(asked: string, clauses: readonly Clause[]): Promise<Route[]> {
    const phrase = clauses.length === 1 ? clauses[0]?.about[0] : undefined;
    if (phrase === undefined) return [only('explore', { query: asked })];
    const last = this.earlier.at(-1)?.question;
    const again = RULES.find(
      ({ questions, takes }) => questions.join() === last && !/^(text|ends|nothing)$/.test(takes),
    );
    if (again && SAME_AGAIN.test(asked))
      return this.byRule({ ...again, input: undefined }, { text: phrase, about: [phrase.replace(SAME_AGAIN, '')] });
    const own = await this.meaningOf(without(phrase, SHOWING));
    const pointsBack = isEmpty(own) && POINTS_BACK.test(phrase);
    const { name, topic = '', within } = pointsBack ? await this.lastSubject() : own;
    if (name === undefined) return [only('explore', { query: (pointsBack && topic) || asked })];
    const namesAll = topic.split(' ').every((word) => name.toLowerCase().includes(word.toLowerCase()));
    const toShow = { input: { symbol: name, file: within } };
    if (NOT_CODE.test(name) || (namesAll && !/^how\b/i.test(phrase))) return [{ question: 'node', readings: [toShow] }];
    return [only('explore', { query: pointsBack ? name : asked })];
  }

  private async byRule(rule: Rule, clause: Clause): Promise<Route[]> {
    const found = await this.readings(rule, clause);
    if (typeof found === 'string') return [{ message: found }];
    const readings = found.map((each) => ({ ...each, input: { ...each.input, ...rule.input, days: clause.days } }));
    return rule.questions.map((question) => ({ question, readings }));
  }

  /** Or what to tell the asker, when there are none. */
  private async readings(rule: Rule, { about: [phrase = '', other = ''] }: Clause): Promise<Reading[] | string> {
    const [question] = rule.questions;
    switch (rule.takes) {
      case 'nothing':
        return [{ input: {} }];
      case 'text':
        return [{ input: { text: phrase } }];
      case 'person':
        return [{ input: { [question === 'recent' ? 'by' : 'person']: phrase.replace(/^["`]|["`]$/g, '') } }];
      case 'ends':
        return [{ input: { from: await this.end(phrase), to: await this.end(other) } }];
    }
    const meaning = await this.subjectOf(phrase, rule);
    if (!isEmpty(meaning)) {
      this.subject = meaning;
      const readings = await readingsOf(this.ask, rule, meaning);
      return readings.length > 0 ? readings : `No code is clearly about "${meaning.topic}". Name a symbol or a file.`;
    }
    if (rule.needsSubject) return 'Which symbol, file or topic do you mean? Ask again with its name.';
    // With nothing uncommitted, "which tests should I run" goes on from the chat.
    const next = question === 'tests' ? await readingsOf(this.ask, rule, await this.lastSubject()) : [];
    return [{ input: question === 'who_knows' ? { symbol: '.' } : {} }, ...next];
  }

  private async subjectOf(phrase: string, { needsSubject }: Rule): Promise<Meaning> {
    const own = await this.meaningOf(phrase);
    // In "I am changing X. Which API routes may break?", the second clause's own words name nothing.
    if (this.subject && (isEmpty(own) || (this.subject.name && !own.name))) return this.subject;
    return isEmpty(own) && (needsSubject || POINTS_BACK.test(phrase)) ? this.lastSubject() : own;
  }

  private async end(phrase: string): Promise<string> {
    const own = await this.meaningOf(phrase);
    const { name, within, alike, topic } = isEmpty(own) ? await this.lastSubject() : own;
    return name ?? within ?? alike?.[0] ?? topic ?? phrase;
  }

  private async meaningOf(query = ''): Promise<Meaning> {
    return (await this.ask('meaning', { query })).data;
  }

  /** What the chat was last about. */
  private lastSubject(): Promise<Meaning> {
    const { input = {} } = this.earlier.findLast(({ input }) => input.symbol ?? input.query ?? input.in) ?? {};
    if (input.query) return this.meaningOf(String(input.query));
    const subject = String(input.symbol ?? input.in ?? '');
    const quoted = /^\S+$|^[A-Z]+ \//.test(subject) ? `\`${subject}\`` : subject;
    return this.meaningOf(input.file ? `${quoted} in \`${input.file}\`` : quoted);
  }
}
