// Words of English and of reports that say nothing of the subject. They are rare in code, so rarity would favour them.
const STOP_WORDS = new Set(
  `a about above actual actually after again all also although always am an and another any anything appear appears are aren
  as at be because been before behavior behaviour being believe below between both bug but by can cannot cc could couldn
  currently defined describe did didn do does doesn doing don done due during each eg either else etc even every example expected
  explain fix fixed fixes for from further get gets give gives given go going got had handled happen happens has have
  having he hello help her here hi him his how however ie if implemented in incorrect incorrectly instead into is isn issue it its
  itself just know let like ll located look looks made make makes many may maybe me might more most much must my need needs no nor
  not now of off ok okay on once one only or other our out over own please probably problem properly quite rather re really
  reproduce same say see seem seems she should shouldn show since so some something steps still such sure tell than thank
  thanks that the their them then there these they thing things think this those though through to too tried try trying
  under until up us use used uses using ve very via want was wasn way we well were what when where whether which while who
  whom whose why will with within without won work working works would wouldn wrong yes yet you your`.split(/\s+/),
);

export function isStopWord(word: string): boolean {
  return STOP_WORDS.has(word.toLowerCase());
}

// What people say to an agent about the work itself. Code has these words too, so they are searched but prove nothing.
const CHATTER = new Set(
  `ahead answer branch bump change changed changes check commit conflicts continue double git good great keep longer main
  merge nice open pr pull push readme rebase redo revert review run ship shorter start status stop summarise summarize
  summary test tests time today undo update version write`.split(/\s+/),
);

export function isChatter(word: string): boolean {
  return CHATTER.has(word.toLowerCase());
}
