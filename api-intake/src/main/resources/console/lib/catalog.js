import { get } from "./api.js";

/** The catalog in force. A key that its file left empty arrives as null, and means the same as `{}`. */
export async function getCatalog() {
  return JSON.parse(JSON.stringify(await get("catalog")), (_name, value) => value ?? {});
}

export const assetIds = ({ currencies, items }) => Object.keys({ ...currencies, ...items });
