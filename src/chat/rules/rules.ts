// Which wording asks which question. The first rule that has a matching cue wins, so narrow ones come first.

export interface Rule {
  /** Asked in this order. */
  questions: string[];
  /**
   * What the questions are about: `code` that the graph names, a `topic` of history, a `place` (a file or folder), free
   * `words`, a `person`, two `ends`, or the clause's own `text`.
   */
  takes: 'code' | 'topic' | 'place' | 'words' | 'person' | 'ends' | 'text' | 'nothing';
  /** True when it cannot be asked of the whole repository. */
  needsSubject?: boolean;
  /** The subject is a cue's group `about`, or else all of the clause outside the cue. */
  cues: RegExp[];
  /** Words of asking that may stand among those of the subject. */
  noise?: RegExp;
  input?: Record<string, unknown>;
}

export const CHANGING =
  '(?:get rid of|getting rid of|dropp|deprecat|simplif|chang|refactor|renam|remov|delet|modif|touch|edit|updat|rewrit|replac|mov|drop|break|alter|tweak|fix)(?:e|y|ed|ied|ing|ying)?';

/** One cue a line. `~` stands for a few other words, and `@` for the subject. */
function cues(lines: TemplateStringsArray): RegExp[] {
  const sources = (lines.raw[0] ?? '').trim().split(/\s*\n\s*/);
  const expand = (source: string): string =>
    source
      .replaceAll('CHANGING', CHANGING)
      .replaceAll(' ~ ', String.raw` (?:\S+ ){0,4}?`)
      .replaceAll('@', '(?<about>.+?)');
  return sources.map((source) => new RegExp(String.raw`(?<![\w-])(?:${expand(source)})(?![\w-])`, 'di'));
}

const words = (list: string): RegExp =>
  new RegExp(String.raw`(?<![\w-])(?:${list.split(/\s+/).join('|')})(?![\w-])`, 'gi');

