// From a source's JSON Schema to the one that the form is built from, and values to and fro.
//
// In the form every value is text, and empty text is a variable that is not set. So defaults stay
// the template's, and "2024" or 2024 need one box. The form's schema is written afresh, with keys
// of its own, because the library obeys a schema's x- options and sets its titles as HTML.

import { spelledOut } from "./dom.js";
import { isObject, isSame } from "./values.js";

/**
 * @typedef {import("./values.js").Values} Values
 * @typedef {object} Field
 * @property {Values} schema
 * @property {(value: any) => any} toForm
 * @property {(shown: any, previous: any) => unknown} fromForm Undefined for one that is not set.
 * @typedef {{ root: Values, depth: number, name: string, isRequired: boolean }} Place
 */

// A longer list is edited as JSON, or pasted: a form of it would take seconds to build.
const MOST_ROWS = 120;
const MOST_COLUMNS = 4;
const DEEPEST = 4;

/** @param {Values} schema @param {Values} values */
export const fieldsOf = (schema, values) =>
  group(schema, values, { root: schema, depth: 0, name: "", isRequired: true });

/** @param {unknown} schema @param {Values} root @returns {Values} */
export function followed(schema, root) {
  if (!isObject(schema)) return {};
  return { ...root.$defs?.[String(schema.$ref).replace("#/$defs/", "")], ...schema };
}

/** @param {unknown} given @param {unknown} value @param {Place} place @returns {Field} */
function fieldOf(given, value, place) {
  const schema = followed(given, place.root);
  const isShortList = !Array.isArray(value) || value.length <= MOST_ROWS;
  if (schema.type === "object" && schema.properties && place.depth < DEEPEST) {
    return group(schema, value, place);
  }
  if (schema.type === "array" && schema.items && place.depth === 1 && isShortList) {
    return list(schema, place);
  }
  return Array.isArray(schema.enum) || typesOf(schema).join() === "boolean"
    ? choice(schema, place)
    : box(schema, place);
}

/** @param {Values} schema @param {any} sample @param {Place} place @returns {Field} */
function group(schema, sample, place) {
  const members = Object.entries(schema.properties ?? {}).map(([name, member], index) => {
    const isRequired = schema.required?.includes?.(name) ?? false;
    const inner = { root: place.root, depth: place.depth + 1, name, isRequired };
    return { name, key: `field${index}`, field: fieldOf(member, sample?.[name], inner) };
  });
  /** @param {(member: (typeof members)[0]) => unknown} each */
  const byKey = (each) => Object.fromEntries(members.map((member) => [member.key, each(member)]));
  return {
    schema: {
      ...headings(schema, place, "group"),
      type: "object",
      properties: byKey(({ field }) => field.schema),
    },
    toForm: (value) => byKey(({ name, field }) => field.toForm(value?.[name])),
    /** What was not touched stays as it was, keys that the schema does not name included. */
    fromForm(shown, previous) {
      const entries = new Map(Object.entries(isObject(previous) ? previous : {}));
      for (const { name, key, field } of members) {
        if (isSame(shown[key], field.toForm(entries.get(name)))) continue;
        entries.set(name, field.fromForm(shown[key], entries.get(name)));
      }
      const set = [...entries].filter(([, value]) => value !== undefined);
      return set.length || place.isRequired ? Object.fromEntries(set) : undefined;
    },
  };
}

/** @param {Values} schema @param {Place} place @returns {Field} */
function list(schema, place) {
  const item = fieldOf(schema.items, undefined, { ...place, depth: 2, isRequired: true });
  const columns = Object.keys(item.schema.properties ?? {}).length;
  const layout = columns > MOST_COLUMNS ? "list cards" : columns ? "list table" : "list plain";
  return {
    schema: { ...headings(schema, place, layout), type: "array", items: item.schema },
    toForm: (value) => (Array.isArray(value) ? value.map(item.toForm) : []),
    fromForm(shown, previous) {
      const before = Array.isArray(previous) ? previous : [];
      // A row that was only moved is found again by its look.
      const byLook = new Map(before.map((row) => [JSON.stringify(item.toForm(row)), row]));
      const rows = shown.map((/** @type {unknown} */ row, /** @type {number} */ index) => {
        const look = JSON.stringify(row);
        if (index < before.length && isSame(row, item.toForm(before[index]))) return before[index];
        return byLook.has(look) ? byLook.get(look) : (item.fromForm(row, before[index]) ?? "");
      });
      return rows.length || place.isRequired ? rows : undefined;
    },
  };
}

