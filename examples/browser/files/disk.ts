/** How files come into the page, and go back to the visitor's disk. */
import { element } from '../dom.ts';

/**
 * Drops what could hide a name's true ending, such as a right-to-left override, and what no system
 * allows in one. The two joiners stay, since Persian and emoji need them.
 */
export function safeName(name: string): string {
  return name.replace(/(?![\u200c\u200d])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}/\\:*?"<>|]/gu, '_');
}

/** The last download's address. It must outlive the click, since a browser may ask first. */
let href = '';

/** The type keeps a browser from ever running the file as a page of this site. */
export function save(name: string, content: BlobPart): void {
  URL.revokeObjectURL(href);
  href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  Object.assign(element('a', ''), { href, download: name }).click();
}

/** Takes one file, from the picker that `input` opens or from a drop on `zone`. */
export function acceptFile(
  input: HTMLInputElement,
  zone: HTMLElement,
  onFile: (file: File) => void,
  onRefusal: (message: string) => void,
): void {
  input.onchange = () => {
    const file = input.files?.[0];
    // Choosing the same file again must count as a change.
    input.value = '';
    if (file) onFile(file);
  };
  zone.ondragover = ({ dataTransfer }) => {
    zone.classList.toggle('over', dataTransfer?.types.includes('Files'));
  };
  zone.ondragleave = () => zone.classList.remove('over');
  zone.ondrop = ({ dataTransfer }) => {
    zone.classList.remove('over');
    const [file, another] = dataTransfer?.files ?? [];
    if (!file) return;
    if (another || dataTransfer?.items[0]?.webkitGetAsEntry()?.isDirectory) {
      onRefusal('Drop one file at a time. For a folder or several files, zip them first.');
    } else onFile(file);
  };
}

/** A browser would otherwise leave the page, and its key, to show a file that missed its zone. */
export function keepDropsInPage(): void {
  for (const type of ['dragover', 'drop'] as const) {
    addEventListener(type, (event) => {
      if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
    });
  }
}
