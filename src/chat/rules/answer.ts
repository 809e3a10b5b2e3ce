// Answers with no model: rules pick the questions, and the answer is their own text.
import type { Step, Turn } from '../../graph/chats.ts';
import { messageOf, UserError } from '../../platform/errors.ts';
import type { Answer } from '../../questions/answer.ts';
import { rememberedOf } from '../../questions/chat/episodes.ts';
import type { Meaning } from '../../questions/chat/meaning.ts';
import { REMEMBERED_HEADING, type Remembered } from '../../questions/memory/unasked.ts';
import type { Ask, Reply } from '../reply.ts';
import { type Reading, readingsOf } from './plan.ts';
import { GREETING, RULES, type Rule, SHOWING } from './rules.ts';
import { type Clause, clausesOf, without } from './wording.ts';

const HELP = `Ask about this repository's code, tests, history or people, and name a symbol, a path or a topic. For example:`;
const POINTS_BACK =
  /\b(?:it|its|them|they|there(?! (?:are|is|any))|(?:this|that|these|those)(?! (?:repo|repository|project|codebase|week|month|year|change|pr)\b))\b/i;
const SAME_AGAIN = /^(?:what|how) about |^(?:same for|now for|for) /i;

export async function answerByRules(ask: Ask, reply: Reply, earlier: readonly Turn[]): Promise<void> {
  const { asked } = reply.turn;
  const clauses = clausesOf(asked);
  const steps = earlier.flatMap((turn) => turn.steps);
  const routed = new Router(ask, reply, steps);
  if (clauses.every(({ text }) => GREETING.test(text) || text === ''))
    return reply.write(`${HELP}\n${(await ask('suggestions')).text}`);
  if (!clauses.some(({ rule }) => rule)) return routed.unruled(asked, clauses);
  // "I want to change X" asks for a briefing only when nothing else is asked.
  const asking = clauses.filter(
    ({ rule }) => rule && (rule.questions.length === 1 || clauses.every((c) => !c.rule || c.rule === rule)),
  );
  for (const clause of clauses) await routed.take(clause, asking.includes(clause));
}

const isEmpty = ({ name, within, topic }: Meaning): boolean => (name ?? within ?? topic) === undefined;

class Router {
  private readonly ask: Ask;
  private readonly reply: Reply;
  private readonly earlier: readonly Step[];
  /** What an earlier clause of this text was about. */
  private subject?: Meaning;

  constructor(ask: Ask, reply: Reply, earlier: readonly Step[]) {
    this.ask = ask;
    this.reply = reply;
    this.earlier = earlier;
  }

  private async meaningOf(query = ''): Promise<Meaning> {
    return (await this.ask('meaning', { query })).data;
  }

  /** What the chat was last about. */
  private lastSubject(): Promise<Meaning> {
    const subjects = this.earlier.map(({ input }) => input.symbol ?? input.query ?? input.in);
    const last = String(subjects.findLast((subject) => typeof subject === 'string') ?? '');
    const file = this.earlier.findLast(({ input }) => input.symbol === last)?.input.file;
    return this.meaningOf(last === '' || last.includes(' ') ? last : `\`${last}\`${file ? ` in ${file}` : ''}`);
  }

