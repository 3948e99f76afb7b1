/** A release's folder, the hash of each file in it, and the paths of its pages. */
declare const RELEASE: { folder: string; files: Record<string, string>; pages: string[] };
