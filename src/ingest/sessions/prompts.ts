/** What Claude Code itself sends as a prompt: notices of background work, a command's output, a summary. */
const MACHINE_MADE =
  /^(?:<(?:task-|system-|command-|local-command-|bash-|teammate-|agent-|user-prompt-|channel|tick)|\[(?:Request interrupted|SYSTEM|Image)|Caveat: |This session is being continued|Stop hook feedback)/;
const ADDED_BY_CLIENT = /^\s*<(system-reminder|ide_\w+)>[\s\S]*?<\/\1>/;

/** Words of assent, thanks and steering. A prompt with no other word names no code. */
const SMALL_TALK = new Set(
  `a about again ahead all also alright am and any are awesome be both but bye can carry changes commit continue cool could did
  do does doing done everything excellent fine first for go going good got great happened have hello help here hey hi hmm how i
  idea is it just keep let lets lgtm like ll look looks lot love m make makes me more morning much my never mind next nice no
  nope not now of ok okay on one option perfect please proceed push quick really resume retry right s second see sense so sorry
  sounds still stop sure t test tests run thank thanks that the them then there these this those thx to today try u undo up us very
  wait was we well what why will with work worked works would wow yeah yep yes you your`.split(/\s+/),
);

/** The task that a prompt sets, or undefined for small talk and for what no person wrote. */
export function taskOf(prompt: string): string | undefined {
  let text = prompt;
  while (ADDED_BY_CLIENT.test(text)) text = text.replace(ADDED_BY_CLIENT, '');
  // A slash command's arguments may be a task.
  text = text.trim().replace(/^(?:\[Image #\d+\]\s*)+|^\/[\w:-]+(?:\s+|$)/, '');
  if (MACHINE_MADE.test(text)) return undefined;
  const words =
    text
      .slice(0, 500)
      .toLowerCase()
      .match(/[\p{L}_]+/gu) ?? [];
  return words.some((word) => word.length > 1 && !SMALL_TALK.has(word)) ? text : undefined;
}
