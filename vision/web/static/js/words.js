// Small turns of phrase.

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const plural = (count, noun) => `${count} ${noun}${Math.abs(count) === 1 ? "" : "s"}`;
export const sentence = (text) => capital(text) + (/[.!?]$/.test(text) ? "" : ".");
export const listed = (items) => new Intl.ListFormat("en-GB").format(items.map(String));