  /** With no cue, a text asks the last question of something else, names one thing, or is a topic to explore. */
  async unruled(asked: string, [first, ...others]: readonly Clause[]): Promise<void> {
    const phrase = others.length === 0 ? first?.about[0] : undefined;
    const again = RULES.findLast(
      ({ questions, takes }) => questions.join() === this.earlier.at(-1)?.question && takes !== 'text',
    );
    if (first && again && (SAME_AGAIN.test(first.text) || /^and /i.test(asked)))
      return this.take({ ...first, rule: again }, true);
    const rest = phrase === undefined ? undefined : without(phrase, SHOWING);
    let meaning = await this.meaningOf(rest);
    if (isEmpty(meaning) && POINTS_BACK.test(rest ?? '')) meaning = await this.lastSubject();
    const { name, path, topic = name, within } = meaning;
    const isOneThing = name !== undefined && path !== undefined && !/^how\b/i.test(phrase ?? '');
    if (name !== undefined && (/^(\S+ )?\/|#\d+$|^[\da-f]{7,40}$/.test(name) || (isOneThing && namesAll(name, topic))))
      return this.answer('node', [{ input: { symbol: name, file: within } }]);
    return this.answer('explore', [
      { input: { query: POINTS_BACK.test(rest ?? '') && name === topic ? (name ?? asked) : asked } },
    ]);
  }

  async take(clause: Clause, isAsked: boolean): Promise<void> {
    const { rule, about } = clause;
    if (rule && isAsked) {
      const readings = await this.readings(rule, clause);
      if (typeof readings === 'string') return this.say(readings);
      for (const question of rule.questions)
        await this.answer(
          question,
          readings.map((each) => ({ ...each, input: { ...each.input, ...rule.input, days: clause.days } })),
        );
      return;
    }
    const meaning = await this.meaningOf(about[0]);
    if (!isEmpty(meaning)) this.subject = meaning;
  }

  /** Or what to tell the asker, when there are none. */
  private async readings(rule: Rule, { about, text }: Clause): Promise<Reading[] | string> {
    const [phrase = ''] = about;
    if (rule.takes === 'nothing') return [{ input: {} }];
    if (rule.takes === 'text') return [{ input: { text: phrase } }];
    if (rule.takes === 'person')
      return [
        { input: { [rule.questions[0] === 'recent' ? 'by' : 'person']: phrase.replace(/^["`]|["`]$|'s$/g, '') } },
      ];
    if (rule.takes === 'ends') return [{ input: { from: await this.end(phrase), to: await this.end(about[1] ?? '') } }];
    let meaning = await this.meaningOf(phrase);
    // In "I am changing X. Which API routes may break?", the second clause's own words name nothing.
    if (this.subject && (isEmpty(meaning) || (this.subject.name && !meaning.name))) meaning = this.subject;
    else if (isEmpty(meaning) && (POINTS_BACK.test(phrase) || rule.needsSubject)) meaning = await this.lastSubject();
    if (isEmpty(meaning)) {
      if (rule.needsSubject)
        return `Name the symbol, file or topic that you mean, and ask again: "${text}" does not say.`;
      return [{ input: rule.questions[0] === 'who_knows' ? { symbol: '.' } : {} }];
    }
    this.subject = meaning;
    const readings = await readingsOf(this.ask, rule, meaning);
    return readings.length > 0
      ? readings
      : `No code is named "${meaning.topic}", or is clearly about it. Name a symbol or a file.`;
  }

  private async end(phrase: string): Promise<string> {
    const found = await this.meaningOf(phrase);
    const { name, within, alike, topic } = isEmpty(found) ? await this.lastSubject() : found;
    return name ?? within ?? alike?.[0] ?? topic ?? phrase;
  }

  /** Shows the first reading that finds something, or else the likeliest. */
  private async answer(question: string, readings: readonly Reading[]): Promise<void> {
    const tried: (Reading & { answer: Answer })[] = [];
    for (const reading of readings) {
      const input = JSON.parse(JSON.stringify(reading.input));
      const isRepeat = this.reply.turn.steps.some(
        (step) => JSON.stringify(step) === JSON.stringify({ question, input }),
      );
      if (isRepeat) return;
      tried.push({ ...reading, input, answer: await this.ask(question, input).catch(asAnswer) });
      if (tried.at(-1)?.answer.evidence.nodes.length) break;
    }
    const shown = tried.find(({ answer }) => answer.evidence.nodes.length > 0) ?? tried[0];
    if (!shown) return;
    const { input, answer, caveat } = shown;
    this.reply.addStep({ question, input });
    this.reply.addEvidence(answer);
    if (caveat && !this.reply.turn.answer.includes(caveat)) this.say(caveat);
    this.say(this.withoutNotes(answer));
  }

  /** The notes that came up with an answer join those that the question itself brought up. */
  private withoutNotes({ text, data }: Answer): string {
    const notes = (data as Partial<Remembered>).remembered ?? [];
    if (notes.length === 0) return text;
    const known = this.reply.turn.remembered;
    const added = notes.filter(({ id }) => !known.some((each) => each.id === id)).map((note) => rememberedOf(note));
    this.reply.tell({ type: 'remembered', remembered: [...added, ...known] });
    return text.slice(0, text.lastIndexOf(REMEMBERED_HEADING)).trimEnd();
  }

  private say(text: string): void {
    this.reply.endParagraph();
    this.reply.write(text);
  }
}

/** Whether a name holds all the words that were asked, so that showing it answers the question. */
function namesAll(name: string, topic = ''): boolean {
  return topic
    .toLowerCase()
    .split(' ')
    .every((word) => name.toLowerCase().includes(word));
}

/** "No symbol is called that" is an answer, and says what may have been meant. */
function asAnswer(error: unknown): Answer {
  if (!(error instanceof UserError)) throw error;
  return { text: messageOf(error), data: {}, evidence: { nodes: [], edges: [] } };
}