export const RULES: Rule[] = [
  {
    questions: ['remember'],
    takes: 'text',
    cues: cues`^(?:please )?(?:remember|note(?= that)|keep in mind|make a note)(?: that|:|,) @$
      ^(?:please )?remember (?!(?:what|when|why|who|how|anything)\b)@$`,
  },
  {
    questions: ['recall'],
    takes: 'words',
    cues: cues`remember(?:ed)?|recall|notes (?:on|about|for)|any notes|(?:did|have) we (?:note|noted|learn|learned|write down)`,
  },
  {
    questions: ['impact_of_leaving'],
    takes: 'person',
    needsSubject: true,
    cues: cues`(?:if|when|should|suppose) (?!some(?:one|body) )@ (?:(?:were|was) to )?(?:leaves?|left|quits?|resigns?|resigned|retires?|(?:gets?|got|is|was|were) hit by|goes on|(?:is|was|were) gone)
      (?:impact|risk|cost|effect)s? of @ (?:leaving|quitting)
      (?:we (?:lose|lost)|losing) @$
      (?:does|do) only (?!one |a single )@ (?:know|understand|touch)
      take over (?:from|for) @$`,
  },
  {
    questions: ['bus_factor'],
    takes: 'topic',
    cues: cues`(?:bus|truck|lottery)[ -]factor|knowledge silos?|key[ -]person risks?|single points? of failure|some(?:one|body) (?:leaves|quits)
      (?:only|just|by|on) (?:one|a single) (?:person|developer|maintainer|author)`,
    noise: words('knows? known depends? understood understands? lowest worst riskiest low maintained happens'),
  },
  {
    questions: ['top_reviewers'],
    takes: 'topic',
    cues: cues`(?:top|main|most active|busiest|most trusted) (?:code )?reviewers?
      who (?:reviews|merges|does) ~ most(?: reviews| reviewing)?|who (?:usually )?merges`,
    noise: words('reviews? prs pull requests?'),
  },
  {
    questions: ['teams'],
    takes: 'place',
    cues: cues`(?:what|which|the|show|list|any) teams|^teams|who works (?:together|with whom)`,
    noise: words('exist'),
  },
  {
    questions: ['review'],
    takes: 'nothing',
    cues: cues`(?:review|check|reviewers? for) (?:this|my|our|the current) (?:current |uncommitted |local )?(?:pr|pull request|diff|changes?|branch|patch)$
      (?:did|have) I (?:forget|forgotten|miss|missed)|what (?:does|do|could|will|would|might) (?:my|this|a) (?:changes?|diff|pr) (?:touch|break|affect)(?:es)?$`,
  },
  {
    questions: ['reverts'],
    takes: 'topic',
    cues: cues`revert(?:s|ed)?|roll(?:ed)?[ -]?backs?|backed out|undone|undid`,
    noise: words('recent(?:ly)? latest last lately list ever'),
  },
  {
    questions: ['who_knows'],
    takes: 'topic',
    cues: cues`whom? ~ (?:should|can|could|do|would|to) ~ (?:review|ask|talk|ping|contact|speak|assign|tag|go to|look at)
      who ~ (?:knows?|understands?|familiar|experts?|help|review|reviews|experience)
      (?:experts?|reviewers?|expertise|(?:best|right|go-to) person)`,
    noise: words('ask talk review good suggest find pick'),
  },
  {
    questions: ['owners'],
    takes: 'topic',
    cues: cues`own(?:s|ed|ers?|ership)|codeowners|maintain(?:s|ed|ers?)|responsible|in charge|contributors?
      who ~ (?:wrote|built|created|authored|works?|worked|contribut\w+|commits)|who (?:changes|touches|edits)`,
    noise: words('main top actual(?:ly)? truly before previously active biggest'),
  },
  {
    questions: ['untested'],
    takes: 'place',
    cues: cues`untested|uncovered|(?:poorly|badly|barely|least|under)[ -]?(?:tested|covered)|(?:no|without|lacks?|lacking|missing|needs?) (?:any |more )?(?:tests?|test coverage|coverage)
      (?:not|\w+n't|never) (?:\w+ )?(?:tested|covered)|(?:not|\w+n't) have (?:any )?tests?|(?:coverage|test) gaps?|gaps in (?:the |our )?(?:test )?coverage`,
    noise: words('reach(?:es)? tests? list important'),
  },
  {
    questions: ['tests'],
    takes: 'code',
    cues: cues`(?:what|which|any|are there|pick|select|list|show|find|affected|relevant) (?:me )?(?:the |all )?(?:unit )?(?:tests?|specs?)
      (?:tests?|specs?) (?:for|of|to run|that|covering)|tested|re-?test(?:ing|ed)?|(?:covered) by|(?:I|we) (?:\w+ )?(?:test|re-?run)|(?:have|has) (?:any |a )?tests?|test coverage`,
    noise:
      words(`reach(?:es)? cover(?:s|ing|age)? (?:re-?)?run exercises? hits? touch(?:es)? calls? fail break affected tests? uncommitted needs?
      current local diff edits? after`),
  },
  {
    questions: ['co_changes'],
    takes: 'code',
    needsSubject: true,
    cues: cues`(?:changes?|changed|edited|modified|committed|updated|moves?) (?:together(?: with)?|along with|alongside|with)
      co-?chang\w+|coupled|what else ~ (?:change|update|edit)
      other files .* (?:when|if) (?:I|we) CHANGING @$`,
    noise: words('often tends? typically normally other'),
  },
  {
    questions: ['who_knows', 'reverts', 'decision_trail'],
    takes: 'topic',
    needsSubject: true,
    cues: cues`(?:I|we)(?:'m| am|'re| are|'d)? (?:want|need|plan|planning|going|about|like|would like) to (?:CHANGING|work on) @(?=,|$)
      (?:worry|watch out|careful|aware) ~ (?:before|when) (?:(?:I|we) )?CHANGING @$
      should (?:I|we) know (?:about|before) (?:(?:I|we) )?(?:CHANGING )?@$`,
  },
  {
    questions: ['impact'],
    takes: 'code',
    needsSubject: true,
    cues: cues`(?:if|when|before) (?:I|we|you|someone) (?:\w+ ){0,2}?CHANGING @(?=,| (?:what|which|will|would|could|does|do) |$)
      (?:safe|risky|ok|okay|dangerous) (?:is it |would it be )?to CHANGING @$
      how (?:safe|risky|dangerous|hard) (?:is|would) CHANGING @$
      can (?:I|we) (?:safely )?CHANGING @$
      (?:impact|effect|consequence|risk|radius)s? of (?:CHANGING )?@$
      (?:if|when) @ (?:changes|is (?:changed|removed|deleted|renamed))
      breaks?|blast radius|impact(?:s|ed)?|affect(?:s|ed)?|downstream|dependents|(?<!(?:does|do) .*)(?:depends?|rel(?:y|ies)) on(?! (?:the )?most)
      (?:which|what) (?:\w+ )?(?:routes|endpoints) (?:\w+ )?(?:reach|use|call|hit)`,
    noise: words(`${CHANGING} routes endpoints safely signature`),
  },
  {
    questions: ['find_path'],
    takes: 'ends',
    cues: cues`(?:between) (?<from>.+?) and (?<to>.+)$
      (?:path|chain|get|route) from (?<from>.+?) to (?<to>.+)$
      how (?:is|are|does|do) (?<from>.+?) and (?<to>.+?) (?:connected|related|linked|connect|relate)
      ^(?:how )?(?:is|are|does|do|can) (?<from>.+?) (?:(?:connected|related|linked|connect|relate|lead|get) (?:to|with)|reach|(?:ever |end up )?call(?:ing)?) (?<to>.+)$
      what (?:connects|links) (?<from>.+?) (?:and|to|with) (?<to>.+)$`,
  },
  {
    questions: ['load_bearing'],
    takes: 'place',
    cues: cues`load[ -]bearing|pagerank|most[ -](?:important|central|critical|used|called|depended[ -]on)|depends? on (?:the )?most
      (?:core|key|central|critical) (?:functions|classes|code|abstractions)|(?:called|used) (?:the )?most`,
    noise: words('find list'),
  },
  {
    questions: ['callees'],
    takes: 'code',
    needsSubject: true,
    cues: cues`(?:what|which|who)(?: \w+){0,2} (?:does|do) @ (?:call|use|invoke|import|depend on|rely on)$
      callees|dependencies of|(?:called|invoked) (?:by|from)(?= \S)`,
  },
  {
    questions: ['callers'],
    takes: 'code',
    needsSubject: true,
    cues: cues`(?:who|what|which|anything|anyone|anybody|everything)(?:'s)? ~ (?:calls?|calling|uses?|using|invokes?|imports?|references?|instantiates?)(?= \S)
      where ~ (?:we|I|you) (?:call|use|invoke|import)
      (?:where|where's|is|are) @ (?:still |ever |being |even |gets? )?(?:called|used|invoked|referenced|imported|instantiated|unused|dead code)(?: from| anywhere| at all)?$
      callers?|call[ -]?sites|usages?|(?:uses|references|calls) (?:of|to)`,
    noise: words('find list anywhere'),
  },
  {
    questions: ['node'],
    takes: 'code',
    needsSubject: true,
    input: { includeCode: false, limit: 25 },
    cues: cues`(?:who|what|which|classes|types) ~ (?:extends?|inherits?|overrides?)|subclass(?:es)?|implementations of|(?:methods|members|outline) (?:of|in|on)|what(?:'s| is) in(?:side)?(?= \S+$)
      (?:what|which) (?:methods|members|functions) (?:does|are)`,
    noise: words('list'),
  },
  {
    questions: ['decision_trail'],
    takes: 'topic',
    needsSubject: true,
    cues: cues`^why(?! (?:does|do|is|am|are|would) .*(?:fail|crash|throw|hang|slow|error|not work)\w*)|who (?:decided|added|introduced|approved)|rationale|reasons? (?:for|behind)|history|story|how come|decisions?
      when (?:was|were|did)(?! .*\blast\b)`,
    noise: words('add(?:ed)? introduced? written exists? decided? changed removed? drop(?:ped)? switch(?:ed)? chosen?'),
  },
  {
    questions: ['recent'],
    takes: 'person',
    needsSubject: true,
    cues: cues`what (?:has|have|did|is|was) (?!(?:we|I|you|been|changed|happened)\b)@ (?:been )?(?:working on|worked on|work on|up to|done|doing|committed|commit|changed?(?= (?:last|this|today|yesterday|recently|lately)))
      (?:commits|changes|work|prs|pull requests) by @$`,
  },
  {
    questions: ['recent'],
    takes: 'topic',
    cues: cues`recent(?:ly)?|lately|latest|newest|what(?:'s| is) new|what(?:'s| has| have)?(?: been)? (?:changed|happened|happening|landed|merged|shipped)
      last (?:few )?(?:changed|touched|modified|edited|updated|commits?|changes?|release)|who (?:changed|touched|modified|edited)`,
    noise: words(
      'changed happened happening merged activity releases? last recent(?:ly)? lately prs pull requests issues',
    ),
  },
  {
    questions: ['clusters'],
    takes: 'place',
    cues: cues`clusters?|communities|(?:files|code) (?:belongs?|go(?:es)?) together`,
    noise: words('list'),
  },
  {
    questions: ['feature'],
    takes: 'place',
    cues: cues`(?:what|which) ~ features? (?:does|do|is|are) @ (?:implement|belong to|part of|serve|provide|have)
      features`,
    noise: words('main list biggest largest key major'),
  },
  {
    questions: ['feature'],
    takes: 'words',
    needsSubject: true,
    cues: cues`feature(?! flags?)`,
    noise: words('implements? lives? belongs? make up'),
  },
  {
    questions: ['routes'],
    takes: 'place',
    cues: cues`(?:what|which|list|show|all) ~ (?:routes|endpoints)(?: are there| exist| does ~ (?:have|expose|serve)| do we (?:have|expose)| are (?:exposed|defined|available))?(?=$| (?:in|under) )`,
  },
  {
    questions: ['overview'],
    takes: 'place',
    cues: cues`(?:what|which) (?:\w+ )?(?:layer|module) (?:does|do|is|are) @ (?:belong|in|part of|live|sit)
      overview|architect\w+|layers|(?:main|what|which|the|list) modules|cycles|(?:circular|cyclic) \w+|big picture|(?:get|getting) started|I (?:start|begin)|onboard\w*|tour|I'm new
      how many (?:tests|files|lines|functions|classes|commits|people)(?: are there| do we have)?$
      (?:what is|what's|what does|explain|describe|summari[sz]e|summary|about|structure of|how is|how big is|languages) ~ (?:this|the) (?:repo|repository|project|codebase|code base)(?: do| about| structured| organi[sz]ed| laid out)?$`,
    noise: words('high-level high level quick dependency import reading'),
  },
  {
    questions: ['search'],
    takes: 'words',
    needsSubject: true,
    cues: cues`^(?:search|grep|look up|look for)(?: for)? @$
      (?:commits|issues|prs|pull requests|docs) (?:about|mention(?:ing)?|that mention) @$`,
  },
];

/** Asks to see one thing. Where no such thing is named, `explore` takes the whole text. */
export const SHOWING = words(
  'show find open source definition defined declared explain describe handles? handler serves? lives?',
);

export const GREETING =
  /^(?:hi|hello|hey|help|thanks|thank you|what can (?:you do|I ask)|who are you|)(?: there| you)?$/i;
