/** What the site's builder tells the service worker. `hashes` has every file, by its path. */
declare const RELEASE: { version: string; policy: string; hashes: Record<string, string> };
