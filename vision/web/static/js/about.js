// What the server tells the page once, at its start: features, artwork, examples, samples and limits.

export const about = {};