/** @param {Values} schema @param {Place} place @returns {Field} */
function choice(schema, place) {
  const options = schema.enum ?? [true, false];
  const label = (/** @type {unknown} */ option) =>
    typeof option === "boolean" ? (option ? "Yes" : "No") : String(option);
  const unset = "default" in schema ? `${label(schema.default)} (default)` : "Not set";
  return {
    schema: {
      ...headings(schema, place, "leaf"),
      type: "string",
      enum: ["", ...options.map((/** @type {unknown} */ option) => JSON.stringify(option))],
      "x-enumTitles": [unset, ...options.map(label)],
    },
    toForm: (value) => JSON.stringify(value) ?? "",
    fromForm: (shown) => (shown ? JSON.parse(shown) : blank(schema, place)),
  };
}

/** @param {Values} schema @param {Place} place @returns {Field} */
function box(schema, place) {
  const types = typesOf(schema);
  const isText = types.join() === "string";
  const isNumber = types.length > 0 && types.every((type) => /number|integer/.test(type));
  const isJson = !types.length || types.some((type) => /array|object/.test(type));
  const isColour = isText && (schema.format === "color" || /colou?r$/i.test(place.name));
  const picker = schema.format === "file" ? "file" : isColour ? "colour" : null;

  /** @param {unknown} value */
  function toForm(value) {
    if (value === undefined || value === null) return "";
    if (Array.isArray(value) && value.some(isObject)) {
      return `[\n${value.map((row) => JSON.stringify(row)).join(",\n")}\n]`;
    }
    return typeof value === "string" ? value : JSON.stringify(value);
  }

  /** Text that is not of the type goes as it is, for the server to explain. @param {string} text */
  function parse(text) {
    if (isText) return text;
    if (isNumber) return text.trim() && Number.isFinite(Number(text)) ? Number(text) : text;
    try {
      const value = JSON.parse(text);
      const fits = types.includes(typeof value) || (types.includes("integer") && value % 1 === 0);
      return isJson || (fits && JSON.stringify(value) === text) ? value : text;
    } catch {
      return text;
    }
  }

  return {
    schema: {
      ...headings(schema, place, isJson ? "leaf json" : isNumber ? "leaf number" : "leaf"),
      type: "string",
      "x-format": (isText || isJson) && !picker ? "textarea" : "text",
      "x-picker": picker,
      "x-inputAttributes": {
        placeholder: toForm(schema.default),
        autocomplete: "off",
        rows: 1,
        ...(isNumber && { inputmode: "decimal" }),
        ...(!isText && { spellcheck: false }),
        ...(place.depth > 1 && { title: schema.description ?? "" }),
      },
    },
    toForm,
    fromForm: (shown) => (shown ? parse(shown) : blank(schema, place)),
  };
}

/** @param {Values} schema @param {Place} place */
const blank = (schema, place) =>
  place.isRequired && [schema.type].flat().includes("null") ? null : undefined;

/** Those that it allows, but for null. @param {Values} schema @returns {string[]} */
function typesOf(schema) {
  const branches = [schema, ...(schema.anyOf ?? schema.oneOf ?? [])];
  const types = branches.flatMap((branch) => branch?.type ?? []);
  return [...new Set(types)].filter((type) => type !== "null");
}

/** @param {Values} schema @param {Place} place @param {string} classes */
function headings(schema, { name, depth, isRequired }, classes) {
  return {
    title: asHtml(schema.title ?? spelledOut(name)),
    ...(schema.description && depth > 0 && { description: asHtml(schema.description) }),
    "x-containerAttributes": {
      class: isRequired && depth === 1 ? `${classes} required` : classes,
      "data-name": name,
    },
  };
}

/** Braces too, which the library would read as a template. @param {unknown} text */
const asHtml = (text) => String(text).replace(/[&<>{}]/g, (mark) => `&#${mark.charCodeAt(0)};`);
