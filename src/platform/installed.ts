import { INDEX_FOLDER } from './paths.ts';

/** Installed or derived, even where nobody wrote a rule to say so. What git tracks in them still counts. */
export const INSTALLED_FOLDERS = [
  INDEX_FOLDER,
  'node_modules',
  'site-packages',
  '__pycache__',
  '.venv',
  '.tox',
  '.hg',
  '.svn',
];

/** The options of `git ls-files` for the project's files that are not tracked yet. */
export const UNTRACKED = ['--others', '--exclude-standard', ...INSTALLED_FOLDERS.map((name) => `--exclude=${name}/`)];
