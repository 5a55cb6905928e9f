/** Small helpers for the document. Whatever a user wrote goes in as text, never as markup. */

export function byId<Type extends HTMLElement>(id: string, type: new () => Type): Type {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page lacks #${id}`);
  return found;
}

export const element = (id: string): HTMLElement => byId(id, HTMLElement);
export const button = (id: string): HTMLButtonElement => byId(id, HTMLButtonElement);
export const input = (id: string): HTMLInputElement => byId(id, HTMLInputElement);
export const select = (id: string): HTMLSelectElement => byId(id, HTMLSelectElement);
export const dialog = (id: string): HTMLDialogElement => byId(id, HTMLDialogElement);

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
): HTMLElementTagNameMap[Tag] {
  return Object.assign(document.createElement(tag), properties);
}

export function onClick(id: string, action: () => void): void {
  element(id).addEventListener("click", action);
}

export function closeDialogs(): void {
  for (const open of document.querySelectorAll("dialog")) open.close();
}

/** Whether keys and pasted text belong to a field. */
export function isField(target: EventTarget | null): boolean {
  return (
    target instanceof Element && target.matches("textarea, select, [type=text], [type=number]")
  );
}

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export function download(name: string, file: Blob): void {
  const link = make("a", { href: URL.createObjectURL(file), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
