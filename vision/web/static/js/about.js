// What the server tells the page once: the features, the artwork, the examples and the samples.

import { get } from "./api.js";

export const about = await get("about");
