// Translation, through Django's JavaScript catalogue.

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

/** A right-to-left name is isolated, or it would reorder the sentence round it. @param {Values[string]} value */
const isolated = (value) => (RIGHT_TO_LEFT.test(`${value}`) ? `\u2068${value}\u2069` : value);

/** @param {string} text @param {Values} values */
function filled(text, values) {
  const safe = Object.entries(values).map(([key, value]) => [key, isolated(value)]);
  return django.interpolate(text, Object.fromEntries(safe), true);
}

/** @param {string} text @param {Values} values */
export const _ = (text, values = {}) => filled(django.gettext(text), values);

/** @param {string} one @param {string} many @param {number} count @param {Values} values */
export const ngettext = (one, many, count, values = {}) =>
  filled(django.ngettext(one, many, count), { count, ...values });

/** "Ada, Bo and Cy". @param {string[]} items */
export const listed = (items) =>
  new Intl.ListFormat(document.documentElement.lang).format(items.map((item) => `${isolated(item)}`));

/** @param {number} share */
export const percent = (share) => share.toLocaleString(document.documentElement.lang, { style: "percent" });
