// What the name of a file says about it.

/** Each marks the folder of a project, and may say where its packages are. */
export const MANIFESTS: readonly string[] = ['pyproject.toml', 'setup.cfg', 'setup.py', 'pytest.ini'];

export function isTestFile(path: string): boolean {
  return /(^|\/)(tests?\/|(test_[^/]*|[^/]*_tests?|tests|conftest)\.py$)/.test(path);
}

/** The root folder is the empty string, and is its own parent. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

/** The folder and all that it lies in, nearest first. */
export function ancestry(folder: string): string[] {
  return folder === '' ? [''] : [folder, ...ancestry(folderOf(folder))];
}

export function inFolder(folder: string, name: string): string {
  return folder === '' || name === '' ? folder + name : `${folder}/${name}`;
}
