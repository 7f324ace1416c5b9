/**
 * Where the addon may lie. This code is in dist/ts/, or inside an entry in dist/node/. Tracers
 * such as @vercel/nft copy only the files that are named in just this way.
 */

/** A bundler moves this code, and then nothing beside it is ours to load. */
export function isBundled(): boolean {
  return !/\/dist\/(ts\/addon-paths|node\/\w+)\.js(\?.*)?$/.test(import.meta.url);
}

export function builtAddon(): URL {
  return new URL('../../build/Release/aigis.node', import.meta.url);
}

export function prebuiltAddon(target: string): URL {
  return new URL(`../../prebuilds/${target}/aigis.node`, import.meta.url);
}
